"""Finding what is written in figures and signs, with the ways to say it: 50%, 3:30, ¥5, 3/4."""

import re
from collections.abc import Callable, Iterator

from capgauge.languages.chinese.numbers import amount, digit_by_digit, integer, number, remembered
from capgauge.languages.chinese.units import CURRENCIES, UNITS, longest_first
from capgauge.languages.wordings import Way, Wording, fenced, maybe, one_of, table
from capgauge.languages.working import PAUSE

_NUMERAL = r"(?:\d{1,40}(?:\.\d{1,40})?|\.\d{1,40})"
_START = r"(?<![\d.])"
_END = r"(?!\d)"
_UNIT = rf"(?:{longest_first(UNITS)})(?![a-z\d²³])"
_SIGNS = table(
    """+ = 加|加上|正; - = 减|减去|负|零下|到|至|杠|比|负的; ~ = 到|至; × * = 乘|乘以; ÷ = 除以
    / = 除以|杠|斜杠|每; = = 等于; ≠ = 不等于; < = 小于|低于|少于; > = 大于|高于|超过
    ≤ = 小于等于|小于或等于; ≥ = 大于等于|大于或等于; ± = 正负
    : = 比; . = 点; √ = 根号; ∞ = 无穷|无穷大; & = 和|与
    @ = at|艾特; # = 井号|井; ² = 的平方|平方; ³ = 的立方|立方"""
)
_SHARES = {"%": "百分之", "‰": "千分之"}
_UNTIL = one_of("到|至|-|~")
_NEIGHBOURS = frozenset("12 23 34 45 56 67 78 89 35".split())
_AFTER_SPELLED_DIGITS = frozenset("号级届班路期室楼式后")
_YEARS = frozenset({"12", "23", "89"})  # 八九年 is as often 1989
_SKIPPED_PLACE = "万亿兆点时分块元年"  # 1万50 is 一万零五十, and 3点5分 is 三点零五分


def is_rough_count(digits: str, after: str) -> bool:
    """Whether these, said one by one before `after`, would be two counts: 三四个 is 3 or 4."""
    is_a_year = after == "年" and digits in _YEARS
    return digits in _NEIGHBOURS and after not in _AFTER_SPELLED_DIGITS and not is_a_year


def _quantity(numeral: str) -> Wording:
    """A count of 34 is never read digit by digit, though a room's number is."""
    return amount(numeral) if numeral in _NEIGHBOURS else number(numeral)


def _numeral(before: str, numeral: str, after: str) -> Way:
    is_count = after in ("%", "‰", "°") or after.isalpha() or before in ("之", *CURRENCIES)
    said = amount(numeral) if is_count and is_rough_count(numeral, after) else number(numeral)
    if before and before in _SKIPPED_PLACE and (len(numeral) > 1 or after in ("分", "秒", "个")):
        return (maybe("零"), said)
    return said


def _scaled(numeral: str, scale: str) -> Wording:
    """3.5万 as 三万五千."""
    whole, _, fraction = numeral.partition(".")
    zeros = {"": 0, "千": 3, "万": 4, "亿": 8, "万亿": 12}[scale]
    ways: list[Way] = [(_quantity(numeral), scale)]
    if scale and len(fraction) <= zeros:
        ways.append(amount(str(int(whole + fraction.ljust(zeros, "0")))))
    return Wording(*ways)


def _share(low: str, high: str, sign: str) -> Way:
    share = _SHARES[sign]
    last = Wording(number(high), "百") if high == "100" else _quantity(high)
    if not low:
        return (share, last)
    return Wording(
        (share, _quantity(low), _UNTIL, maybe(share), last),
        (fenced(low), maybe(sign), _UNTIL, fenced(high), sign),
    )


def _fraction(top: str, bottom: str) -> Way:
    return (amount(bottom), "分之", amount(top))


