"""Comparing one pass's text with another's, in any script."""

import re
from math import ceil

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# A word, or one character of a script that has no spaces.
_UNIT = re.compile(rf"(?=\w)[{_UNSPACED}]|[^\W{_UNSPACED}]+(?:['’][^\W{_UNSPACED}]+)*")
# Brisk Chinese, in characters. Words are slower.
_UNITS_PER_SECOND = 6


def units(text: str) -> list[re.Match[str]]:
    return list(_UNIT.finditer(text))


def keys(text: str) -> list[str]:
    """The units, as they are compared."""
    return [unit.group().casefold() for unit in units(text)]


def agreed_prefix(earlier: str, later: str) -> str:
    """The start of `later` on which both passes agree, ending with a whole unit."""
    end = 0
    for old, new in zip(keys(earlier), units(later), strict=False):
        if old != new.group().casefold():
            break
        end = new.end()
    return later[:end]


def without_overlap(previous: str, text: str, seconds: float) -> str:
    """`text` without the words that ended `previous`, where both heard the same `seconds`.

    No more is removed than could be said in that time, so real repetition survives.
    """
    before, after = keys(previous), keys(text)
    for size in range(min(ceil(seconds * _UNITS_PER_SECOND), len(before), len(after)), 0, -1):
        # Either side may have misheard the word that its edge cut in two.
        for cut_end, cut_start in ((0, 0), (0, 1), (1, 0), (1, 1)):
            ending = before[: len(before) - cut_end][-size:]
            is_sure = size > 1 or not cut_end
            if is_sure and len(ending) == size and ending == after[cut_start : cut_start + size]:
                rest = units(text)[cut_start + size + cut_end :]
                return text[rest[0].start() :] if rest else ""
    return text
