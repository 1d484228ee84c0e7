"""Which kinds of meaning a misheard stretch changes."""

import re
from bisect import bisect_left, bisect_right
from itertools import takewhile

from capgauge.languages.japanese.kana import sound_of
from capgauge.languages.japanese.lexicon import Word, readings
from capgauge.languages.japanese.notation import CURRENCIES, MINUS_SIGNS, UNITS
from capgauge.languages.japanese.numerals import NUMBER, value_of
from capgauge.languages.japanese.reading import Reading
from capgauge.languages.passages import Span
from capgauge.languages.working import SIGNS

_NEGATING_PREFIX = re.compile("(?!未来|非常(?![識勤])|不思議|無論)[不無非未](?=(.))")
_PLAIN_VERB = re.compile("(?!です|ます).+[うくぐすつぬぶむる](?<![ろょよ]う)")  # not だろう
_SIGNS_OF_A_NUMBER = {
    **{sign: sign for sign in SIGNS + "半"},
    **dict.fromkeys([*MINUS_SIGNS, "マイナス"], "-"),
}
_COUNTERS_INSIDE_WORDS = "人つ日月歳"  # 二人 and 三日 are numbers, but 一緒 is not
_DIGITS = re.compile("[0-9]+")
_TITLES = frozenset({"さん", "様", "さま", "氏", "君", "くん", "ちゃん"})
_LONGEST_UNIT = 3  # words, as in キロ メートル


class _Stretch:
    """One side of a misheard span."""

    def __init__(self, text: Reading, start: int, end: int) -> None:
        self.text = text
        self.first = bisect_right(text.edges, start) - 1
        self.last = bisect_left(text.edges, end)
        self.words = text.words[self.first : self.last]
        self.with_next = text.tokens[start : end + 1]
        prefixes = _NEGATING_PREFIX.finditer(text.tokens, start, end + 2)
        self.negated = [prefix[1] for prefix in prefixes if prefix.start() < end]

    def negatives(self, other: "_Stretch") -> int:
        """Negative words, and prefixes on what the other side has too: 無料 against 有料."""
        words = sum(map(self._is_negative, range(self.first, self.last)))
        return words + sum(stem in other.with_next for stem in self.negated)

    def numbers(self) -> list[str]:
        found = []
        for index, word in enumerate(self.words, self.first):
            if counted := _counted(word):
                found.append(counted[0])
            elif word.surface in _SIGNS_OF_A_NUMBER and self._is_near_a_number(index):
                found.append(_SIGNS_OF_A_NUMBER[word.surface])
        return found

    def units(self) -> list[str]:
        """The unit of each number that the stretch holds, or holds the unit of."""
        words = self.text.words
        found = []
        for index in range(max(0, self.first - _LONGEST_UNIT), min(self.last + 1, len(words))):
            if not (counted := _counted(words[index])):
                continue
            if index and words[index - 1].surface in CURRENCIES:
                start, unit = index - 1, [words[index - 1].surface]
            else:
                following = takewhile(_is_unit, words[index + 1 : index + 1 + _LONGEST_UNIT])
                start, unit = index, [word.surface for word in following]
            if start < self.last and index + len(unit) + 1 >= self.first:
                found.append(counted[1] + "".join(unit))
        return found

    def names(self) -> list[str]:
        following = self.text.words[self.first + 1 : self.last + 1]
        titled = {index for index, word in enumerate(following) if word.surface in _TITLES}
        return [
            word.sound
            for index, word in enumerate(self.words)
            if word.role == "name" and (word.length > 1 or index in titled)
        ]

    def _is_negative(self, index: int) -> bool:
        word = self.text.words[index]
        if word.surface == "な" and word.role == "particle" and index:
            return bool(_PLAIN_VERB.fullmatch(self.text.words[index - 1].surface))  # 行くな
        return word.role == "negative"

    def _is_near_a_number(self, index: int) -> bool:
        return any(map(_counted, self.text.words[max(0, index - 2) : index + 2]))


def meaning_changes(reference: Reading, hypothesis: Reading, span: Span) -> list[str]:
    said, shown = _Stretch(reference, *span[:2]), _Stretch(hypothesis, *span[2:])
    changes = []
    if said.negatives(shown) != shown.negatives(said):
        changes.append("negation")
    if said.numbers() != shown.numbers():
        changes.append("number")
    units, other_units = said.units(), shown.units()
    if len(units) == len(other_units) and not all(map(_is_same_unit, units, other_units)):
        changes.append("unit")
    if (names := said.names()) and names != shown.names():
        changes.append("name")
    return changes


def _counted(word: Word) -> tuple[str, str] | None:
    """The value of a word that is a number, and any counter that is part of the word."""
    if word.role == "number":
        return value_of(word.normal) if NUMBER.fullmatch(word.normal) else word.normal, ""
    if word.surface[-1] in _COUNTERS_INSIDE_WORDS and NUMBER.fullmatch(word.surface[:-1]):
        return value_of(word.surface[:-1]), word.surface[-1]
    if digits := _DIGITS.search(word.surface):  # a4
        return digits[0], ""
    return None


def _is_unit(word: Word) -> bool:
    return word.role == "counter" or word.surface in UNITS


def _is_same_unit(first: str, second: str) -> bool:
    if first in UNITS and second in UNITS:
        return first == second
    ours, theirs = (
        {sound_of(unit), *readings(unit), *UNITS.get(unit, ())} for unit in (first, second)
    )
    return not ours.isdisjoint(theirs)
