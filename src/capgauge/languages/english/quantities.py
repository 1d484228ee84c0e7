"""Reading the value and the unit of numbers in running text, to tell whether one has changed."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from capgauge.languages.english.partings import parts
from capgauge.languages.english.units import SCALE_SYMBOLS, unit_meanings
from capgauge.languages.english.vocabulary import CARDINALS, ORDINALS
from capgauge.languages.working import SIGNS, Working

_WORDS = CARDINALS | ORDINALS | {"nought": 0, "dozen": 12}
_SIGNS = {"minus": "-", "negative": "-", **{sign: sign for sign in SIGNS}}
_LINKS = frozenset({"point", "oh", "o", "and", "a", "half", *_SIGNS})
_FIGURE = re.compile(r"(?P<before>\D*?)(?P<value>[-+]?\.?\d(?:.*\d)?)(?P<after>\D*)")
_PLAIN_NUMERAL = re.compile(r"\d{1,20}(?:\.\d{1,20})?")
_LONGEST = 40  # words in one number


@lru_cache(maxsize=1 << 17)
def is_numeric(token: str) -> bool:
    return token in _WORDS or any(map(str.isdecimal, token))


def whole_numbers(text: Working, start: int, end: int) -> Sequence[str]:
    """Tokens `start` to `end`, with the rest of any number that they touch, and its unit.

    A comma stands between two numbers that might otherwise be taken for one.
    """
    tokens = text.tokens
    first, last = max(0, start - _LONGEST), min(len(tokens), end + _LONGEST)
    if start > 1 and unit_meanings(tokens[start - 1]) and is_numeric(tokens[start - 2]):
        start -= 1
    while start > first and (is_numeric(tokens[start - 1]) or tokens[start - 1] in _LINKS):
        start -= 1
    while end < last and (is_numeric(tokens[end]) or tokens[end] in _LINKS):
        end += 1
    for _ in range(2):  # degrees Celsius
        if end < last and unit_meanings(tokens[end]):
            end += 1
    words: list[str] = []
    for at in range(start, end):
        could_continue = words and (tokens[at] in _WORDS or tokens[at] in _LINKS)
        words += [",", tokens[at]] if could_continue and parts(text, at) else [tokens[at]]
    return words


def units(tokens: Sequence[str]) -> list[frozenset[str]]:
    """What each unit that goes with a number in `tokens` can mean."""
    found = []
    counted = False
    for token in tokens:
        if figure := _FIGURE.fullmatch(token):
            found += [
                unit_meanings(figure["before"].strip("-+" + SIGNS)),
                unit_meanings(figure["after"]),
            ]
        elif counted and (meanings := unit_meanings(token)):
            found.append(meanings)
            continue
        counted = is_numeric(token) or token == "half"
    return [meanings for meanings in found if meanings]


def values(tokens: Sequence[str]) -> list[str]:
    """The numbers in `tokens`, in figures: "twenty twenty" and "two thousand twenty" are 2020."""
    found = []
    run: list[str] = []
    for token in [*_with_scales_apart(tokens), ""]:
        if token in _WORDS or (run and token in _LINKS and token not in _SIGNS):
            run.append(token)
            continue
        if run:
            found.append(_value(run))
        run = [token] if _PLAIN_NUMERAL.fullmatch(token) or token in ("point", "half") else []
        if not run and (token in _SIGNS or is_numeric(token)):
            found.append(_SIGNS.get(token, token))
    return [
        value
        for value, after in zip(found, [*found[1:], ""], strict=False)
        if value and (value != "-" or after)
    ]


def _with_scales_apart(tokens: Sequence[str]) -> Iterator[str]:
    """Figures without their units: -$5m gives minus, 5 and million."""
    for token in tokens:
        if not (figure := _FIGURE.fullmatch(token)):
            yield token
            continue
        yield from filter(SIGNS.__contains__, figure["before"])
        if "-" in figure["before"] + figure["value"][0]:
            yield "minus"
        yield re.sub(r"^[-+]|:00$", "", re.sub(r"^\.", "0.", figure["value"]))
        if figure["after"] in SCALE_SYMBOLS and (
            figure["before"] or not unit_meanings(figure["after"])
        ):
            yield SCALE_SYMBOLS[figure["after"]]


def _value(words: Sequence[str]) -> str:
    tally = _Tally()
    for word in words:
        tally.take(word)
    return tally.figures()


class _Tally:
    """Adds up number words. One that cannot add to the number so far is written after it."""

    def __init__(self) -> None:
        self.written = ""
        self.total = self.group = Decimal(0)  # the group is what a scale word would multiply
        self.decimals: str | None = None
        self.room = math.inf  # a word of less than this value adds to the number

    def take(self, word: str) -> None:
        if word == "point":
            self.decimals = ""
        elif word == "half":
            self.decimals, self.room = "5", 0
        elif word[0].isdecimal():
            self.group, self.room = Decimal(word), 0
        elif word in ("oh", "o"):
            self._add(0)
        elif word in _WORDS:
            (self._multiply if _WORDS[word] >= 100 else self._add)(_WORDS[word])

    def figures(self) -> str:
        if self.room == math.inf:
            return ""
        return self.written + _figures(self.total + self._group_in_full())

    def _group_in_full(self) -> Decimal:
        return self.group + Decimal(f"0.{self.decimals or 0}")

    def _multiply(self, scale: int) -> None:
        self.group = (self._group_in_full() or Decimal(1)) * scale
        if scale > 100:
            self.total, self.group = self.total + self.group, Decimal(0)
        self.decimals, self.room = None, scale

    def _add(self, value: int) -> None:
        fits = 0 < value < self.room
        if self.decimals is not None:  # point twenty five
            self.decimals = (self.decimals.removesuffix("0") if fits else self.decimals) + str(
                value
            )
        elif fits or self.room == math.inf:
            self.group += value
        else:
            self.written += _figures(self.total + self.group)
            self.total, self.group = Decimal(0), Decimal(value)
        self.room = 10 if value >= 20 else 0


def _figures(value: Decimal) -> str:
    return f"{value.normalize():f}"
