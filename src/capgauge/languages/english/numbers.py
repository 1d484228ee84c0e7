"""The ways to say a whole number, a decimal, an ordinal or a fraction.

Each includes the numeral itself, which is how $5 comes to match "5 dollars".
"""

import re
from functools import lru_cache
from itertools import groupby

from capgauge.languages.english.vocabulary import CARDINALS, SCALES
from capgauge.languages.wordings import Way, Wording, fenced, maybe, one_of

ZERO = one_of("zero|oh|o|nought|naught")

_AND = maybe("and")
_ONE = one_of("one|a|")  # before a scale word: a hundred, the hundred days
_POINT = one_of("point|dot")
_PLURAL = maybe("s")
_FRACTIONS = {"5": "a half|one half", "25": "a quarter|one quarter", "75": "three quarters"}
_PLACES = ("tenth", "hundredth", "thousandth")
_OF_ONE = one_of("of a|of an|of one")
_PARTS = {"2": ("half", "halves"), "4": ("quarter", "quarters")}
_ONE_WORD = {value: word for word, value in CARDINALS.items() if value < 100}
_LONGEST_CARDINAL = 36  # digits; longer ones are read out one by one
_GROUPS = ("", "thousand", "million", "billion", "trillion")
_LONGEST_IN_PAIRS = 6
_INDIAN = range(10**5, 10**10)

remembered = lru_cache(maxsize=1 << 13)


@remembered
def _words(number: int, to: str = "cardinal", lang: str = "en") -> tuple[str, ...]:
    if to == "cardinal" and number in _ONE_WORD:  # the library takes a tenth of a second to load
        return (_ONE_WORD[number],)
    from num2words import num2words

    words = re.findall("[a-z]+", num2words(number, to=to, lang=lang))
    return tuple(word for word in words if word != "and")


def _is_scale(word: str) -> bool:
    return word.removesuffix("th").endswith(("hundred", "illion", *SCALES))


def _with_ands(words: tuple[str, ...]) -> Way:
    parts: list[str | Wording] = []
    for before, word in zip(("", *words), words, strict=False):
        if _is_scale(before) and not _is_scale(word):
            parts.append(_AND)
        parts.append(Wording((word, _PLURAL)) if word in ("lakh", "crore") else word)
    if len(words) > 1 and words[0] == "one":
        parts[0] = _ONE
    return tuple(parts)


@remembered
def in_words(number: int) -> Wording:
    return Wording(_with_ands(_words(number))) if number else Wording(ZERO, "nil")


@remembered
def counted(number: int) -> Wording:
    """A plain count, in words or as a numeral."""
    return Wording(in_words(number), fenced(str(number)))


@remembered
def digit_by_digit(digits: str) -> Wording:
    runs = []
    for digit, run in groupby(digits):
        name, length = in_words(int(digit)), len(list(run))
        ways: list[Way] = [(name,) * length]
        for count, word in ((2, "double"), (3, "triple")):
            if length >= count:
                ways.append((word, *(name,) * (length - count + 1)))
        if length == 4:
            ways.append(("double", name) * 2)
        runs.append(Wording(*ways) if length > 1 else name)
    return Wording(tuple(runs))


@remembered
def pair(digits: str) -> Wording:
    """Two digits as the end of a year or a time: oh five, forty two."""
    return digit_by_digit(digits) if digits[0] == "0" else in_words(int(digits))


def _in_pairs(digits: str) -> Way:
    head = 2 - len(digits) % 2
    rest = [pair(digits[at : at + 2]) for at in range(head, len(digits), 2)]
    if digits.endswith("00"):
        rest[-1] = Wording(rest[-1], "hundred")
    return (pair(digits[:head]), *rest)


def _in_hundreds(number: int) -> Way:
    hundreds, rest = divmod(number, 100)
    return (counted(hundreds), "hundred", *((_AND, in_words(rest)) if rest else ()))


def _in_scales(digits: str) -> list[Way]:
    """1500000 as 1.5 million, where that takes no more than three decimals."""
    ways: list[Way] = []
    for word, zeros in SCALES.items():
        whole, fraction = digits[:-zeros], digits[-zeros:].rstrip("0")
        if zeros <= len(digits) <= zeros + 4 and len(fraction) < min(zeros, 4):
            ways.append((decimal(whole, fraction) if fraction else integer(whole), word))
            if (whole, fraction) == ("", "5"):
                ways.append((maybe("a"), "half a", word))
    return ways


