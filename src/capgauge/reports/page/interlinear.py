"""A sentence with each system's version under it, as columns that can wrap like words."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from capgauge.scoring.alignment import Stretch
from capgauge.scoring.sentences import Sentence, uncuttable

_RUN = {"word": 3, "char": 6}  # agreed tokens in a column: fewer columns, but they must wrap


class Piece(NamedTuple):
    text: str
    difference: Stretch | None = None

    @property
    def style(self) -> str:
        return (self.difference.operation or self.difference.kind) if self.difference else ""


class Column(NamedTuple):
    reference: str
    systems: Sequence[Sequence[Piece]] = ()
    """Empty where they all agree with the reference."""

    @property
    def is_misheard(self) -> bool:
        return any(piece.style not in ("", "spelling") for own in self.systems for piece in own)


def columns(versions: Sequence[Sentence]) -> Iterator[Column]:
    """`versions` are several systems' alignments of the same sentence."""
    alignment = versions[0].alignment
    tokens, run = alignment.reference.tokens, _RUN[alignment.unit]
    join = " ".join if alignment.unit == "word" else _join_characters
    systems = [_Differences(version) for version in versions]
    inside = uncuttable([version.differences for version in versions])
    busy = {difference.span[0] for version in versions for difference in version.differences}
    place, last = versions[0].span[:2]
    while True:
        if place in busy:
            for inserted in zip_longest(*(own.inserted.get(place, ()) for own in systems)):
                yield Column("", [[piece] if piece else [] for piece in inserted])
        if place == last:
            return
        end = place + 1
        if place in busy and any(place in own.changed for own in systems):
            while end in inside:
                end += 1
            yield Column(join(tokens[place:end]), [own.between(place, end) for own in systems])
        else:
            while end < last and end - place < run and end not in busy:
                end += 1
            yield Column(join(tokens[place:end]))
        place = end


def _join_characters(tokens: Sequence[str]) -> str:
    """Latin words can be tokens among characters, and need their spaces back."""
    return "".join(f"{token} " if len(token) > 1 else token for token in tokens).rstrip()


class _Differences:
    """One system's differences, by the reference token at which each starts."""

    def __init__(self, version: Sentence) -> None:
        self._tokens = version.alignment.reference.tokens
        self.changed: dict[int, tuple[Piece, int]] = {}
        self.inserted: dict[int, list[Piece]] = {}
        shown = version.alignment.hypothesis.tokens
        join = " ".join if version.alignment.unit == "word" else _join_characters
        for difference in version.differences:
            first, last, hyp_first, hyp_last = difference.span
            piece = Piece(join(shown[hyp_first:hyp_last]), difference)
            if first < last:
                self.changed[first] = piece, last
            else:
                self.inserted.setdefault(first, []).append(piece)

    def between(self, first: int, last: int) -> list[Piece]:
        pieces: list[Piece] = []
        place = first
        while place < last:
            if place > first:
                pieces += self.inserted.get(place, ())
            piece, place = self.changed.get(place) or (Piece(self._tokens[place]), place + 1)
            pieces.append(piece)
        return pieces
