"""Whisper's encoder and decoder, run on only as much audio as there is."""

import json
import os
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any, Literal, NamedTuple

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from capgauge.audio.chunks import SAMPLE_RATE, Samples, silence
from capgauge.errors import InputError
from capgauge.live.settings import Settings

Encoding = NDArray[np.floating[Any]]
Task = Literal["transcribe", "translate"]

FULL_WINDOW = 30.0
_SHORT_WINDOW = 5.0
# The encoder must hear the speech end, or the decoder goes on.
_TRAILING_SILENCE = 1.5
# The encoder widths of tiny, base and small, on which the short window was measured.
_MEASURED_WIDTHS = (384, 512, 768)
# large-v3 and turbo have this many mel bands.
_TURBO_BANDS = 128
_MOST_CONTEXT_TOKENS = 48
_MOST_TOKENS = 220
_MOST_THREADS = 4


class Decoded(NamedTuple):
    text: str
    ended: bool
    """It stopped by itself, not at the limit of tokens."""
    log_probability: float
    """The mean for a token."""
    no_speech: float


class WhisperModel:
    """Safe to call from two threads, which share the weights."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        try:
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
            self._model = _load(folder, settings)
        except (OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{folder}: cannot be loaded as a Whisper model ({error}).") from error
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._silence = self._encode(silence(0), FULL_WINDOW)
        measured = self._silence.shape[-1] in _MEASURED_WIDTHS
        self.window = settings.window or (_SHORT_WINDOW if measured else FULL_WINDOW)
        self.multilingual = bool(self._model.is_multilingual)
        self.translates = self.multilingual

    def knows(self, language: str) -> bool:
        if not self.multilingual:
            return language == "en"
        return len(language) <= 3 and self._tokenizer.token_to_id(f"<|{language}|>") is not None

    def encode(self, audio: Samples, window: float | None = None) -> Encoding:
        seconds = max(window or self.window, len(audio) / SAMPLE_RATE + _TRAILING_SILENCE)
        return self._encode(audio, min(ceil(seconds * 2) / 2, FULL_WINDOW))

    def languages(self, encoding: Encoding) -> dict[str, float]:
        if not self.multilingual:
            return {"en": 1.0}
        ranked = self._model.detect_language(self._filled(encoding))[0]
        return {token.strip("<|>"): probability for token, probability in ranked}

    def decode(
        self,
        encoding: Encoding,
        language: str,
        *,
        task: Task = "transcribe",
        most_tokens: int,
        beam_size: int = 1,
        context: str = "",
        prefix: str = "",
    ) -> Decoded:
        prompt = self._special("startoftranscript")
        prompt += self._special(language, task) if self.multilingual else []
        prompt += self._special("notimestamps")
        if context:
            earlier = self._tokens(context)[-_MOST_CONTEXT_TOKENS:]
            prompt = self._special("startofprev") + earlier + prompt
        most_tokens = min(most_tokens, _MOST_TOKENS)
        result = self._model.generate(
            self._filled(encoding),
            [prompt + self._tokens(prefix)[:most_tokens]],
            beam_size=beam_size,
            # CTranslate2 generates at most half of this, and counts the prompt against all of it.
            max_length=max(2 * most_tokens, most_tokens + len(prompt)),
            return_scores=True,
            return_no_speech_prob=True,
        )[0]
        tokens = result.sequences_ids[0]
        # A limit can fall inside a character of several tokens.
        text = self._tokenizer.decode(tokens).replace("\ufffd", "").strip()
        return Decoded(text, len(tokens) < most_tokens, result.scores[0], result.no_speech_prob)

    def _encode(self, audio: Samples, seconds: float) -> Encoding:
        padded = silence(seconds)
        padded[: len(audio)] = audio[: len(padded)]
        mel = np.ascontiguousarray(self._features(padded, padding=0)[np.newaxis], np.float32)
        encoded = self._model.encode(ctranslate2.StorageView.from_array(mel), to_cpu=True)
        return np.array(encoded)

    def _filled(self, encoding: Encoding) -> Any:
        """The decoder loops unless it is shown a whole window, so silence makes up the rest."""
        whole = np.concatenate([encoding, self._silence[:, encoding.shape[1] :]], axis=1)
        return ctranslate2.StorageView.from_array(whole)

    def _special(self, *names: str) -> list[int]:
        return [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]

    def _tokens(self, text: str) -> list[int]:
        if not text:
            return []
        spaced = f" {text}" if text[0] < "\u2e80" else text
        return list(self._tokenizer.encode(spaced, add_special_tokens=False).ids)


def _load(folder: Path, settings: Settings) -> Any:
    threads = settings.threads or min(os.cpu_count() or 1, _MOST_THREADS)
    return ctranslate2.models.Whisper(
        str(folder), "cpu", compute_type="int8", intra_threads=threads, inter_threads=1
    )
