"""Chinese, by character: either script, and numerals in either style."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import ne

from rapidfuzz.distance import Levenshtein

from capgauge.languages.base import Language
from capgauge.languages.chinese import script
from capgauge.languages.chinese.text import Text, text_of
from capgauge.languages.passages import Difference, Span, best_chain, flipped, widen
from capgauge.languages.wordings import Passage
from capgauge.languages.working import CHARACTERS_AND_LATIN_WORDS, Working

_LONGEST_WORD = 3  # characters either side that can decide how one is simplified
_RARE_DIGITS = frozenset("肆伍陆拾洞拐么o")
_MONEY = frozenset("元圆角分万亿")


class Chinese(Language):
    splitter = CHARACTERS_AND_LATIN_WORDS
    context = 12  # the digits of a long number can match while its ends differ: 百分之12.5, 12.5%

    def dictionary(self) -> str:
        return script.version()

    def judge(
        self, reference: Working, hypothesis: Working, mismatches: Sequence[Span]
    ) -> list[Difference]:
        """Scripts can differ all through a text, so they are settled first, and the rest after."""
        said, shown = text_of(reference), text_of(hypothesis)
        if said.tokens != reference.tokens or shown.tokens != hypothesis.tokens:
            mismatches = _mismatches(said, shown, (0, len(said.tokens), 0, len(shown.tokens)))
        differences = []
        for window, inside in widen(mismatches, self.context, len(said.tokens)):
            same = [
                *(span for span in inside if _is_variant_word(reference, hypothesis, span)),
                *_written_out(said, shown, window, inside),
                *map(
                    flipped, _written_out(shown, said, flipped(window), list(map(flipped, inside)))
                ),
            ]
            chain = same and best_chain(said.tokens, shown.tokens, window, same)
            for difference in chain or [Difference(span, "misheard") for span in inside]:
                if chain and difference.kind == "misheard":  # it may hold script changes
                    parts = _mismatches(said, shown, difference.span)
                    differences += [Difference(span, "misheard") for span in parts]
                else:
                    differences.append(difference)
        return list(_with_script_changes(reference, hypothesis, differences))

    def meaning_changes(self, reference: Working, hypothesis: Working, span: Span) -> list[str]:
        from capgauge.languages.chinese.meaning import meaning_changes

        return meaning_changes(text_of(reference).tokens, text_of(hypothesis).tokens, span)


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


def _is_variant_word(reference: Working, hypothesis: Working, span: Span) -> bool:
    ref_start, ref_end, hyp_start, hyp_end = span
    if ref_start == ref_end or hyp_start == hyp_end:
        return False
    said, shown = reference.tokens[ref_start:ref_end], hypothesis.tokens[hyp_start:hyp_end]
    if len(said) != len(shown):  # Wi-Fi and WiFi, A I and AI
        letters = "".join(said)
        return letters == "".join(shown) and letters.isalpha()
    if len(said) > _LONGEST_WORD:
        return False
    return _in_context(reference, ref_start, ref_end) == _in_context(hypothesis, hyp_start, hyp_end)


def _in_context(text: Working, start: int, end: int) -> list[str]:
    left = min(start, _LONGEST_WORD)
    tokens = script.simplified_in_context(text.tokens[start - left : end + _LONGEST_WORD])
    return tokens[left : left + end - start]


def _written_out(text: Text, other: Text, window: Span, inside: Sequence[Span]) -> Iterator[Span]:
    """Figures in `text` that `other` has in characters, or in other figures."""
    start, end, other_start, other_end = window
    if phrases := text.phrases(start, end):
        passage = Passage(other.pieces[other_start:other_end], other_start)
        for span in passage.find(phrases, inside):
            said = other.tokens[span[2] : span[3]]
            if (
                span[1] <= end
                and text.tokens[span[0] : span[1]] != said
                and not _is_a_word(other.tokens, span[2], span[3])
            ):
                yield span


def _is_a_word(tokens: Sequence[str], start: int, end: int) -> bool:
    """Whether a rare form of a digit stands alone and counts nothing: 大陆 holds no 6."""
    return (
        end - start == 1
        and tokens[start] in _RARE_DIGITS
        and _MONEY.isdisjoint(tokens[end : end + 1])
    )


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
