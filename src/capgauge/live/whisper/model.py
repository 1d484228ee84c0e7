"""Whisper's encoder and decoder, run on only as much audio as there is."""

import json
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any, Literal, NamedTuple

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
from tokenizers import Tokenizer

from capgauge.audio.chunks import SAMPLE_RATE, Samples, silence
from capgauge.errors import InputError
from capgauge.live.protocols import Phrase
from capgauge.live.settings import Settings
from capgauge.live.whisper.conversion import SECONDS_PER_TIMESTAMP
from capgauge.live.whisper.device import load_model
from capgauge.live.whisper.windows import FULL_WINDOW, choose_windows

Encoding = NDArray[np.floating[Any]]

# The encoder must hear the speech end, or the decoder goes on.
_TRAILING_SILENCE = 1.5
# It mishears a word that starts the audio.
_LEADING_SILENCE = 0.3
# Turbo has large-v3's mel bands and only this many decoder layers.
_TURBO_BANDS, _TURBO_LAYERS = 128, 4
_MOST_TOKENS = 220
_USUAL_SUPPRESSED = -1
_PART_CHARACTER = "\ufffd"


class Search(NamedTuple):
    """What to decode, and how."""

    language: str
    most_tokens: int
    beam_size: int = 1
    timestamps: bool = False
    task: Literal["transcribe", "translate"] = "transcribe"
    fill: float = FULL_WINDOW
    """Seconds up to which a short window is filled with silence."""
    prefix: str = ""
    """What the audio is known to start with. It is left out of the result."""


class Decoded(NamedTuple):
    phrases: tuple[Phrase, ...]
    """One, unless timestamps were asked for. Their confidence is known only with one beam."""
    ended: bool
    """It stopped by itself, not at the limit of tokens."""
    log_probability: float
    """The mean for a token."""
    no_speech: float
    rivals: tuple[tuple[str, float], ...] = ()
    """What the other beams wrote, and by how much in all its log probability is lower."""

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


