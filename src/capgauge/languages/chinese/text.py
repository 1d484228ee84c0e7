"""A text as the Chinese rules see it, worked out on first use and kept with the text."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from capgauge.languages.chinese.script import simplified, simplified_in_context
from capgauge.languages.wordings import Phrase, fenced
from capgauge.languages.working import Working

_DIGITS = re.compile(r"\d+")
_NOT_HAN = re.compile("[^\u4e00-\u9fff]")


class Text:
    def __init__(self, working: Working) -> None:
        self.folded = working.folded
        self.pattern = working.splitter.pattern
        self.as_written = working.tokens
        self.tokens = simplified(working.tokens)

    @cached_property
    def in_words(self) -> Sequence[str]:
        return simplified_in_context(self.as_written)

    @cached_property
    def _offsets(self) -> list[int]:
        return [found.start() for found in re.finditer(self.pattern, self.folded)]

    def _token_at(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)

    @cached_property
    def pieces(self) -> Sequence[str]:
        """The tokens with each numeral's edges marked, since spaces between them are gone."""
        pieces = list(self.tokens)
        opening, closing = fenced("0").split("0")
        for numeral in _DIGITS.finditer(self.folded):
            first, last = self._token_at(numeral.start()), self._token_at(numeral.end()) - 1
            pieces[first] = opening + pieces[first]
            pieces[last] += closing
        return pieces

    @cached_property
    def _phrases(self) -> list[Phrase]:
        from capgauge.languages.chinese.figures import figures

        found = figures("".join(simplified(self.folded)))
        phrases = [
            Phrase(self._token_at(start), self._token_at(end), said) for start, end, said in found
        ]
        return sorted(phrases, key=_start)

    def figures(self, start: int, end: int) -> Sequence[Phrase]:
        """The figures that begin in tokens `start` to `end`."""
        if not _NOT_HAN.search("".join(self.tokens[start:end])):
            return ()
        phrases = self._phrases
        return phrases[
            bisect_left(phrases, start, key=_start) : bisect_left(phrases, end, key=_start)
        ]


def _start(phrase: Phrase) -> int:
    return phrase.start


def text_of(working: Working) -> Text:
    if not isinstance(working.analysis, Text):
        working.analysis = Text(working)
    return working.analysis
