"""Chinese, by character: either script, and numerals in either style."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import ne

from rapidfuzz.distance import Levenshtein

from capgauge.languages.base import Language
from capgauge.languages.chinese.respellings import is_unbroken, respellings
from capgauge.languages.chinese.text import Text, text_of
from capgauge.languages.passages import Difference, Span, best_chain, widen
from capgauge.languages.separators import NARROW_COMMAS
from capgauge.languages.working import CHARACTERS_AND_LATIN_WORDS, Working


class Chinese(Language):
    splitter = CHARACTERS_AND_LATIN_WORDS
    context = 12  # the digits of a long number can match while its ends differ: 百分之12.5, 12.5%
    grouping = NARROW_COMMAS
    libraries = ("opencc",)

    def judge(
        self, reference: Working, hypothesis: Working, mismatches: Sequence[Span]
    ) -> list[Difference]:
        """Scripts can differ all through a text, so they are settled first, and the rest after."""
        said, shown = text_of(reference), text_of(hypothesis)
        if said.tokens != reference.tokens or shown.tokens != hypothesis.tokens:
            mismatches = _mismatches(said, shown, (0, len(said.tokens), 0, len(shown.tokens)))
        differences: list[Difference] = []
        for window, inside in widen(mismatches, self.context, len(said.tokens)):
            same, wrong = respellings(said, shown, window, inside)
            same = [span for span in same if is_unbroken(reference, hypothesis, span)]
            wrong = {
                span: wrong[span] for span in wrong if is_unbroken(reference, hypothesis, span)
            }
            chain = best_chain(said.tokens, shown.tokens, window, same, wrong)
            differences += _trimmed(said, shown, chain) if chain else _misheard(inside)
        return list(_with_script_changes(reference, hypothesis, differences))

    def meaning_changes(self, reference: Working, hypothesis: Working, span: Span) -> list[str]:
        from capgauge.languages.chinese.meaning import meaning_changes

        return meaning_changes(reference, hypothesis, span)


def _trimmed(said: Text, shown: Text, chain: Sequence[Difference]) -> Iterator[Difference]:
    """Without matches in its misheard stretches, where a change of script would count again."""
    for difference in chain:
        if difference.kind == "misheard" and not difference.substitutions:
            yield from _misheard(_mismatches(said, shown, difference.span))
        else:
            yield difference


def _misheard(spans: Sequence[Span]) -> list[Difference]:
    return [Difference(span, "misheard") for span in spans]


def _mismatches(said: Text, shown: Text, span: Span) -> list[Span]:
    """What still differs inside `span` once both sides are in one script."""
    ref_start, ref_end, hyp_start, hyp_end = span
    opcodes = Levenshtein.opcodes(said.tokens[ref_start:ref_end], shown.tokens[hyp_start:hyp_end])
    spans = []
    ref, hyp = ref_start, hyp_start
    for ref_match, hyp_match, length in opcodes.as_matching_blocks():
        ref_match, hyp_match = ref_start + ref_match, hyp_start + hyp_match
        if ref < ref_match or hyp < hyp_match:
            spans.append((ref, ref_match, hyp, hyp_match))
        ref, hyp = ref_match + length, hyp_match + length
    return spans


def _with_script_changes(
    reference: Working, hypothesis: Working, differences: Sequence[Difference]
) -> Iterator[Difference]:
    """`differences`, and between them the runs that differ only in script."""
    ref = hyp = 0
    for difference in [*differences, None]:
        length = (difference.span[0] if difference else len(reference.tokens)) - ref
        said, shown = reference.tokens[ref : ref + length], hypothesis.tokens[hyp : hyp + length]
        for changed, run in groupby(map(ne, said, shown)) if said != shown else ():
            step = len(list(run))
            if changed:
                yield Difference((ref, ref + step, hyp, hyp + step), "spelling")
            ref, hyp = ref + step, hyp + step
        if difference:
            yield difference
            _, ref, _, hyp = difference.span
