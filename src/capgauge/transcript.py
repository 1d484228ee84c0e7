"""What was said and when: the records that every other part shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

CUE_BREAK = "\n\n"
"""Separates cues in `Transcript.text`. A single line break is only a wrap inside a cue."""


class Word(NamedTuple):
    """A word of a cue, where the source times each word."""

    text: str
    start_ms: int
    end_ms: int


class Cue(NamedTuple):
    """Text shown or spoken at one time."""

    text: str
    start_ms: int | None = None
    end_ms: int | None = None
    speaker: str | None = None
    words: tuple[Word, ...] = ()


class Choice(NamedTuple):
    """A stretch of a reference's text for which its author accepts any of `options`."""

    start: int
    end: int
    options: tuple[str, ...]


AsideKind = Literal["label", "annotation", "repeat"]


class SetAside(NamedTuple):
    """Words that are not scored: a speaker's label or a time, an annotation, or a repeated cue."""

    kind: AsideKind
    text: str
    time: float | None = None
    """Seconds."""
    offset: int | None = None
    """Where it stands in the transcript's text. None for what the reader took out."""


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """The file behind a transcript. All transcripts of one file or column share one `Source`."""

    path: str
    sha256: str
    format: str
    encoding: str | None = None
    machine_made: bool = False
    is_document: bool = True
    """The file holds one transcript, whose id is only the file's name."""
    warnings: tuple[str, ...] = ()
    in_folder: bool = False
    """It was read as part of a folder, so it pairs only with a file of the same name."""
    column: str | None = None
    """The column of a table that holds the text."""
    id_column: str | None = None
    is_numbered: bool = False
    """The ids only count its lines or rows."""
    unknown_columns: tuple[str, ...] = ()
    """Columns that might hold the hypotheses, since the header of `column` does not say."""
    set_aside: Mapping[AsideKind, int] = field(default_factory=dict)
    """How many words of each kind the reader took out."""


@dataclass(slots=True)
class Transcript:
    """One document or utterance."""

    text: str
    cues: tuple[Cue, ...] = ()
    """Empty where the source has only text. Otherwise `text` is their texts, joined."""
    source: Source | None = None
    columns: Mapping[str, str] | None = None
    """Whatever else is known of it, such as a speaker or tag, for grouping."""
    language: str | None = None
    """Set only where a person declared it; it then takes the place of detection."""
    choices: tuple[Choice, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    """What the reader took out of the text."""

    @classmethod
    def from_cues(cls, cues: Iterable[Cue], **details: Any) -> Self:
        kept = tuple(cues)
        return cls(CUE_BREAK.join([cue.text for cue in kept]), kept, **details)


EventKind = Literal["provisional", "final", "translation", "dropped"]


@dataclass(frozen=True, slots=True)
class CaptionEvent:
    """One change to what a live captioner shows. Times are seconds from the start of the audio.

    `provisional` and `final` replace the whole text of their segment, and a final with no text
    withdraws it. `translation` follows a final, with `text` None where none could be had.
    `dropped` says that the audio from `start` to `end` was never heard.
    """

    kind: EventKind
    segment: int
    text: str | None
    start: float
    end: float
    time: float = 0.0
    """When it was shown."""
    language: str | None = None
