"""Whisper as the pipeline's recogniser, and as its translator into English."""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

from capgauge.audio.chunks import Samples
from capgauge.errors import InputError
from capgauge.live.protocols import Line, Speech, TranslationError
from capgauge.live.settings import Settings
from capgauge.live.text import whole_units
from capgauge.live.whisper.guards import is_invented, token_limit, without_loop
from capgauge.live.whisper.model import FULL_WINDOW, Encoding, Task, WhisperModel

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
        if speech.final:
            return self.final_text(speech.audio, language, "transcribe")
        limit = token_limit(speech.audio, language)
        encoding = self.model.encode(speech.audio, self.model.provisional_window)
        decoded = self.model.decode(encoding, language, "transcribe", limit, beam_size=1)
        if is_invented(decoded) or not decoded.ended:
            return ""
        return whole_units(decoded.text, decoded.sure_length)

    def final_text(self, audio: Samples, language: str, task: Task) -> str:
        """The text for a whole segment, less any loop or invention."""
        limit = token_limit(audio, language)
        decoded = self.model.decode(self._encoding(audio), language, task, limit, self._beam_size)
        if not decoded.ended and not is_invented(decoded) and self.model.final_window < FULL_WINDOW:
            # A short window invites loops, so try once more with the one that Whisper knows.
            whole = self.model.encode(audio, FULL_WINDOW)
            decoded = self.model.decode(whole, language, task, limit, self._beam_size)
        if is_invented(decoded):
            return ""
        return decoded.text if decoded.ended else without_loop(decoded.text)

    def _encoding(self, audio: Samples) -> Encoding:
        """One encoding of a segment serves detection, transcription and translation."""
        for known, encoding in tuple(self._encodings):
            if known is audio:
                return encoding
        encoding = self.model.encode(audio, self.model.final_window)
        self._encodings.append((audio, encoding))
        return encoding


class WhisperTranslator:
    language = "en"

    def __init__(self, recogniser: WhisperRecogniser) -> None:
        self._recogniser = recogniser

    def translate(self, line: Line, recent: Sequence[tuple[str, str]]) -> str:
        if line.audio is None or line.language is None:
            raise TranslationError("Whisper translates speech, and this line has none.")
        return self._recogniser.final_text(line.audio, line.language, "translate")
