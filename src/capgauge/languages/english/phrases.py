"""What in a run of tokens could be written another way, given the words around it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from capgauge.languages.english import shortenings
from capgauge.languages.english.calendar import MONTHS, day_of_month
from capgauge.languages.english.figures import figure, scaled
from capgauge.languages.english.numbers import counted, ordinal
from capgauge.languages.english.spelling import one_spelling
from capgauge.languages.english.units import CURRENCIES, SCALE_SYMBOLS, is_unit, singular, unit
from capgauge.languages.english.vocabulary import ORDINALS, SCALES, is_number
from capgauge.languages.wordings import Phrase, Wording, fenced, maybe, one_of
from capgauge.languages.working import SIGNS

_MONTHS = frozenset({*MONTHS, *(month[:3] for month in MONTHS), "sept"})
_DAY = re.compile(r"(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?")
_NUMERAL = re.compile(r"\d{1,12}(?:\.\d{1,12})?")
_JOINING = ("to", "and", "or")  # the two ends of a range
_PRICE = re.compile(rf"[-+~{SIGNS}]?(?:{'|'.join(map(re.escape, CURRENCIES))})-?\.?\d")
_CURRENCY_NAMES = frozenset(name for names, _ in CURRENCIES.values() for name in names.split("|"))
_BEFORE_A_UNIT = frozenset({"per", "sq", "square", "cu", "cubic", "fl", "half", "o", "oh"})

_ROMAN = re.compile(r"m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_NUMBERED = frozenset(
    """act article book bowl category chapter class division episode grade level part phase scene
    schedule section series stage tier title type volume war alexander charles edward elizabeth
    francis george henry james louis napoleon paul peter philip richard william""".split()
)


@lru_cache(maxsize=1 << 17)
def piece(token: str) -> str:
    """`token` as wordings and compounds are compared with it."""
    return one_spelling(token) if token.isalpha() else fenced(one_spelling(token))


@lru_cache(maxsize=1 << 17)
def may_be_short(token: str) -> bool:
    """Whether `phrases_at` can find anything at this token, in any company."""
    return (
        not token.isalpha()
        or is_unit(token)
        or token in CURRENCIES
        or token in shortenings.ANYWHERE
        or token in shortenings.BESIDE_A_NUMBER
        or token in shortenings.WEEKDAYS
        or bool(_ROMAN.fullmatch(token))
    )


def phrases_at(tokens: Sequence[str], at: int) -> Iterator[Phrase]:
    token = tokens[at]
    before = tokens[at - 1] if at else ""
    after = tokens[at + 1] if at + 1 < len(tokens) else ""
    if said := _alone(token):
        yield Phrase(at, at + 1, said)
    if token in CURRENCIES and after[-1:].isdecimal():
        yield from _price(tokens, at, at + 2)
    if is_unit(token) and _is_counted(tokens, at):
        yield Phrase(at, at + 1, unit(token))
    if token == "no" and after.isdecimal():
        yield Phrase(at, at + 2, Wording(("#", fenced(after))))
    if token.isalpha():
        yield from (Phrase(at, at + 1, said) for said in _short_word(before, token, after))
    elif "'" in token and token[0].isalpha():
        if not said and (said := shortenings.contraction(token, after)):
            yield Phrase(at, at + 1, said)
        if before and (said := shortenings.contracted_the_other_way(before, token)):
            yield Phrase(at - 1, at + 1, said)
    elif _PRICE.match(token):
        yield from _price(tokens, at, at + 1)
    else:
        yield from _numeral(tokens, at, before, after)


@lru_cache(maxsize=1 << 14)
def _alone(token: str) -> Wording | None:
    if token in shortenings.ANYWHERE or token.isalpha():
        return shortenings.ANYWHERE.get(token)
    if token.replace("'", "").isalpha():
        return shortenings.contraction(token)
    return figure(token)


def _is_measure(token: str) -> bool:
    return is_unit(token) or singular(token).endswith(("meter", "metre", "mile", "gram", "dollar"))


def _is_counted(tokens: Sequence[str], at: int) -> bool:
    """Whether a unit's symbol stands where a unit would: 5 in, a km, the h of 5 km/h."""
    before = tokens[at - 1] if at else ""
    if before in ("a", "an"):
        return len(tokens[at]) > 1 and tokens[at] not in ("in", "bit", "bar")
    if is_number(before) or before in _BEFORE_A_UNIT or before[:1].isdecimal():
        return True
    return at > 1 and is_number(tokens[at - 2]) and _is_measure(before)