def _clock(hours: str, minutes: str, seconds: str, half_of_day: str) -> Way:
    hour = (amount(hours) if hours[0] != "0" else integer(hours), one_of("点|时|小时"))
    minute = Wording((maybe("零") if minutes[0] == "0" else "", amount(minutes)))
    if seconds:
        second = (maybe("零") if seconds[0] == "0" else "", amount(seconds), "秒")
        rest = Wording((minute, "分", *second), *([(minute, "分")] if seconds == "00" else []))
    else:
        named: dict[str, Way] = {"00": one_of("|整|钟"), "15": "一刻", "30": "半", "45": "三刻"}
        # With neither 零 nor 分, 三点五 is a decimal.
        bare = ("零", amount(minutes)) if minutes[0] == "0" else amount(minutes)
        rest = Wording((minute, "分"), bare, *([named[minutes]] if minutes in named else []))
    said = Wording((*hour, rest), fenced(f"{int(hours)}:{minutes}:{seconds}".rstrip(":")))
    if not half_of_day:
        return said
    return (one_of("上午|早上|凌晨" if half_of_day == "am" else "下午|晚上|中午"), said)


def _month_and_day(month: str, day: str) -> Way:
    return (amount(month), "月", amount(day), one_of("日|号|")) if day else (amount(month), "月")


def _date(year: str, _: str, month: str, day: str) -> Way:
    return (integer(year), "年", Wording(_month_and_day(month, day)))


def _date_from_the_month(month: str, _: str, day: str, year: str) -> Way:
    return _date(year, "", month, day)


def _telephone(written: str) -> Way:
    digits = written.replace("-", "")
    return Wording(digit_by_digit(digits), fenced(digits))


def _dotted(written: str) -> Way:
    """An address or a version: 192.168.0.1."""
    return tuple(part for field in written.split(".") for part in ("点", integer(field)))[1:]


def _money(symbol: str, numeral: str, scale: str) -> Way:
    name = Wording(*CURRENCIES[symbol])
    said = _scaled(numeral, scale)
    ways: list[Way] = [
        (said, name),
        (Wording(*(n for n in CURRENCIES[symbol] if n.endswith("币"))), said, maybe("元")),
    ]
    if not scale:
        ways.append(_small_change(numeral, name))
    return Wording(*ways)


def _small_change(numeral: str, name: Wording) -> Wording:
    """12.50 as 十二块五."""
    whole, _, fraction = numeral.partition(".")
    digits = fraction.rstrip("0").ljust(2, "0")
    if len(digits) > 2:
        return Wording()
    tenths, cents = digits[0], digits[1]
    parts: list[str | Wording] = [amount(whole), name] if whole.strip("0") else []
    if tenths != "0":
        parts += [amount(tenths), one_of("角|毛|" if parts and cents == "0" else "角|毛")]
    if cents != "0":
        skipped = "零" if parts and tenths == "0" else ""
        parts += [skipped, amount(cents), maybe("分") if parts else "分"]
    return Wording(tuple(parts))


def _price(numeral: str) -> Way:
    return _small_change(numeral, one_of("元|块"))


def _measure(numeral: str, name: str) -> Way:
    """The unit can stand for the point: 1.75米 is 一米七五, and 2.5小时 is 两个半小时."""
    whole, _, fraction = numeral.partition(".")
    said = amount(whole)
    rest = digit_by_digit(fraction) if fraction[0] == "0" else integer(fraction)
    ways: list[Way] = [(said, name, rest)] if name in ("米", "度") else []
    if fraction == "5":
        ways += [(said, name, "半"), (said, "个半", name.removeprefix("个"))]
    return Wording(*ways)


def _mixed_fraction(whole: str, top: str, bottom: str) -> Way:
    return (amount(whole), "又", Wording(_fraction(top, bottom)))


def _power(base: str, exponent: str) -> Way:
    return (number(base), "的", amount(exponent), one_of("次方|次幂"))


def _unit(symbol: str) -> Wording:
    return Wording(*UNITS[symbol])