def _in_groups(number: int) -> list[Way]:
    """1200000 as 1 million 200 thousand."""
    groups = f"{number:,}".split(",")[::-1]
    named = [
        fenced(str(int(group))) + name
        for group, name in zip(groups, _GROUPS, strict=False)
        if int(group)
    ]
    return ["".join(reversed(named))] if len(groups) <= len(_GROUPS) else []


@remembered
def integer(digits: str) -> Wording:
    ways: list[Way] = [fenced(digits)]
    if len(digits) > 1:
        ways.append(digit_by_digit(digits))
    if 2 < len(digits) <= _LONGEST_IN_PAIRS:
        ways.append(_in_pairs(digits))
    if len(digits) <= 2:
        ways.append(counted(int(digits)))
    elif digits[0] != "0" and len(digits) <= _LONGEST_CARDINAL:
        number = int(digits)
        ways += [in_words(number), *_in_scales(digits)]
        if number % 100:  # a recogniser can write "two thousand and nineteen" as 2000 and 19
            ways.append((fenced(digits[:-2] + "00"), _AND, counted(number % 100)))
        if len(digits) <= 4:
            ways.append(_in_hundreds(number))
        else:
            ways.append(fenced(f"{number:,}").replace(",", ""))  # 10 000
            ways += _in_groups(number)
        if number in _INDIAN:
            ways.append(_with_ands(_words(number, lang="en_IN")))
    return Wording(*ways)


@remembered
def decimal(whole: str, fraction: str) -> Wording:
    below_one = not whole.strip("0")
    before = maybe(integer("0")) if below_one else integer(whole)
    after = integer(fraction) if fraction[0] != "0" and len(fraction) <= 3 else None
    ways: list[Way] = [
        (before, _POINT, Wording(digit_by_digit(fraction), after or fenced(fraction))),
        (maybe(fenced("0")) if below_one else fenced(whole), fenced(f".{fraction}")),
    ]
    if part := _FRACTIONS.get(fraction):
        ways.append(one_of(part) if below_one else (before, "and", one_of(part)))
        if below_one and fraction != "5":
            ways.append((one_of(part), _OF_ONE))
    if len(fraction) <= len(_PLACES) and int(fraction):
        parts = (in_words(int(fraction)), _PLACES[len(fraction) - 1], _PLURAL, maybe(_OF_ONE))
        ways.append(parts if below_one else (before, "and", *parts))
    if below_one and fraction == "5":
        ways.append(("half", one_of("a|an|")))
    return Wording(*ways)


def number(numeral: str) -> Wording:
    """A numeral with or without a decimal point."""
    whole, point, fraction = numeral.partition(".")
    return decimal(whole, fraction) if point else integer(whole)


def amount(numeral: str) -> Wording:
    """A sum or a share, whose last zeros need not be said. Elsewhere 1.10 is not 1.1."""
    if "." not in numeral or not numeral.endswith("0"):
        return number(numeral)
    return Wording(number(numeral), number(numeral.rstrip("0").removesuffix(".") or "0"))


@remembered
def ordinal(value: int) -> Wording:
    if value >= 10**_LONGEST_CARDINAL:
        return Wording()
    words = _words(value, to="ordinal")
    return Wording(_with_ands(words), (fenced(str(value)), words[-1][-2:]))


def plural(digits: str) -> Wording:
    """A decade, a century or several of a number: the 1980s, the 1900s, two 6s."""
    ways: list[Way] = [(integer(digits), one_of("s|'s|es"))]
    if digits.endswith("0") and digits[-2:-1] > "1":
        tens = _words(int(digits[-2:]))[0].removesuffix("y") + "ies"
        ways.append((integer(digits[:-2]), tens) if digits[:-2] else tens)
    return Wording(*ways)


def fraction(top: str, bottom: str) -> Wording:
    parts = Wording((ordinal(int(bottom)), _PLURAL), *_PARTS.get(bottom, ()))
    ways: list[Way] = [
        (Wording(in_words(int(top)), *(("a", "an") if top == "1" else ())), parts),
        (integer(top), one_of("over|out of|of|divided by|by"), integer(bottom)),
    ]
    if (top, bottom) == ("1", "2"):
        ways.append(("half", one_of("a|an|")))
    return Wording(*ways)
