"""Whisper as the pipeline's recogniser, and as its translator into English."""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

from capgauge.audio.chunks import SAMPLE_RATE, Samples
from capgauge.errors import InputError
from capgauge.live.protocols import Line, Speech, TranslationError
from capgauge.live.settings import Settings
from capgauge.live.whisper.model import Encoding, WhisperModel


class WhisperRecogniser:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.model = WhisperModel(folder, settings)
        self._beam_size = settings.beam_size
        self._encodings: deque[tuple[Samples, Encoding]] = deque(maxlen=4)

    def encoding(self, audio: Samples) -> Encoding:
        """One encoding of a segment serves detection, transcription and translation."""
        for known, encoding in tuple(self._encodings):
            if known is audio:
                return encoding
        encoding = self.model.encode(audio)
        self._encodings.append((audio, encoding))
        return encoding

    def detect_language(self, audio: Samples) -> Mapping[str, float]:
        return self.model.languages(self.encoding(audio))

    def transcribe(self, speech: Speech) -> str:
        language = speech.language or "en"
        if not self.model.knows(language):
            raise InputError(f"This model does not know the language {language!r}.")
        decoded = self.model.decode(
            self.encoding(speech.audio),
            language,
            most_tokens=int(8 + 10 * len(speech.audio) / SAMPLE_RATE),
            beam_size=self._beam_size if speech.final else 1,
        )
        return decoded.text


class WhisperTranslator:
    language = "en"

    def __init__(self, recogniser: WhisperRecogniser) -> None:
        self._recogniser = recogniser

    def translate(self, line: Line, recent: Sequence[tuple[str, str]]) -> str:
        if line.audio is None or line.language is None:
            raise TranslationError("Whisper translates speech, and this line has none.")
        return self._recogniser.model.decode(
            self._recogniser.encoding(line.audio),
            line.language,
            task="translate",
            most_tokens=int(8 + 10 * len(line.audio) / SAMPLE_RATE),
        ).text
