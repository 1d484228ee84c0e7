"""Comparing one pass's text with another's, in any script."""

import re
import unicodedata
from math import ceil

from rapidfuzz.distance import Prefix

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Accents and vowel signs, which `\w` leaves out.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_WORD = rf"(?:[^\W{_UNSPACED}][{_MARKS}]*)+"
# A word, or one character of a script that has no spaces.
_UNIT = re.compile(rf"(?=\w)[{_UNSPACED}][{_MARKS}]*|{_WORD}(?:['’]{_WORD})*")
# Brisk Chinese, in characters. Words are slower.
_UNITS_PER_SECOND = 6
_LEAST_PART = 4


def units(text: str) -> list[re.Match[str]]:
    return list(_UNIT.finditer(text))


def keys(text: str) -> list[str]:
    """The units, as they are compared."""
    return [unit.group().casefold() for unit in units(text)]


def shared_start(a: list[str], b: list[str]) -> int:
    return Prefix.similarity(a, b)


def first_units(text: str, count: int) -> str:
    """`text` as far as the end of so many units, and so with no closing punctuation."""
    return text[: units(text)[count - 1].end()] if count else ""


def without_closing(text: str) -> str:
    """`text` without the punctuation that closes whatever came before it."""
    return text.lstrip(" .,!?;:…。、，！？")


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
            if (
                is_sure
                and len(ending) == size
                and _alike(ending, after[cut_start : cut_start + size])
            ):
                rest = units(text)[cut_start + size + cut_end :]
                return text[rest[0].start() :] if rest else ""
    return text


def _alike(words: list[str], others: list[str]) -> bool:
    """The same words, or all but the end of one, as with "subscribers" and "subscriber"."""
    pairs = (sorted(pair, key=len) for pair in zip(words, others, strict=False))
    return len(words) == len(others) and all(
        part == whole or (len(part) >= _LEAST_PART and whole.startswith(part))
        for part, whole in pairs
    )
