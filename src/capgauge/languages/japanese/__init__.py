"""Japanese: errors are counted in the reading, so that kanji and kana spell the same speech."""

from collections.abc import Sequence

from capgauge.languages.base import Language
from capgauge.languages.japanese.differences import differences
from capgauge.languages.japanese.meaning import meaning_changes
from capgauge.languages.japanese.reading import Reading
from capgauge.languages.passages import Difference, Span
from capgauge.languages.separators import COMMAS
from capgauge.languages.working import CHARACTERS, Working


class Japanese(Language):
    splitter = CHARACTERS
    grouping = COMMAS
    libraries = ("sudachipy", "sudachidict-small")

    def size(self, reference: Working) -> int:
        return Reading.of(reference).size()

    def sizes(self, reference: Working) -> Sequence[int]:
        return Reading.of(reference).sizes()

    def judge(
        self, reference: Working, hypothesis: Working, mismatches: Sequence[Span]
    ) -> list[Difference]:
        said = Reading.of(reference)
        return differences(said, Reading.of(hypothesis, like=said), mismatches)

    def meaning_changes(self, reference: Working, hypothesis: Working, span: Span) -> list[str]:
        return meaning_changes(Reading.of(reference), Reading.of(hypothesis), span)
