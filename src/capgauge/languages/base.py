"""What scoring asks of a language. `Language` itself serves those with no rules of their own."""

import re
from collections.abc import Iterable, Sequence

from capgauge.languages.passages import Difference, Span, best_chain, widen
from capgauge.languages.separators import grouping_of
from capgauge.languages.working import SIGNS, WORDS, Splitter, Working

_NUMBER = re.compile(rf"[-+{SIGNS}]*\d+(?:[.,:/~-]\d+)*[⁰¹²³⁴-⁹]*")


class Language:
    splitter: Splitter = WORDS
    grouping: str | None = None
    """How it groups a numeral's digits. Left out, that is looked up in Babel."""
    context = 0
    """How many matching tokens beside a mismatch a respelling can take in."""
    libraries: tuple[str, ...] = ()
    """The distributions whose data `judge` relies on."""

    def __init__(self, code: str, splitter: Splitter | None = None) -> None:
        self.code = code
        splitter = splitter or self.splitter
        self.splitter = splitter._replace(
            grouping=self.grouping or grouping_of(code), is_unspaced=splitter.unit == "char"
        )

    def size(self, reference: Working) -> int:
        """N: the sum of `sizes`."""
        return len(reference.tokens)

    def sizes(self, reference: Working) -> Sequence[int]:
        """What each token adds to N."""
        return [1] * len(reference.tokens)

    def respellings(self, reference: Working, hypothesis: Working, window: Span) -> Iterable[Span]:
        """Stretches inside `window` that could be the same speech. They may overlap."""
        return ()

    def judge(
        self, reference: Working, hypothesis: Working, mismatches: Sequence[Span]
    ) -> list[Difference]:
        """Say what each mismatch is.

        The differences are in order and do not overlap, and the tokens between them are the same
        on both sides. They need not have the mismatches' edges.
        """
        differences = []
        for window, inside in widen(mismatches, self.context, len(reference.tokens)):
            same = self.respellings(reference, hypothesis, window)
            chain = best_chain(reference.tokens, hypothesis.tokens, window, same)
            differences += chain or [Difference(span, "misheard") for span in inside]
        return differences

    def meaning_changes(self, reference: Working, hypothesis: Working, span: Span) -> list[str]:
        """Which of `negation`, `number`, `unit` and `name` a misheard stretch changes."""
        ref_start, ref_end, hyp_start, hyp_end = span
        gap = "" if self.splitter.is_unspaced else " "
        said = _NUMBER.findall(gap.join(reference.tokens[ref_start:ref_end]))
        shown = _NUMBER.findall(gap.join(hypothesis.tokens[hyp_start:hyp_end]))
        # With no number words to go by, 5 against a word may be only a spelling.
        one_side_is_empty = ref_start == ref_end or hyp_start == hyp_end
        return ["number"] if said != shown and ((said and shown) or one_side_is_empty) else []
