"""Unit symbols whose case is their meaning: MW and mW, MB and Mb, the G of 5G.

Tokens have no case, so these are checked in the written text once a pair has been judged. A symbol
that is not in the table, such as mw, says nothing by its case and stands for either unit.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from capgauge.languages.passages import Difference, Span, flipped
from capgauge.languages.working import Working

_SCALED = "W Wh V eV A Ah Sv J N Pa Hz Ω".split()
_MILLI = "milli|ミリ|毫"
_MEGA = "mega|メガ|兆"
# Each symbol, and the names of what it would be in another case.
_NEVER_SAID = {
    **{f"m{unit}": _MEGA for unit in _SCALED},
    **{f"M{unit}": _MILLI for unit in (*_SCALED, "g", "m")},
    **{f"{prefix}B{rate}": "bit|ビット|比特" for prefix in "kKMGT" for rate in ("", "ps")},
    **{f"{prefix}b{rate}": "byte|バイト|字[节節]" for prefix in "KMGT" for rate in ("", "ps")},
    **dict.fromkeys(("Nm", "nM", "mM"), "(?:nano|milli)met|ナノメ|ミリメ|[纳納毫]米"),
    "mS": "second|秒",
    "G": "gram|グラム|克",
    "M": "met(?:er|re)|メートル|米",
    "D": "day|天",
    "S": "second|秒",
}
# These differ from another only in case, or by a slash. They are too often written
# carelessly to rule out a name.
_ALSO_WRITTEN = ("mg", "mm", "ms", "nm", "mL", "ML", "m/s")
_SYMBOLS = frozenset({*_NEVER_SAID, *_ALSO_WRITTEN})
# Where a symbol may start: after a numeral, or after any word if it can only be a unit (five MW).
# Each pattern opens with a rare character, which keeps the search quick.
_STARTS = (
    re.compile(r"[0-9０-９〇一二三四五六七八九十百千万][\s-]?([mMkKGTDSNnｍＭｋＫＧＴＤＳＮｎ])"),
    re.compile(r"[WVJBHPb](?<=[a-z] ([mMkKGT]).)"),
)
_LETTERS = re.compile("m/s|[A-Za-zＡ-ｚ\u03a9\u2126]+")
_NEARBY = 40  # characters


def with_unit_case(
    reference: Working, hypothesis: Working, differences: Sequence[Difference]
) -> Sequence[Difference]:
    """`differences`, with a substitution wherever case shows that a unit was changed."""
    if not (_may_clash(reference.spoken) or _may_clash(hypothesis.spoken)):
        return differences
    spans = [difference.span for difference in differences]
    places = {
        *_places(reference, spans),
        *map(flipped, _places(hypothesis, list(map(flipped, spans)))),
    }
    judged = {difference.span: difference for difference in differences}
    for span in places:
        is_forgiven = span not in judged or judged[span].kind != "misheard"
        if is_forgiven and clashes(reference, hypothesis, span):
            judged[span] = Difference(span, "misheard", substitutions=1)
    return [judged[span] for span in sorted(judged)]


def clashes(reference: Working, hypothesis: Working, span: Span) -> bool:
    """Whether a symbol on one side is, by its case, not the unit on the other."""
    sides = (reference, hypothesis, span), (hypothesis, reference, flipped(span))
    return any(_contradicts(*side) for side in sides if _find(side[0].spoken))


def _may_clash(text: str) -> bool:
    """Of two symbols that clash, one has a capital or a slash."""
    return ("/" in text or text != text.lower()) and bool(_find(text))


def _places(text: Working, differing: Sequence[Span]) -> Iterator[Span]:
    """For each symbol, the difference that holds it, or else the tokens that it matches."""
    for offset, symbol in _find(text.spoken):
        start = bisect_right(text.spans, offset, key=itemgetter(1))
        end = bisect_left(text.spans, offset + len(symbol), key=itemgetter(0))
        index = bisect_right(differing, start, key=itemgetter(1))
        if index < len(differing) and differing[index][0] < end:
            yield differing[index]
        else:
            shift = differing[index - 1][3] - differing[index - 1][1] if index else 0
            yield start, end, start + shift, end + shift


def _contradicts(text: Working, other: Working, span: Span) -> bool:
    for symbol in _symbols(text, span[0], span[1]):
        names = _NEVER_SAID.get(symbol)
        if names and re.search(names, other.written(span[2], span[3]), re.IGNORECASE):
            return True
        if any(_only_look_alike(symbol, facing) for facing in _symbols(other, span[2], span[3])):
            return True
    return False


def _only_look_alike(first: str, second: str) -> bool:
    """The k of kB is often a capital, and means the same."""
    are_alike = first.lower().replace("/", "") == second.lower().replace("/", "")
    return are_alike and first.lstrip("kK") != second.lstrip("kK")


def _symbols(text: Working, start: int, end: int) -> list[str]:
    """Those in tokens `start` to `end`."""
    if start == end or not (found := _find(text.spoken)):
        return []
    first, last = (
        bisect_left(found, (at,)) for at in (text.spans[start][0], text.spans[end - 1][1])
    )
    return [symbol for _, symbol in found[first:last]]


@lru_cache(maxsize=8)
def _find(text: str) -> list[tuple[int, str]]:
    """Each symbol after its offset, but for those in a text that is all in capitals."""
    starts = [found.start(1) for pattern in _STARTS for found in pattern.finditer(text)]
    symbols = []
    for start in sorted(starts):
        letters = _LETTERS.match(text, start)
        symbol = unicodedata.normalize("NFKC", letters[0]) if letters else ""
        nearby = text[max(start - _NEARBY, 0) : start + _NEARBY]
        if symbol in _SYMBOLS and not _is_in_capitals(nearby):
            symbols.append((start, symbol))
    return symbols


def _is_in_capitals(text: str) -> bool:
    """Whether it has whole words in capitals, besides symbols, and no small letter."""
    words = (word for word in text.split() if len(word) > 1 and word not in _SYMBOLS)
    return text.isupper() and any(word.isalpha() and word.isupper() for word in words)
