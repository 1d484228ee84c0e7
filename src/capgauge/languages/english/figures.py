"""The ways to say a token that holds figures or signs: $4.69, 3:30pm, 5-10%, 1980s, R&D."""

import re
from itertools import chain

from capgauge.languages.english import calendar, numbers
from capgauge.languages.english.numbers import counted, integer, number, remembered
from capgauge.languages.english.spelling import one_spelling
from capgauge.languages.english.units import CURRENCIES, SCALE_SYMBOLS, is_unit, unit, with_plural
from capgauge.languages.english.vocabulary import SCALES
from capgauge.languages.wordings import Way, Wording, fenced, maybe, one_of, table
from capgauge.languages.working import SIGNS

_SIGNS = table(
    """- = minus|negative|dash|hyphen|-; + = plus|positive|and|+; ± = plus or minus|plus minus|±
    & = and|n|ampersand|&; @ = at|@; # = number|hash|hashtag|pound|sharp|#
    = = equals|equal|equal to|equals to|is equal to|is|=; ≠ = not equal to|is not equal to|≠
    < = less than|is less than|fewer than|under|below|<
    > = greater than|more than|is greater than|over|above|>
    ≤ = less than or equal to|is less than or equal to|at most|≤
    ≥ = greater than or equal to|is greater than or equal to|at least|≥
    × * = times|by|multiplied by|x|×|*; * = star; ÷ = divided by|over|÷; ∞ = infinity|∞
    ^ = to the power of|to the|^; √ = root|square root of|the square root of|√
    ~ = about|around|approximately|roughly|~; ² = squared|²; ³ = cubed|³
    . = dot|point|.; , = comma|,|; : = to|by|colon|:; / = slash|/|; ' = '|
    ▲ △ ↑ = up; ▼ ▽ ↓ = down"""
)
_BETWEEN = one_of("to|through|thru|till|until|and|dash|hyphen|minus|-|~|")
_COMPASS = {point[0]: point for point in ("north", "south", "east", "west")}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_LONGEST = 80  # characters; nobody reads out more as one thing

_NUMERAL = r"(?:\d+(?:\.\d+)?|\.\d+)"
_CURRENCY = "|".join(map(re.escape, CURRENCIES))
_MONEY = re.compile(
    rf"(?P<sign>[-+~]?)(?P<currency>{_CURRENCY}) ?(?P<minus>-?)(?P<numeral>{_NUMERAL})"
    rf"(?:[-~](?P=currency)?(?P<upper>{_NUMERAL}))? ?(?P<scale>[a-z]*)"
)
_RANGE = re.compile(r"(.*?[\d%°])[-~](\D?\.?\d.*)")
_CLOCK = re.compile(r"(\d\d?)([:.])(\d\d)(?::(\d\d))?(?: ?([a-z]+))?")
_FRACTION = re.compile(r"(\d{1,9})/(\d{1,9})(?:st|nd|rd|ths?|(\D*))")
_MEASURE = re.compile(rf"(-?)({_NUMERAL})([kcdm]?m[23]|ft[23]|\D+)?")
_POWER = re.compile(r"(.*\d)\^(\d{1,3})")
_BEARING = re.compile(r"(.*\d°)([nsew])")
_DURATION = re.compile(r"(?=.*\d\D+\d)(?:(\d{1,3})hr?)?(?:(\d{1,3})m(?:in)?)?(?:(\d\d?)s(?:ec)?)?")
_TELEPHONE = re.compile(r"(?:\+?\d{1,3}-)?(?:\d{3}-\d{3}|\d{3}(?=-(?!\d{3}0)))-\d{4}")
_RUNS = re.compile(rf"(?<![\d.]){_NUMERAL}(?!\.?\d)|\d+|[^\W\d²³]+|.")


@remembered
def figure(written: str, currency_follows: bool = False) -> Wording:
    """`currency_follows` where a currency sign is said later: $5 to $10, $5 million dollars."""
    if len(written) > _LONGEST:
        return Wording()
    if written[:1] in tuple(SIGNS) and written[1:]:
        return Wording((_SIGNS[written[0]], figure(written[1:], currency_follows)))
    if money := _MONEY.fullmatch(written):
        return _money(money, currency_follows)
    ways: list[Way] = []
    if measure := _MEASURE.fullmatch(written):
        ways.append(_measure(*measure.groups("")))
    elif ends := _RANGE.fullmatch(written):
        ways.append(_range(*ends.groups()))
    if not measure or measure[3]:
        ways.append(tuple(map(_run, _RUNS.findall(written))))
    if clock := _CLOCK.fullmatch(written):
        ways.append(_clock(*clock.groups("")))
    if fraction := _FRACTION.fullmatch(written):
        top, bottom, rest = fraction.groups("")
        ways.append((numbers.fraction(top, bottom), _run(rest)))
    if power := _POWER.fullmatch(written):
        exponent = (numbers.ordinal(int(power[2])), maybe("power"))
        ways.append((figure(power[1]), "to the", *exponent))
    if bearing := _BEARING.fullmatch(written):
        ways.append((figure(bearing[1]), _COMPASS[bearing[2]]))
    if length := _DURATION.fullmatch(written):
        ways.append(_duration(*length.groups("")))
    if _TELEPHONE.fullmatch(written):
        ways.append(fenced(written.replace("-", "")))
    return Wording(*ways, calendar.date(written))


