"""Whisper as the pipeline's recogniser, and as its translator into English."""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

from capgauge.audio.chunks import Samples
from capgauge.errors import InputError
from capgauge.live.protocols import Line, Speech, TranslationError
from capgauge.live.settings import Settings
from capgauge.live.text import whole_units
from capgauge.live.whisper.guards import (
    is_invented,
    is_sparse,
    may_be_looping,
    restores,
    token_limit,
    without_echo,
    without_loop,
)
from capgauge.live.whisper.model import Encoding, Search, WhisperModel
from capgauge.live.whisper.windows import FULL_WINDOW

# Enough that a final's encoding is still here when its translation starts.
_KEPT_ENCODINGS = 4


class WhisperRecogniser:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.model = WhisperModel(folder, settings)
        self._beam_size = settings.beam_size
        self._encodings: deque[tuple[Samples, Encoding]] = deque(maxlen=_KEPT_ENCODINGS)

    def detect_language(self, audio: Samples) -> Mapping[str, float]:
        return self.model.languages(self._encoding(audio))

    def check_language(self, language: str) -> None:
        if not self.model.knows(language):
            raise InputError(
                f"This model does not know the language {language!r}. Give a code such as en, "
                "ja or zh, and a multilingual model for anything but English."
            )

    def transcribe(self, speech: Speech) -> str:
        language = speech.language or "en"
        self.check_language(language)
        search = Search(language, token_limit(speech.audio, language))
        if speech.final:
            return self._final_text(speech.audio, search._replace(beam_size=self._beam_size))
        encoding = self.model.encode(speech.audio, self.model.windows.provisional)
        decoded = self.model.decode(encoding, search)
        if is_invented(decoded) or not decoded.ended:
            return ""
        return whole_units(decoded.text, decoded.sure_length)

    def translate(self, audio: Samples, language: str) -> str:
        search = Search(language, token_limit(audio, language), self._beam_size, task="translate")
        return self._checked_text(audio, search)

    def _final_text(self, audio: Samples, search: Search) -> str:
        text = self._checked_text(audio, search)
        if not is_sparse(text, audio):
            return text
        # Whisper likes to skip a sentence that is said twice. Timestamps hold it to its place,
        # but cost accuracy, so they are only a second try.
        timed = self.model.decode(self._encoding(audio), search._replace(timestamps=True))
        return timed.text if restores(timed, text) else text

    def _checked_text(self, audio: Samples, search: Search) -> str:
        """The text for a whole segment, less any loop or invention."""
        decoded = self.model.decode(self._encoding(audio), search)
        if (
            may_be_looping(decoded, audio)
            and not is_invented(decoded)
            and self.model.windows.final < FULL_WINDOW
        ):
            # A short window invites loops, so try once more with the one that Whisper knows.
            decoded = self.model.decode(self.model.encode(audio, FULL_WINDOW), search)
        if is_invented(decoded):
            return ""
        return decoded.text if decoded.ended else without_loop(decoded.text)

    def _encoding(self, audio: Samples) -> Encoding:
        """One encoding of a segment serves detection, transcription and translation."""
        for known, encoding in tuple(self._encodings):
            if known is audio:
                return encoding
        encoding = self.model.encode(audio, self.model.windows.final)
        self._encodings.append((audio, encoding))
        return encoding


class WhisperTranslator:
    language = "en"

    def __init__(self, recogniser: WhisperRecogniser) -> None:
        self._recogniser = recogniser

    def translate(self, line: Line, recent: Sequence[tuple[str, str]]) -> str:
        if line.audio is None or line.language is None:
            raise TranslationError("Whisper translates speech, and this line has none.")
        return without_echo(self._recogniser.translate(line.audio, line.language), line.text)
