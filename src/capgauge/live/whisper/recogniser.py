"""Whisper as the pipeline's recogniser, and as its translator into English."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from capgauge.audio.chunks import SAMPLE_RATE, Samples
from capgauge.errors import InputError
from capgauge.live.protocols import Line, Speech, TranslationError
from capgauge.live.settings import Settings
from capgauge.live.whisper.guards import is_invented, token_limit, without_loop
from capgauge.live.whisper.model import FULL_WINDOW, Encoding, Prompt, WhisperModel

# Enough that a final's encoding is still here when its translation starts.
_KEPT_ENCODINGS = 4


class WhisperRecogniser:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.model = WhisperModel(folder, settings)
        self._beam_size = settings.beam_size
        self._encodings: deque[tuple[Samples, Encoding]] = deque(maxlen=_KEPT_ENCODINGS)

    def detect_language(self, audio: Samples) -> Mapping[str, float]:
        return self.model.languages(self._encoding(audio))

    def transcribe(self, speech: Speech) -> str:
        language = speech.language or "en"
        if not self.model.knows(language):
            raise InputError(
                f"This model does not know the language {language!r}. Give a code such as en, "
                "ja or zh, and a multilingual model for anything but English."
            )
        prefix = "" if speech.final else speech.prefix
        prompt = Prompt(language, context=speech.context, prefix=prefix)
        return self.write(speech.audio, prompt, final=speech.final)

    def write(self, audio: Samples, prompt: Prompt, *, final: bool) -> str:
        """The text for this audio, less any loop or invention."""
        limit = token_limit(len(audio) / SAMPLE_RATE, prompt.language)
        beam_size = self._beam_size if final else 1
        decoded = self.model.decode(self._encoding(audio), prompt, limit, beam_size)
        if final and not decoded.ended and not is_invented(decoded):
            # A short window and a prompt both invite loops, so try once with neither.
            whole = self.model.encode(audio, FULL_WINDOW)
            decoded = self.model.decode(whole, replace(prompt, context=""), limit, beam_size)
        if is_invented(decoded):
            return ""
        return decoded.text if decoded.ended else without_loop(decoded.text)

    def _encoding(self, audio: Samples) -> Encoding:
        """One encoding of a segment serves detection, transcription and translation."""
        for known, encoding in tuple(self._encodings):
            if known is audio:
                return encoding
        encoding = self.model.encode(audio)
        self._encodings.append((audio, encoding))
        return encoding


class WhisperTranslator:
    language = "en"

    def __init__(self, recogniser: WhisperRecogniser) -> None:
        self._recogniser = recogniser

    def translate(self, line: Line, recent: Sequence[tuple[str, str]]) -> str:
        if line.audio is None or line.language is None:
            raise TranslationError("Whisper translates speech, and this line has none.")
        return self._recogniser.write(line.audio, Prompt(line.language, "translate"), final=True)