def _run(run: str) -> Wording:
    if run[-1:].isdecimal():
        return number(run)
    if run in _SIGNS:
        return _SIGNS[run]
    if run == "x":
        return _SIGNS["×"]
    return unit(run) if is_unit(run) and not run.isalpha() else Wording(one_spelling(run))


def _measure(minus: str, numeral: str, suffix: str) -> Way:
    amount = numbers.amount(numeral) if suffix == "%" else number(numeral)
    named = unit(suffix) if is_unit(suffix) else one_spelling(suffix)
    ways: list[Way] = [(amount, Wording(fenced(suffix), named))]
    if numeral == "1" and is_unit(suffix):
        ways.append((one_of("a|an"), unit(suffix)))
    if numeral.isdecimal() and suffix in _ORDINAL_ENDINGS:
        ways.append(numbers.ordinal(int(numeral)))
    if numeral.isdecimal() and suffix in ("s", "'s"):
        ways.append(numbers.plural(numeral))
    if suffix in ("am", "pm") and numeral.isdecimal():
        ways.append((calendar.time_of_day(numeral, "00"), suffix))
    if suffix in SCALE_SYMBOLS and suffix != "mm":
        ways.append(scaled(numeral, SCALE_SYMBOLS[suffix]))
    return (_SIGNS["-"] if minus else "", Wording(*ways))


@remembered
def scaled(numeral: str, scale: str) -> Wording:
    """1.5 million, which is also 1,500,000."""
    whole, _, fraction = numeral.partition(".")
    ways: list[Way] = [(numbers.amount(numeral), scale)]
    if len(fraction) <= SCALES[scale]:
        ways.append(integer(str(int(whole + fraction.ljust(SCALES[scale], "0")))))
    return Wording(*ways)


def _range(low: str, high: str) -> Way:
    """The sign at both ends may be said once or twice: 5-10%, 5%-10%."""
    sign = high[-1] if high[-1] in "%°" else ""
    bare = low.removesuffix(sign)
    return (Wording(figure(bare), figure(bare + sign)), _BETWEEN, figure(high))


def _clock(hours: str, mark: str, minutes: str, seconds: str, suffix: str) -> Way:
    if seconds:
        plainly = (counted(int(hours)), numbers.pair(minutes), numbers.pair(seconds))
        return (Wording(calendar.duration(hours, minutes, seconds), plainly), suffix)
    if mark == "." and not suffix.startswith(("am", "pm")):
        return Wording()
    return (calendar.time_of_day(hours, minutes), suffix)


def _duration(hours: str, minutes: str, seconds: str) -> Way:
    """2h30m."""
    parts = zip((hours, minutes, seconds), ("hr", "min", "sec"), strict=True)
    said = [(maybe("and"), counted(int(count)), unit(name)) for count, name in parts if count]
    return tuple(chain(*said))[1:]


def _money(found: re.Match[str], currency_follows: bool) -> Wording:
    symbol, numeral, upper, suffix = found.group("currency", "numeral", "upper", "scale")
    names, hundredths = CURRENCIES[symbol]
    name = Wording(with_plural(names), *_symbols(symbol))
    scale = SCALE_SYMBOLS.get(suffix, suffix)
    last = upper or numeral
    if scale in SCALES:
        amount = Wording(scaled(last, scale), (number(last), suffix))
    else:
        amount = numbers.amount(last)
    if upper:
        amount = Wording((number(numeral), maybe(name), _BETWEEN, maybe(symbol), amount))
    ways: list[Way] = [(amount, name), (Wording(*_symbols(symbol)), amount)]
    if currency_follows:
        ways.append(amount)
    if not upper and scale not in SCALES:
        ways += _small_change(symbol, numeral, name, Wording(with_plural(hundredths), "¢"))
    sign = found["sign"] or found["minus"]
    return Wording(
        (_SIGNS[sign] if sign else "", Wording(*ways), "" if scale in SCALES else suffix)
    )


def _symbols(symbol: str) -> list[str]:
    """The signs and codes that can stand for the same currency as `symbol`."""
    own = set(CURRENCIES[symbol][0].split("|"))
    return [other for other, (names, _) in CURRENCIES.items() if own <= set(names.split("|"))]


def _small_change(symbol: str, numeral: str, name: Wording, hundredths: Wording) -> list[Way]:
    whole, _, fraction = numeral.partition(".")
    fraction = fraction.rstrip("0")
    units = Wording(integer(whole or "0"), *(["a"] if whole == "1" else []))
    if not fraction:
        return [(units, name)]
    digits = fraction.ljust(2, "0")
    cents = number(f"{int(digits[:2])}.{digits[2:]}".rstrip("."))
    ways: list[Way] = [
        (units, name, maybe("and"), cents, maybe(hundredths)),
        (symbol, fenced(whole), maybe("and"), cents, hundredths),
    ]
    if not whole.strip("0"):
        ways.append((Wording(cents, *(["a"] if digits == "01" else [])), hundredths))
    elif len(digits) == 2:
        ways.append((integer(whole), maybe(name), numbers.pair(digits)))
    return ways