class WhisperModel:
    """Safe to call from two threads, which share the weights."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        try:
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
            self._model = load_model(folder, settings)
        except InputError:
            raise
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise InputError(f"{folder}: cannot be loaded as a Whisper model ({error}).") from error
        self._end_of_text = self._tokenizer.get_vocab()["<|endoftext|>"]
        self._first_timestamp = self._tokenizer.get_vocab()["<|notimestamps|>"] + 1
        # Whisper learnt from many subtitles timed to the second, and falls back on that if it may.
        step = round(1 / SECONDS_PER_TIMESTAMP)
        self._whole_seconds = [self._first_timestamp + step * n for n in range(1, int(FULL_WINDOW))]
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        # A dense product would wake NumPy's BLAS threads, which then spin on the model's cores.
        self._features.mel_filters = csr_array(self._features.mel_filters)
        is_turbo = _is_turbo(folder, self._model.n_mels)
        width = self.encode(silence(0), 0).shape[-1]
        self.windows = choose_windows(settings.window, width, is_turbo)
        self._silence = self.encode(silence(0), FULL_WINDOW) if self.windows.filled else None
        self.doubts_speech = not is_turbo  # Turbo is sure of speech even in silence.
        self.multilingual = bool(self._model.is_multilingual)
        self.translates = self.multilingual and not is_turbo  # Turbo was never taught to.

    def knows(self, language: str) -> bool:
        if not self.multilingual:
            return language == "en"
        return len(language) <= 3 and self._tokenizer.token_to_id(f"<|{language}|>") is not None

    def encode(self, audio: Samples, window: float) -> Encoding:
        audio = np.concatenate([silence(_LEADING_SILENCE), audio])
        seconds = max(window, len(audio) / SAMPLE_RATE + _TRAILING_SILENCE)
        # Half-second steps keep the shapes few, and the runtime prepares for each shape anew.
        padded = silence(min(ceil(seconds * 2) / 2, FULL_WINDOW))
        padded[: len(audio)] = audio[: len(padded)]
        mel = np.ascontiguousarray(self._features(padded, padding=0)[np.newaxis], np.float32)
        encoded = self._model.encode(ctranslate2.StorageView.from_array(mel), to_cpu=True)
        return np.array(encoded)

    def languages(self, encoding: Encoding) -> dict[str, float]:
        if not self.multilingual:
            return {"en": 1.0}
        ranked = self._model.detect_language(self._filled(encoding))[0]
        return {token.strip("<|>"): probability for token, probability in ranked}

    def decode(self, encoding: Encoding, search: Search) -> Decoded:
        most_tokens = min(search.most_tokens, _MOST_TOKENS)
        names = ["startoftranscript"]
        names += [search.language, search.task] if self.multilingual else []
        names += [] if search.timestamps else ["notimestamps"]
        forced = self._tokenizer.encode(search.prefix, add_special_tokens=False).tokens
        greedy = search.beam_size == 1
        result = self._model.generate(
            self._filled(encoding, search.fill),
            [[*(f"<|{name}|>" for name in names), *forced]],
            beam_size=search.beam_size,
            max_length=2 * most_tokens,  # CTranslate2 keeps half for a prompt.
            num_hypotheses=search.beam_size,
            return_scores=True,
            return_no_speech_prob=True,
            return_logits_vocab=greedy,
            suppress_tokens=[_USUAL_SUPPRESSED, *self._whole_seconds],
        )[0]
        tokens, *others = (sequence[len(forced) :] for sequence in result.sequences_ids)
        score, *other_scores = result.scores
        length = len(forced) + len(tokens)
        steps = result.logits[0] if greedy else ()
        rivals = (
            (
                " ".join(phrase.text for phrase in self._phrases(other)),
                (score - lower) * length,
            )
            for other, lower in zip(others, other_scores, strict=True)
        )
        return Decoded(
            self._phrases(tokens, [_best_probability(step) for step in steps]),
            ended=length < most_tokens,
            log_probability=score,
            no_speech=result.no_speech_prob,
            rivals=tuple(rivals),
        )

    def _phrases(self, tokens: list[int], chances: Sequence[float] = ()) -> tuple[Phrase, ...]:
        """The words in the parts that timestamps close. `chances` are the tokens' probabilities."""
        phrases: list[Phrase] = []
        start = 0
        for stop, token in enumerate([*tokens, self._end_of_text]):
            if token < self._end_of_text:
                continue
            if text := self._text(tokens[start:stop]):
                steps = token - self._first_timestamp
                end = steps * SECONDS_PER_TIMESTAMP - _LEADING_SILENCE if steps >= 0 else None
                confidence = self._confidence(tokens[start:stop], chances[start:stop])
                phrases.append(Phrase(text, end, confidence))
            start = stop + 1
        return tuple(phrases)

    def _confidence(self, tokens: list[int], chances: Sequence[float]) -> tuple[float, ...]:
        """For each character, the probability of the least likely token that spells it."""
        confidence: list[float] = []
        least = 1.0
        for count, chance in enumerate(chances, start=1):
            least = min(least, chance)
            if new := len(self._text(tokens[:count])) - len(confidence):
                confidence += [least] * new
                least = 1.0
        return tuple(confidence)

    def _text(self, tokens: list[int]) -> str:
        # A cut can fall inside a character of several tokens.
        return str(self._tokenizer.decode(tokens)).replace(_PART_CHARACTER, "").strip()

    def _filled(self, encoding: Encoding, seconds: float = FULL_WINDOW) -> Any:
        """The smaller decoders loop unless they are shown a whole window."""
        if self._silence is not None:
            rest = self._silence[:, encoding.shape[1] : round(seconds / SECONDS_PER_TIMESTAMP)]
            encoding = np.concatenate([encoding, rest], axis=1)
        return ctranslate2.StorageView.from_array(encoding)


def _best_probability(logits: Any) -> float:
    return float(softmax(np.array(logits.to_device(ctranslate2.Device.cpu), np.float32)).max())


def _is_turbo(folder: Path, bands: int) -> bool:
    """A converted model does not state its layers, but its alignment heads give them away."""
    heads = json.loads((folder / "config.json").read_text("utf-8")).get("alignment_heads") or ()
    layers = [layer for layer, _ in heads]
    return bands == _TURBO_BANDS and bool(layers) and max(layers) < _TURBO_LAYERS
