"""Finding a number in digits, kanji or both, and its value."""

import re
from decimal import Decimal

KANJI_DIGITS = "〇零一壱二弐三四五六七八九"
SMALL_UNITS = {"千": 1000, "百": 100, "十": 10}
LARGE_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4}
NUMERALS = frozenset("0123456789" + KANJI_DIGITS).union(SMALL_UNITS, LARGE_UNITS)
LABELS = "月号番条"
"""After these a number names something, and does not count it."""

_TO_DIGITS = str.maketrans(KANJI_DIGITS + "点", "0011223456789.")
_DIGIT = f"[0-9{KANJI_DIGITS}]"
_FRACTION = rf"(?:[.点](?:[0-9]{{1,30}}+|[{KANJI_DIGITS}]{{1,30}}+)(?![十百]))?"
_WITH_SMALL_UNITS = (
    rf"(?={_DIGIT}?[千百十])(?:{_DIGIT}?千)?(?:{_DIGIT}?百)?(?:{_DIGIT}?十)?"
    rf"(?:(?<!十)[0-9]{{2,3}}(?![0-9])|[{KANJI_DIGITS}]|[0-9](?![0-9]))?"
)
# 二三日 is two or three days, but 五月二三日 and 平成二三年 are dates.
_ROUGHLY = (
    rf"(?<![{KANJI_DIGITS}月第時成和正治])(?=(?:一二|二三|三四|四五|五六|六七|七八|八九)"
    rf"(?![{KANJI_DIGITS}{LABELS}.点・]))."
)


def _group(digits: str) -> str:
    return rf"(?>{_WITH_SMALL_UNITS}|[0-9]{digits}|{_ROUGHLY}|[{KANJI_DIGITS}]{digits}){_FRACTION}"


_GROUP = _group("{1,4}")
NUMBER = re.compile(
    rf"(?={_group('{1,8}')}[兆億万])(?:{_group('{1,8}')}兆)?(?:{_group('{1,8}')}億)?"
    rf"(?:{_group('{1,8}')}万)?(?:{_GROUP}(?![0-9兆億万]))?|{_group('+')}"
)
_PART = re.compile(r"([0-9.]*)([^0-9.]?)")


def value_of(number: str) -> str:
    """A match of `NUMBER` in plain digits. Zeros that would be spoken stay: 007, 1.50."""
    digits = number.translate(_TO_DIGITS)
    if digits.isascii():
        return digits
    total = group = Decimal(0)
    for figure, unit in _PART.findall(digits):
        if unit in SMALL_UNITS:
            group += Decimal(figure or 1) * SMALL_UNITS[unit]
        else:
            total += (group + Decimal(figure or 0)) * LARGE_UNITS.get(unit, 1)
            group = Decimal(0)
    return f"{total.normalize() if digits[-1] in LARGE_UNITS else total:f}"
