"""The one mechanism: align the plain text, then ask the language about each mismatch."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from capgauge.languages.passages import Difference, Span
from capgauge.languages.unit_case import with_unit_case
from capgauge.languages.working import Working
from capgauge.scoring import aligner
from capgauge.scoring.aligner import Tokens
from capgauge.scoring.glossary import Glossary
from capgauge.scoring.profiles import Rules
from capgauge.scoring.respelled import Respelled


class Hearing:
    """One pair of texts, as their language hears them."""

    def __init__(
        self,
        rules: Rules,
        reference: Working,
        hypothesis: Working,
        judged: Sequence[Difference] | None = None,
    ) -> None:
        """`judged` is what the language said of this pair before, and spares the aligning."""
        self.rules = rules
        self.language = rules.language
        self.reference = reference
        self.as_written = self.hypothesis = hypothesis
        self.literal_cost = 0
        self.differences: Sequence[Difference] = judged or ()
        if reference.tokens != hypothesis.tokens and (judged is None or rules.glossary):
            mismatches = self._mismatches()
            if mismatches and judged is None:
                self.differences = self.language.judge(reference, self.hypothesis, mismatches)
        if judged is None and hypothesis is not reference:
            self.differences = with_unit_case(reference, self.hypothesis, self.differences)

    def _mismatches(self) -> list[Span]:
        ref, hyp, rules = self.reference, self.hypothesis, self.rules
        operations = aligner.align(ref.tokens, hyp.tokens, rules.ties)
        self.literal_cost = aligner.cost_of(operations)
        mismatches = aligner.mismatches(operations)
        if rules.glossary and (same := list(self._accepted_spellings(rules.glossary, mismatches))):
            self.hypothesis = hyp = Respelled.like(ref, hyp, same, self.language.splitter)
            return aligner.mismatches(aligner.align(ref.tokens, hyp.tokens, rules.ties))
        return mismatches

    def literal(self) -> tuple[int, int, int]:
        """N, surplus and cost under `plain`."""
        n = len(self.reference.tokens)
        return n, len(self.as_written.tokens) - n, self.literal_cost

    def fair(self) -> tuple[int, int, int]:
        """N, surplus and cost under `fair`."""
        if self.rules.unit and self.rules.splitter != self.language.splitter:
            ref, hyp = (text.tokens for text in self.in_other_unit())
            return len(ref), len(hyp) - len(ref), aligner.cost(ref, hyp, self.rules.ties)
        surplus = cost = 0
        for difference in self.differences:
            if difference.substitutions:
                cost += difference.substitutions * aligner.SUBSTITUTION
            elif difference.kind == "misheard":
                said, shown = self.sides(difference)
                surplus += len(shown) - len(said)
                cost += aligner.cost(said, shown, self.rules.ties)
        return self.language.size(self.reference), surplus, cost

    def sides(self, difference: Difference) -> tuple[Tokens, Tokens]:
        """What a difference's errors are counted in."""
        ref_start, ref_end, hyp_start, hyp_end = difference.span
        return difference.sounds or (
            self.reference.tokens[ref_start:ref_end],
            self.hypothesis.tokens[hyp_start:hyp_end],
        )

    def in_other_unit(self) -> tuple[Working, Respelled]:
        """Both texts in a unit that the language does not judge by, with spellings forgiven."""
        splitter = self.rules.splitter
        same = [span for span, kind, *_ in self.differences if kind != "misheard"]
        return (
            Working(self.reference.original, splitter, self.reference.spoken),
            Respelled.like(self.reference, self.hypothesis, same, splitter),
        )

    def _accepted_spellings(self, glossary: Glossary, mismatches: list[Span]) -> Iterator[Span]:
        """Places where both texts have the same term, spelled two ways."""
        shown = glossary.find(self.hypothesis)
        place = 0
        for said in glossary.find(self.reference) if shown else ():
            low, high = opposite(mismatches, said.start, said.end)
            place = bisect_left(shown, low + 1, lo=place, key=lambda other: other.end)
            for index in range(place, len(shown)):
                term, start, end, possessive = shown[index]
                if start >= high:
                    break
                if (term, possessive) == (said.term, said.possessive):
                    place = index + 1
                    spelling = self.hypothesis.tokens[start:end]
                    if spelling != self.reference.tokens[said.start : said.end]:
                        yield said.start, said.end, start, end
                    break


def opposite(differing: Sequence[Span], start: int, end: int) -> tuple[int, int]:
    """The hypothesis tokens that face reference tokens `start` to `end`, or a difference there."""

    def facing(index: int, edge: int) -> int:
        place = bisect_left(differing, index, key=lambda span: span[1])
        if place < len(differing) and differing[place][0] <= index:
            return differing[place][edge]
        return index + (differing[place - 1][3] - differing[place - 1][1] if place else 0)

    return facing(start, 2), facing(end, 3)
