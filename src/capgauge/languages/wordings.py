"""The ways in which something written can be said, and finding them in the other text.

Spaces are ignored on both sides, so "kilowatt hours" also finds "kilo watt hours".
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, zip_longest
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from capgauge.languages.passages import Span

Way: TypeAlias = "str | Wording | tuple[str | Wording, ...]"

_DIGITS = re.compile(r"\d+")
# In a passage that is not short, a phrase is sought only in the nearest few places within reach
# of where it is expected. That keeps the work linear.
_SHORT = 30  # tokens
_REACH = 100
_NEAREST = 16


def fenced(text: str) -> str:
    """`text` with the edges of its numerals marked, so that 3 then 4 never passes for 34."""
    return _DIGITS.sub(r"⟨\g<0>⟩", text)


class Wording:
    """Any one of several ways. A way is a text, another wording, or a tuple of those in order."""

    __slots__ = ("openings", "sequences", "texts")

    def __init__(self, *ways: Way) -> None:
        # Most ways are one text, and those are tried without a search.
        texts: list[str] = []
        # The others, each with the texts that it can begin with.
        self.sequences: dict[tuple[str | Wording, ...], tuple[str, ...]] = {}
        openings: set[str] = set()
        for way in ways:
            parts = tuple(map(_simplest, way if isinstance(way, tuple) else (way,)))
            openings |= (own := _openings(parts))
            if len(parts) != 1:
                self.sequences[parts] = tuple(own)
            elif isinstance(only := parts[0], str):
                texts.append(only)
            else:
                texts += only.texts
                self.sequences |= only.sequences
        self.texts: tuple[str, ...] = tuple(dict.fromkeys(texts))
        self.openings: tuple[str, ...] = tuple(openings)

    def ends(self, text: str, start: int) -> set[int]:
        """Where in `text` the ways that begin at `start` end."""
        ends: set[int] = set()
        for whole in self.texts:
            if text.startswith(whole, start):
                ends.add(start + len(whole))
        for way, openings in self.sequences.items():
            if not text.startswith(openings, start):
                continue
            places = {start}
            for part in way:
                reached = set()
                for place in places:
                    if isinstance(part, str):
                        if text.startswith(part, place):
                            reached.add(place + len(part))
                    elif text.startswith(part.openings, place):
                        reached |= part.ends(text, place)
                places = reached
                if not places:
                    break
            else:
                ends |= places
        return ends


def _simplest(part: str | Wording) -> str | Wording:
    if isinstance(part, str):
        return part.replace(" ", "")
    return part.texts[0] if len(part.texts) == 1 and not part.sequences else part


def _openings(way: Sequence[str | Wording]) -> set[str]:
    """The texts that `way` can begin with. The empty one means that it can be empty."""
    openings: set[str] = set()
    for part in way:
        openings.update((part,) if isinstance(part, str) else part.openings)
        if "" not in openings:
            return openings
        openings.remove("")
    return openings | {""}


def one_of(choices: str) -> Wording:
    """Texts parted by `|`. An empty one makes the whole optional."""
    return Wording(*choices.split("|"))


def maybe(*ways: Way) -> Wording:
    return Wording("", *ways)


def table(rows: str) -> dict[str, Wording]:
    """Read rows such as `kg kgs = kilogram|kilo`, parted by `;` or a line break."""
    choices: dict[str, list[str]] = {}
    for row in re.split(r"[;\n]", rows):
        keys, _, said = row.rpartition(" = ")
        for key in keys.split():
            choices.setdefault(key, []).extend(map(fenced, said.split("|")))
    return {key: Wording(*said) for key, said in choices.items()}


class Phrase(NamedTuple):
    """Tokens `start` to `end`, and how else they could stand in the other text."""

    start: int
    end: int
    wording: Wording


class Passage:
    """One side of a window as a single string. `pieces` are its tokens, from `first` on."""

    def __init__(self, pieces: Sequence[str], first: int) -> None:
        self.pieces = pieces
        self.text = "".join(pieces)
        self.first = first
        self.offsets = list(accumulate(map(len, pieces), initial=0))
        self.token_at = {offset: index for index, offset in enumerate(self.offsets, first)}

    def pieces_at(self, start: int, end: int) -> Sequence[str]:
        return self.pieces[start - self.first : end - self.first]

    def find(self, phrases: Iterable[Phrase], mismatches: Sequence[Span]) -> Iterator[Span]:
        """Each phrase with where it stands here. The phrases' side leads in every span."""
        for start, end, wording in phrases:
            if len(self.offsets) <= _SHORT:
                places = self._places(wording, self.offsets)
            else:
                places = islice(self._places(wording, self.outwards(start, mismatches)), _NEAREST)
            for first, last in places:
                yield start, end, first, last

    def _places(self, wording: Wording, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
        text, token_at, openings = self.text, self.token_at, wording.openings
        for offset in offsets:
            if text.startswith(openings, offset):
                for stop in sorted(wording.ends(text, offset), reverse=True):
                    if stop > offset and stop in token_at:
                        yield token_at[offset], token_at[stop]

    def outwards(self, token: int, mismatches: Sequence[Span]) -> Iterator[int]:
        """The offsets within reach of where the other side's `token` is aligned, nearest first."""
        nearest = max(bisect_right(mismatches, token, key=itemgetter(0)) - 1, 0)
        start, end, own_start, own_end = mismatches[nearest]
        middle, reach = own_end + token - end, _REACH
        if start <= token < end:
            middle = own_start + (token - start) * (own_end - own_start) // (end - start)
            reach += min(abs(end - start - own_end + own_start), _REACH)
        middle = max(middle - self.first, 0)
        after = self.offsets[middle : middle + reach]
        before = reversed(self.offsets[max(0, middle - reach) : middle])
        return (
            offset for both in zip_longest(after, before) for offset in both if offset is not None
        )
