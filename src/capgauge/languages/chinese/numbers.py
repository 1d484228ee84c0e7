"""The ways to say a whole number or a decimal. Each includes the numeral itself."""

from functools import lru_cache

from capgauge.languages.wordings import Way, Wording, fenced, maybe, one_of

# The second of each is the form used on cheques.
_DIGITS = list(map(Wording, "零一二三四五六七八九", "零壹贰叁肆伍陆柒捌玖"))
_READ_OUT = {
    "0": Wording("零", "洞", "o"),
    "1": Wording(_DIGITS[1], "幺", "么"),
    "7": Wording(_DIGITS[7], "拐"),
}
_TWO = Wording(_DIGITS[2], "两")
_TEN = Wording("十", "拾")
_PLACES = (
    (12, one_of("兆|万亿")), (8, Wording("亿")), (4, Wording("万")), (3, Wording("千", "仟")),
    (2, Wording("百", "佰")),
)  # fmt: skip
_SCORES = {2: "廿", 3: "卅"}
_LONGEST_CARDINAL = 20  # digits; longer ones are read out one by one

remembered = lru_cache(maxsize=1 << 13)


@remembered
def cardinal(number: int, last: bool = True) -> Wording:
    """`last` unless a scale word follows: 110 can be cut to 一百一, but not in 110万."""
    if number < 10:
        return _TWO if number == 2 else _DIGITS[number]
    if number < 100:
        tens, ones = divmod(number, 10)
        head = Wording(
            (maybe(_DIGITS[1]) if tens == 1 else _DIGITS[tens], _TEN), *_SCORES.get(tens, "")
        )
        return Wording((head, _DIGITS[ones])) if ones else head
    zeros, name = next(place for place in _PLACES if number >= 10 ** place[0])
    count, rest = divmod(number, 10**zeros)
    head = Wording((cardinal(count, False), name))
    if not rest:
        return head
    tail = cardinal(rest, last) if rest != 2 else _DIGITS[2]
    next_place = 10 ** (zeros - 1)
    ways: list[Way] = [(head, "零", tail)]
    # Without its 零, 一百零一 would be 110.
    if rest >= 10:
        ways.append((head, tail))
    if last and rest % next_place == 0 and count % 10:
        ways.append((head, _DIGITS[rest // next_place]))
    return Wording(*ways)


@remembered
def digit_by_digit(digits: str) -> Wording:
    return Wording(tuple(_READ_OUT.get(digit) or _DIGITS[int(digit)] for digit in digits))


@remembered
def amount(digits: str) -> Wording:
    """As a quantity, where digit by digit would mean something else."""
    ways: list[Way] = [fenced(digits)]
    if len(digits) <= 2 or (digits[0] != "0" and len(digits) <= _LONGEST_CARDINAL):
        ways += [cardinal(int(digits)), fenced(str(int(digits))), *_in_scales(digits)]
    if digits in ("100", "1000", "10000"):
        ways.append("百千万"[len(digits) - 3])
    return Wording(*ways)


def _in_scales(digits: str) -> list[Way]:
    """35000 as 3.5万 or 3万5000."""
    ways: list[Way] = []
    for zeros, name in _PLACES:
        whole, rest = digits[:-zeros], digits[-zeros:]
        fraction = rest.rstrip("0")
        if not 0 < len(whole) <= (4 if zeros >= 4 else 1):
            continue
        head = Wording(cardinal(int(whole), False), fenced(whole), *_in_scales(whole))
        if not fraction:
            ways.append((head, name))
        elif zeros >= 4:
            ways.append((decimal(whole, fraction), name))
            if rest[0] != "0" or int(rest) >= 10:
                ways.append((head, name, maybe("零"), amount(rest.lstrip("0"))))
            if len(fraction) == 1:
                ways.append((head, name, fenced(fraction)))
    return ways


@remembered
def integer(digits: str) -> Wording:
    return Wording(amount(digits), digit_by_digit(digits))


@remembered
def decimal(whole: str, fraction: str) -> Wording:
    before = Wording(amount(whole) if whole else maybe("零", fenced("0")))
    if len(whole) > 2:
        before = Wording(before, digit_by_digit(whole))
    after = Wording(("点", digit_by_digit(fraction)), (one_of("点|."), fenced(fraction)))
    return Wording((before, after))


def number(numeral: str) -> Wording:
    whole, point, fraction = numeral.partition(".")
    return decimal(whole, fraction) if point else integer(whole)
