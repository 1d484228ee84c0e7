"""The ways to say a time of day, a duration or a date."""

import re

from capgauge.languages.english.numbers import ZERO, counted, in_words, integer, ordinal, pair
from capgauge.languages.english.units import with_plural
from capgauge.languages.wordings import Way, Wording, fenced, maybe, one_of

MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip

_AND = maybe("and")
_THE = maybe("the")
_OCLOCK = one_of("o'clock|oclock")
_MINUTES = with_plural("minute|min")
_PAST = one_of("past|after")
_TO = one_of("to|till|before|of")
_QUARTER = one_of("quarter|a quarter")
_DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)(?:\2(\d{1,4}))?")


def time_of_day(hours: str, minutes: str) -> Wording:
    hour, minute = int(hours), int(minutes)
    if hour > 24 or minute > 59:
        return Wording()
    said = Wording(counted(hour), (ZERO, in_words(hour)) if hour < 10 else in_words(hour))
    ways: list[Way] = [
        (maybe(fenced("0")), fenced(f"{hour}:{minutes}")),
        fenced(f"0{hour}:{minutes}"),
    ]
    if not minute:
        ways.append((said, maybe(_OCLOCK, "hundred hours", pair(minutes))))
        if not 10 <= hour <= 12:  # without its zero, three hundred is only a number
            ways.append((pair(f"{hour:02}"), "hundred"))
        ways += {0: ["midnight"], 12: ["noon", "midday", "midnight"], 24: ["midnight"]}.get(
            hour, []
        )
    else:
        ways.append((said, Wording(pair(minutes), fenced(minutes)), maybe(_OCLOCK)))
        ways.append((_minutes(minute, bare=True), _PAST, _on_a_dial(hour)))
        # Nobody says "two to three" for 2:58.
        ways.append(
            (_minutes(60 - minute, bare=minute in range(35, 60, 5)), _TO, _on_a_dial(hour + 1))
        )
    return Wording(*ways, duration(hours, minutes), duration("0", hours, minutes))


def _minutes(count: int, *, bare: bool) -> Wording:
    """`bare` where the word "minutes" may be left out."""
    named = {15: [_QUARTER], 30: [Wording("half")]}.get(count, [])
    return Wording((counted(count), maybe(_MINUTES) if bare else _MINUTES), *named)


def _on_a_dial(hour: int) -> Wording:
    return counted(hour % 12 or 12)


def duration(*fields: str) -> Wording:
    """Hours, minutes and perhaps seconds. Those that are zero need not be said."""
    parts: list[str | Wording] = []
    for field, name in zip(fields, ("hour", "minute", "second"), strict=False):
        part = (_AND if parts else "", counted(int(field)), with_plural(name))
        parts.append(Wording(part) if int(field) else maybe(part))
    return Wording(tuple(parts))


def day_of_month(day: int, *, before_month: bool) -> Wording:
    said = Wording(ordinal(day), counted(day))
    return Wording((_THE, said, maybe("of") if before_month else ""))


def date(numeral: str) -> Wording:
    """A date in figures, in whichever order makes sense of it."""
    found = _DATE.fullmatch(numeral)
    if not found or (found[2] != "/" and not found[4]):
        return Wording()
    first, _, second, third = found.groups()
    if len(first) == 4:
        orders, year = [(second, third or "0")], first
    else:
        orders, year = [(first, second), (second, first)], third
    ways: list[Way] = []
    for month, day in ((int(month), int(day)) for month, day in orders):
        if 1 <= month <= 12 and 1 <= day <= 31:
            name = Wording(MONTHS[month - 1], MONTHS[month - 1][:3])
            ways.append((name, day_of_month(day, before_month=False)))
            ways.append((day_of_month(day, before_month=True), name))
    return Wording((Wording(*ways), integer(year) if year else ""))