def _short_word(before: str, token: str, after: str) -> Iterator[Wording]:
    if token in shortenings.BESIDE_A_NUMBER:
        is_date = token in _MONTHS and (is_number(after) or _is_day(before) or _is_day(after))
        if is_date or after[:1].isdecimal():  # "no one" is not number one
            yield shortenings.BESIDE_A_NUMBER[token]
    if token in shortenings.WEEKDAYS and (after in _MONTHS or _DAY.fullmatch(after)):
        yield shortenings.WEEKDAYS[token]
    if token == "x" and is_number(before):
        yield figure("×")
    is_small = not token.strip("ivx")  # series C is no hundred
    could_be_roman = sum((before in _NUMBERED, len(token) > 1, is_small)) > 1
    if could_be_roman and _ROMAN.fullmatch(token):
        value = _roman_value(token)
        yield Wording(counted(value), (maybe("the"), ordinal(value)))


def _is_day(word: str) -> bool:
    return word in ORDINALS or word in ("the", "of") or bool(_DAY.fullmatch(word))


def _roman_value(numeral: str) -> int:
    values = [_ROMAN_DIGITS[letter] for letter in numeral]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)


def _price(tokens: Sequence[str], start: int, end: int) -> Iterator[Phrase]:
    """A currency sign is said after the scale word, and once for both ends of a range."""
    if end < len(tokens) and (tokens[end] in SCALES or tokens[end] in SCALE_SYMBOLS):
        yield Phrase(start, end, figure(" ".join(tokens[start:end])))
        end += 1
    first, second, *_ = *tokens[end : end + 2], "", ""
    follows = (
        singular(first) in _CURRENCY_NAMES
        or bool(_PRICE.match(first))
        or (first in _JOINING and bool(_PRICE.match(second)))
    )
    yield Phrase(start, end, figure(" ".join(tokens[start:end]), follows))
    if first in _JOINING and second[-1:].isdecimal() and not follows:  # $5 to 10 million
        for last in range(end + 2, min(end + 3, len(tokens)) + 1):
            if last == end + 2 or tokens[last - 1] in SCALES:
                written = f"{' '.join(tokens[start:end])}-{' '.join(tokens[end + 1 : last])}"
                yield Phrase(start, last, figure(written))


def _numeral(tokens: Sequence[str], at: int, before: str, after: str) -> Iterator[Phrase]:
    token = tokens[at]
    if (before in _MONTHS or after in _MONTHS) and (day := _DAY.fullmatch(token)):
        yield Phrase(at, at + 1, day_of_month(int(day[1]), before_month=after in _MONTHS))
    if after in SCALES and _NUMERAL.fullmatch(token):
        yield Phrase(at, at + 2, scaled(token, after))
    elif after in ("am", "pm") and "." in token:
        yield Phrase(at, at + 2, figure(token + after))
    elif token == "1" and (after in ("hundred", "dozen") or _is_measure(after)):
        yield Phrase(at, at + 1, one_of("a|an"))
    if token[-1] == "%" and after in _JOINING and "%" in "".join(tokens[at + 2 : at + 3]):
        yield Phrase(at, at + 1, figure(token[:-1]))  # the sign is said once for both ends
    if "/" in token and before.isdecimal():
        yield Phrase(at, at + 1, Wording(("and", figure(token))))
