"""A text's default reading: its likeliest words, each said in the likeliest way."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

from rapidfuzz.distance import Postfix, Prefix

from capgauge.languages.japanese.counting import usual_sounds
from capgauge.languages.japanese.lexicon import COMMA, Word, cut
from capgauge.languages.japanese.notation import UNITS
from capgauge.languages.japanese.numerals import NUMBER, NUMERALS, value_of
from capgauge.languages.working import Working

_ANY_NUMERAL = re.compile(f"[{''.join(sorted(NUMERALS))}]")
_LENGTH, _SOUND = attrgetter("length"), attrgetter("sound")
_DRAWL = re.compile("[〜～~](?<=[ぁ-ヶ].)")
_COMMON_COUNTERS = frozenset("人日月本分時年杯匹つ歳個枚冊件軒階回").union(UNITS)


class Reading:
    """White space plays no part in it, so that wrapping a line cannot change N."""

    def __init__(self, working: Working, like: "Reading | None" = None) -> None:
        """Clauses at either end that `like` has too are taken from it, and not read again."""
        self.folded = working.folded
        self.tokens = str(working.tokens)
        # A comma that is still there is a token, as in 3、4人.
        clauses = self.folded.replace(" ", "").replace(COMMA, ",").split()
        self._text = text = COMMA.join(clauses)
        self.words = like._read_changes(text) if like and COMMA in text else _read(text)
        self.edges = [0, *accumulate(map(_LENGTH, self.words))]
        """The token at which each word starts, and then the number of tokens."""
        self.drawls = _drawls(working) if _DRAWL.search(working.spoken) else ()
        """The tokens that follow a 〜 which may lengthen a vowel, as in すご〜い."""

    @staticmethod
    def of(working: Working, like: "Reading | None" = None) -> "Reading":
        if not isinstance(working.analysis, Reading):
            working.analysis = Reading(working, like)
        return working.analysis

    def _read_changes(self, text: str) -> list[Word]:
        start = max(text.rfind(COMMA, 0, Prefix.similarity(text, self._text)), 0)
        shared = Postfix.similarity(text[start:], self._text[start:])
        end = text.find(COMMA, len(text) - shared) + 1 or len(text)
        before = len(text[:start].replace(COMMA, ""))
        after = len(self.tokens) - len(text[end:].replace(COMMA, ""))
        first, last = bisect_left(self.edges, before), bisect_left(self.edges, after)
        if (self.edges[first], self.edges[last]) != (before, after):  # a word holds the comma
            return _read(text)
        return self.words[:first] + _read(text[start:end]) + self.words[last:]

    def size(self) -> int:
        return len("".join(map(_SOUND, self.words)))

    def sizes(self) -> list[int]:
        """Each word's sound, spread evenly over its tokens."""
        return [
            (len(word.sound) + word.length - 1 - index) // word.length
            for word in self.words
            for index in range(word.length)
        ]

    def touching(self, start: int, end: int) -> list[Word]:
        """The words that have a token from `start` to `end`, or stand around an empty stretch."""
        return self.words[bisect_right(self.edges, start) - 1 : bisect_left(self.edges, end)]

    def word_at(self, token: int) -> tuple[int, Word]:
        """Where the word that holds a token starts, and the word."""
        index = bisect_right(self.edges, token) - 1
        return self.edges[index], self.words[index]

    def has_pause(self, start: int, end: int) -> bool:
        """Whether punctuation parts any of tokens `start` to `end`."""
        return bisect_right(self.pauses, start) < bisect_left(self.pauses, end)

    @cached_property
    def breaks(self) -> list[int]:
        """The tokens that follow a pause or a space, and then the number of tokens."""
        return list(accumulate(map(len, self.folded.split())))

    @cached_property
    def pauses(self) -> list[int]:
        """As `breaks`, without the spaces."""
        return list(accumulate(map(len, self.folded.replace(" ", "").split())))


def _read(text: str) -> list[Word]:
    words = cut(text)
    if _ANY_NUMERAL.search(text):
        words = _read_numbers(words, text)
    return list(filter(_LENGTH, words)) if COMMA in text else words


def _drawls(working: Working) -> frozenset[int]:
    spans = enumerate(working.spans, 1)
    return frozenset(token for token, (_, end) in spans if _DRAWL.match(working.spoken, end))


def _read_numbers(words: list[Word], text: str) -> list[Word]:
    """Make each number one word. Sudachi reads 1200 digit by digit, and finds 十分 in 三十分."""
    result = []
    waiting = words[::-1]
    position = 0
    while waiting:
        word = waiting.pop()
        start = position
        position += len(word.surface)
        is_numeric = word.role == "number" or "0" <= word.surface[0] <= "9"
        if not is_numeric or not (number := NUMBER.match(text, start)):
            result.append(word)
            continue
        while position < number.end():
            position += len(waiting.pop().surface)
        if position > number.end():
            waiting += cut(text[number.end() : position])[::-1]
            position = number.end()
        value = value_of(number[0])
        if waiting and _can_count(counter := waiting[-1]):
            alone = UNITS[counter.surface][0] if counter.surface in UNITS else counter.sound
            sound, counter_sound = usual_sounds(value, counter.surface, alone)
            waiting[-1] = counter._replace(sound=counter_sound, role="counter")
        else:
            sound, _ = usual_sounds(value)
        result.append(Word(number[0], len(number[0]), sound, value, "number", False))
    return result


def _can_count(word: Word) -> bool:
    """Sudachi takes the commonest counters for nouns as often as not."""
    return word.role == "counter" or word.surface in _COMMON_COUNTERS