def _temperature(sign: str, numeral: str, scale: str) -> Way:
    return (
        "摄氏" if scale == "c" else "华氏",
        one_of("零下|负") if sign else "",
        _quantity(numeral),
        "度",
    )


def _rate(numeral: str, top: str, bottom: str) -> Way:
    per = Wording(("每", _unit(bottom) if bottom in UNITS else bottom))
    measure = (_quantity(numeral), Wording(_unit(top) if top in UNITS else top))
    return Wording((per, *measure), (*measure, per))


_MEASURED = f"{_UNIT}|元|块|米|公里|次|转"
_MEASURED_BY = f"{_UNIT}|小时|分钟|公斤|平方米|[秒天月年人斤个]"
_KINDS: list[tuple[re.Pattern[str], Callable[..., Way]]] = [
    (re.compile(pattern), say)
    for pattern, say in (
        (rf"(?:(?<=(.))|){_START}({_NUMERAL}){_END}(?=(.?))", _numeral),
        (rf"{_START}(\d{{1,4}}(?:\.\d{{1,4}}){{2,5}}){_END}", _dotted),
        (rf"{_START}({_NUMERAL}) ?(万亿|[千万亿])", _scaled),
        (rf"{_START}(?:({_NUMERAL})[%‰]?[-~])?({_NUMERAL})([%‰])", _share),
        (rf"{_START}()({_NUMERAL})([%‰])", _share),
        (rf"{_START}(\d{{1,9}})/(\d{{1,9}}){_END}", _fraction),
        (rf"{_START}([012]?\d):([0-5]\d)(?::([0-5]\d))?{_END}()", _clock),
        (rf"{_START}([01]?\d):([0-5]\d)(?::([0-5]\d))? ?([ap]m)(?![a-z])", _clock),
        (rf"{_START}(\d{{4}})([-/.])([01]?\d)(?:\2([0-3]?\d))?{_END}", _date),
        (rf"{_START}([01]?\d)([-/.])([0-3]?\d)\2(\d{{4}}){_END}", _date_from_the_month),
        (rf"{_START}([01]?\d)[-/]([0-3]?\d){_END}", _month_and_day),
        (rf"{_START}((?:\d{{2,4}}-){{2,3}}\d{{4,8}}|0\d{{2,3}}-\d{{7,8}}){_END}", _telephone),
        (rf"(?<![a-z])({longest_first(CURRENCIES)}) ?({_NUMERAL})(万亿|[千万亿]|)", _money),
        (rf"{_START}(\d{{1,12}}\.\d\d?)[元块]", _price),
        (rf"{_START}(\d{{1,4}}\.\d\d?)(个?小时|个月|[米度年天岁斤倍])", _measure),
        (rf"{_START}(\d{{1,9}}) (\d{{1,3}})/(\d{{1,3}}){_END}", _mixed_fraction),
        (rf"{_START}({_NUMERAL})\^(\d{{1,3}}){_END}", _power),
        (rf"(?:(?<=[\d万亿十百千一二两三四五六七八九每])|(?<=\d )|(?<=/))({_UNIT})", _unit),
        (rf"(-?){_START}({_NUMERAL}) ?°([cf])", _temperature),
        (rf"{_START}({_NUMERAL}) ?({_MEASURED})[/{PAUSE}]({_MEASURED_BY})", _rate),
        (f"({longest_first(_SIGNS)})", _SIGNS.__getitem__),
    )
]  # fmt: skip


@remembered
def _wording(say: Callable[..., Way], *parts: str) -> Wording:
    return Wording(say(*parts))


def figures(text: str) -> Iterator[tuple[int, int, Wording]]:
    """Where each figure in a working text starts and ends, and how it is said."""
    for pattern, say in _KINDS:
        for found in pattern.finditer(text):
            start, end = found.span()
            yield start, end, (said := _wording(say, *found.groups("")))
            if text.startswith(("、", "・"), end):  # which is not said: 3、4个 is 三四个
                yield start, end + 1, said
