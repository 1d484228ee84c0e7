"""What the pipeline asks of a recogniser and of a translator."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from capgauge.audio.chunks import Samples
from capgauge.errors import CapgaugeError


@dataclass(frozen=True, slots=True, eq=False)
class Speech:
    """A segment, or as much of it as has been heard."""

    audio: Samples
    language: str | None = None
    """A code such as `ja`. None only if nobody gave it and the recogniser cannot detect it."""
    final: bool = True
    """False while it is still growing, when its last word may be cut short."""
    shown: str = ""
    """The provisional text that it has on screen."""
    heard: str = ""
    """All that a pass near its end heard, including what was too doubtful to show."""
    before: "Line | None" = None
    """The line before, if it is in the same language and its audio runs straight into this."""
    voiced: float | None = None
    """For how many seconds the voice detector was sure of speech, if one has listened."""
    timed: bool = False
    """Whether it is worth finding where its phrases end, which may cost time and accuracy."""
    hurried: bool = False
    """Whether another finished segment is already waiting."""


@runtime_checkable
class Recogniser(Protocol):
    """Turns speech into text. It is called from one thread."""

    def transcribe(self, speech: Speech) -> str:
        """All that is said in `speech`, or "" if nothing is."""
        ...


class Phrase(NamedTuple):
    """A sentence, a clause or a speaker's turn."""

    text: str
    end: float | None = None
    """Seconds into the audio, if known."""
    confidence: tuple[float, ...] = ()
    """For each character, the probability that it is right, if known."""


@runtime_checkable
class PhraseFinder(Protocol):
    """A recogniser that also has this method can end a segment where there is no pause."""

    def phrases(self, speech: Speech) -> Sequence[Phrase]:
        """All that is said so far. It is called in place of `transcribe` until the final."""
        ...


@runtime_checkable
class LanguageDetector(Protocol):
    """A recogniser that also has this method need not be told the language."""

    def detect_language(self, audio: Samples) -> Mapping[str, float]:
        """The probability of each language."""
        ...


@runtime_checkable
class LanguageChecker(Protocol):
    """A recogniser that also has this method can refuse a language before anyone speaks."""

    def check_language(self, language: str) -> None:
        """Raise `InputError` if it cannot transcribe this language."""
        ...


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A final caption, with the audio that it came from."""

    text: str
    language: str | None = None
    audio: Samples | None = None


class TranslationError(CapgaugeError):
    """One line could not be translated. It is shown as missing, and captions go on."""


class Translator(Protocol):
    """Translates lines in order. It is called from one thread, which is not the recogniser's."""

    @property
    def language(self) -> str:
        """The code of the language that it writes."""
        ...

    def translate(self, line: Line, recent: Sequence[tuple[str, str]]) -> str:
        """Translate `line` in bounded time, or raise `TranslationError`.

        `recent` holds the last few lines, each with its translation, oldest first.
        """
        ...
