"""Finding what could be the same speech in two Chinese texts that are in one script."""

import re
from collections.abc import Iterator, Sequence

from capgauge.languages.chinese.text import Text
from capgauge.languages.misheard_figures import nearly_said
from capgauge.languages.passages import Span, from_both_sides
from capgauge.languages.wordings import Passage, Phrase, Wording
from capgauge.languages.working import PAUSE, Working

# A figure's two forms always differ by one of these: 1万2000 and 12000, 3点5分 and 3点零5分.
_OF_A_FIGURE = re.compile("[^\u4e00-\u9fff]|[零百千万亿兆]")
_FIELD_END = re.compile(r"\d%?[-–/~〜～]")
_SERIAL = re.compile("[〇零一二三四五六七八九幺洞拐]{5,}")
_LONGEST_WORD = 4  # characters
_RARE_DIGITS = frozenset("肆伍陆拾洞拐么o")
_NUMBER_WORDS = frozenset("零一二两三四五六七八九十百千万亿幺")
_MONEY = frozenset("元圆角分万亿")


def respellings(
    said: Text, shown: Text, window: Span, inside: Sequence[Span]
) -> tuple[list[Span], dict[Span, int]]:
    """What could be the same speech, and the figures that are misheard in another style."""
    same = [span for mismatch in inside for span in _variant_words(said, shown, mismatch)]
    differing = ("".join([*said.tokens[a:b], *shown.tokens[c:d]]) for a, b, c, d in inside)
    if not any(map(_OF_A_FIGURE.search, differing)):
        return same, {}
    written, wrong = from_both_sides(_written_out, said, shown, window, inside)
    return same + written, wrong


def is_unbroken(reference: Working, hypothesis: Working, span: Span) -> bool:
    """Whether no punctuation parts one side where the other is whole: 二十。五 is not 25."""
    said, shown = _pauses(reference, span[0], span[1]), _pauses(hypothesis, span[2], span[3])
    if said == shown:
        return True
    whole = hypothesis.written(span[2], span[3]) if said > shown else reference.written(*span[:2])
    return abs(said - shown) <= len(_FIELD_END.findall(whole))


def _pauses(text: Working, start: int, end: int) -> int:
    """Less a comma after 万 or 亿, and those between the groups of a telephone number."""
    if end - start < 2 or PAUSE not in text.folded:
        return 0
    tokens = text.tokens
    pauses = sum(
        pause != "," or tokens[at - 1] not in "万亿萬億"
        for at in range(start + 1, end)
        if (pause := text.pause_before(at))
    )
    is_serial = 3 * pauses < end - start and _SERIAL.fullmatch("".join(tokens[start:end]))
    return 0 if is_serial else pauses


def _variant_words(said: Text, shown: Text, mismatch: Span) -> set[Span]:
    """Characters at either end of a mismatch that are the same in their words: 反覆, 反复."""
    ref_start, ref_end, hyp_start, hyp_end = mismatch
    steps = range(min(ref_end - ref_start, hyp_end - hyp_start, _LONGEST_WORD))
    places = {(ref_start + step, hyp_start + step) for step in steps}
    places.update((ref_end - step - 1, hyp_end - step - 1) for step in steps)
    return {
        (ref, ref + 1, hyp, hyp + 1)
        for ref, hyp in places
        if said.in_words[ref] == shown.in_words[hyp] and said.tokens[ref] != shown.tokens[hyp]
    }


def _written_out(
    text: Text, other: Text, window: Span, inside: Sequence[Span]
) -> tuple[list[Span], dict[Span, int]]:
    """Figures and Latin words in `text` that `other` has in characters, figures or parts."""
    start, end, other_start, other_end = window
    figures = [figure for figure in text.figures(start, end) if figure.end <= end]
    passage = Passage(other.pieces[other_start:other_end], other_start)
    found = [
        span
        for span in passage.find([*figures, *_latin_words(text.tokens, inside)], inside)
        if text.tokens[span[0] : span[1]] != other.tokens[span[2] : span[3]]
        and not _is_a_word(other.tokens, span[2], span[3])
    ]
    return found, nearly_said(figures, found, passage, inside, _NUMBER_WORDS)


def _latin_words(tokens: Sequence[str], inside: Sequence[Span]) -> Iterator[Phrase]:
    """WiFi is also Wi-Fi, and AI is A I."""
    for start, end, _, _ in inside:
        for at in range(start, end):
            if len(tokens[at]) > 1:
                yield Phrase(at, at + 1, Wording(tokens[at]))


def _is_a_word(tokens: Sequence[str], start: int, end: int) -> bool:
    """Whether a rare form of a digit stands alone and counts nothing: 大陆 holds no 6."""
    alone = end - start == 1 and tokens[start] in _RARE_DIGITS
    return alone and _MONEY.isdisjoint(tokens[end : end + 1])
