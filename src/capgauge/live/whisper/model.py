"""Whisper's encoder and decoder, run on only as much audio as there is."""

import json
import re
from itertools import groupby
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
from capgauge.live.settings import Settings
from capgauge.live.whisper.device import load_model
from capgauge.live.whisper.windows import FULL_WINDOW, choose_windows

Encoding = NDArray[np.floating[Any]]

# The encoder must hear the speech end, or the decoder goes on.
_TRAILING_SILENCE = 1.5
# Turbo has large-v3's mel bands and only this many decoder layers.
_TURBO_BANDS, _TURBO_LAYERS = 128, 4
_MOST_TOKENS = 220
# A word that the end of the audio cuts short is guessed at, in its last few tokens.
_GUESSED_TOKENS, _SURE_PROBABILITY = 2, 0.5
_PART_CHARACTER = "\ufffd"
_SPOKEN = re.compile(rf"[\w{_PART_CHARACTER}]")


class Search(NamedTuple):
    """What to decode, and how."""

    language: str
    most_tokens: int
    beam_size: int = 1
    timestamps: bool = False
    task: Literal["transcribe", "translate"] = "transcribe"


class Decoded(NamedTuple):
    text: str
    ended: bool
    """It stopped by itself, not at the limit of tokens."""
    log_probability: float
    """The mean for a token."""
    no_speech: float
    sure_length: int
    """Characters before the closing words that it was unsure of. Known only with one beam."""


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
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        # A dense product would wake NumPy's BLAS threads, which then spin on the model's cores.
        self._features.mel_filters = csr_array(self._features.mel_filters)
        is_turbo = _is_turbo(folder, self._model.n_mels)
        width = self.encode(silence(0), 0).shape[-1]
        self.windows = choose_windows(settings.window, width, is_turbo)
        self._silence = self.encode(silence(0), FULL_WINDOW) if self.windows.filled else None
        self.multilingual = bool(self._model.is_multilingual)
        self.translates = self.multilingual and not is_turbo  # Turbo was never taught to.

    def knows(self, language: str) -> bool:
        if not self.multilingual:
            return language == "en"
        return len(language) <= 3 and self._tokenizer.token_to_id(f"<|{language}|>") is not None

    def encode(self, audio: Samples, window: float) -> Encoding:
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
        greedy = search.beam_size == 1
        result = self._model.generate(
            self._filled(encoding),
            [[f"<|{name}|>" for name in names]],
            beam_size=search.beam_size,
            max_length=2 * most_tokens,  # CTranslate2 keeps half for a prompt.
            return_scores=True,
            return_no_speech_prob=True,
            return_logits_vocab=greedy,
        )[0]
        tokens = result.sequences_ids[0]
        sure = self._sure_tokens(tokens, result.logits[0]) if greedy else len(tokens)
        return Decoded(
            self._text(tokens),
            ended=len(tokens) < most_tokens,
            log_probability=result.scores[0],
            no_speech=result.no_speech_prob,
            sure_length=len(self._text(tokens[:sure])),
        )

    def _sure_tokens(self, tokens: list[int], logits: list[Any]) -> int:
        spoken = [at for at, token in enumerate(tokens) if _SPOKEN.search(self._piece(token))]
        # The first token always looks unsure, since it could as well have a capital or none.
        for at in (spoken[1:] or spoken)[-_GUESSED_TOKENS:]:
            scores = np.array(logits[at].to_device(ctranslate2.Device.cpu), np.float32)
            if softmax(scores).max() < _SURE_PROBABILITY:
                return at
        return len(tokens)

    def _piece(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def _text(self, tokens: list[int]) -> str:
        """The words alone, with a space where a timestamp parted them."""
        runs = groupby(tokens, lambda token: token < self._end_of_text)
        text = " ".join(self._tokenizer.decode(list(run)).strip() for words, run in runs if words)
        # A cut can fall inside a character of several tokens.
        return text.replace(_PART_CHARACTER, "").strip()

    def _filled(self, encoding: Encoding) -> Any:
        """The smaller decoders loop unless they are shown a whole window."""
        if self._silence is not None:
            encoding = np.concatenate([encoding, self._silence[:, encoding.shape[1] :]], axis=1)
        return ctranslate2.StorageView.from_array(encoding)


def _is_turbo(folder: Path, bands: int) -> bool:
    """A converted model does not state its layers, but its alignment heads give them away."""
    heads = json.loads((folder / "config.json").read_text("utf-8")).get("alignment_heads") or ()
    layers = [layer for layer, _ in heads]
    return bands == _TURBO_BANDS and bool(layers) and max(layers) < _TURBO_LAYERS
