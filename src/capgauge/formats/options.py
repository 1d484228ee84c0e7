"""What a user can say about how files are read."""

from dataclasses import dataclass, replace
from typing import Literal, Self


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Each is worked out from the file where it is not given."""

    format: str | None = None
    encoding: str | None = None
    style: str | None = None
    """The ASS styles to read, separated by commas."""
    lines: bool = False
    """Each line of a text file is an utterance."""
    id_column: str | None = None
    text_column: str | None = None
    reference_column: str | None = None
    hypothesis_columns: tuple[str, ...] = ()
    keep_repeats: bool = False
    """Rolling, growing and doubled cues are all read as speech."""
    subtitle_language: str | None = None
    """Which half of bilingual subtitles to read."""
    role: Literal["reference", "hypothesis"] | None = None
    """Which column is wanted of a table that has both."""

    def spoken_in(self, language: str | None) -> Self:
        """A language that was named for scoring also picks the half of bilingual subtitles."""
        return replace(self, subtitle_language=self.subtitle_language or language)


DEFAULTS = ReadOptions()
