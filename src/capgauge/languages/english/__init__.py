"""English, by word: figures, contractions, abbreviations, compounds and regional spellings."""

from collections.abc import Sequence

from capgauge.languages.base import Language
from capgauge.languages.passages import Difference, Span
from capgauge.languages.separators import COMMAS_AND_LAKHS
from capgauge.languages.working import WORDS, Working


class English(Language):
    """Its rules load on first use, since only `fair` needs them."""

    splitter = WORDS
    grouping = COMMAS_AND_LAKHS
    libraries = ("num2words",)

    def judge(
        self, reference: Working, hypothesis: Working, mismatches: Sequence[Span]
    ) -> list[Difference]:
        from capgauge.languages.english.respellings import judge

        return judge(reference, hypothesis, mismatches)

    def meaning_changes(self, reference: Working, hypothesis: Working, span: Span) -> list[str]:
        from capgauge.languages.english.meaning import meaning_changes

        return meaning_changes(reference, hypothesis, span)
