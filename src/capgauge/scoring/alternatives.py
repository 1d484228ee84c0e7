"""Choosing among the alternatives that a NIST transcript allows.

A text with alternatives is a row of places, each with one or more options. The edit distance
between two such texts is filled in a row at a time, forwards and then backwards, and on the way
back each place takes the option that lies on a cheapest path.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from capgauge.scoring.sclite import GAP, SUBSTITUTION
from capgauge.transcript import CUE_BREAK, Cue, Transcript

_Places = list[list[list[int]]]
_Row = NDArray[np.int64]

_NEVER = 1 << 60
_NO_WORD = 1  # as in sclite, leaving a word out loses a tie, and nothing more
_MATCH = 1 << 20
_EDIT = 1 << 40


class _Costs(NamedTuple):
    match: int
    substitution: int
    gap: int


_FEWEST = _Costs(-_MATCH, _EDIT, _EDIT)
_SCLITE = _Costs(0, SUBSTITUTION * _EDIT, GAP * _EDIT)


def choose(
    reference: Transcript,
    hypothesis: Transcript,
    tokenise: Callable[[str], Sequence[str]],
    ties: str,
) -> tuple[Transcript, Transcript]:
    """Both texts with the alternatives that fit each other best written out."""
    codes: dict[str, int] = {}

    def encode(text: str) -> list[int]:
        return [codes.setdefault(token, len(codes)) for token in tokenise(text)]

    costs = _SCLITE if ties == "sclite" else _FEWEST
    said, heard = _places(reference, encode), _places(hypothesis, encode)
    said_picks = _best_options(said, heard, costs)
    settled = [[[token for place, at in zip(said, said_picks, strict=True) for token in place[at]]]]
    heard_picks = _best_options(heard, settled, costs)
    return _written_out(reference, said_picks[1::2]), _written_out(hypothesis, heard_picks[1::2])


def _places(transcript: Transcript, encode: Callable[[str], list[int]]) -> _Places:
    """Fixed stretches of text, with a choice between each two."""
    places, done = [], 0
    for start, end, options in transcript.choices:
        places += [[encode(transcript.text[done:start])], [encode(option) for option in options]]
        done = end
    return [*places, [encode(transcript.text[done:])]]


def _best_options(places: _Places, other: _Places, costs: _Costs) -> list[int]:
    if len(places) == 1:
        return [0]
    forwards = _Columns(other, costs)
    backwards = _Columns([[tokens[::-1] for tokens in place[::-1]] for place in other[::-1]], costs)
    before = [forwards.first_row()]
    for place in places[:-1]:
        before.append(np.minimum.reduce([forwards.after(before[-1], tokens) for tokens in place]))
    picks, row = [], backwards.first_row()
    for place in reversed(places):
        ahead = before.pop()[::-1]
        rows = [backwards.after(row, tokens[::-1]) for tokens in place]
        totals = [int((ahead + behind).min()) for behind in rows]
        picks.append(totals.index(min(totals)))
        row = rows[picks[-1]]
    return picks[::-1]


class _Columns:
    """The other text along a row: for each option, a cell before it and one after each token."""

    def __init__(self, places: _Places, costs: _Costs) -> None:
        self.costs = costs
        self.places: list[list[slice]] = []
        tokens: list[int] = []
        for place in places:
            self.places.append([])
            for option in place:
                self.places[-1].append(slice(len(tokens), len(tokens) + len(option) + 1))
                tokens += [-1, *option]
        self.tokens = np.array(tokens[1:], np.int64)
        self.mismatch = np.where(self.tokens < 0, _NEVER, costs.substitution)
        self.ramp = costs.gap * np.arange(len(tokens), dtype=np.int64)

    def first_row(self) -> _Row:
        row = np.full(len(self.ramp), _NEVER, np.int64)
        row[0] = 0
        return self._with_insertions(row)

    def after(self, row: _Row, tokens: list[int]) -> _Row:
        if not tokens:
            return row + _NO_WORD
        for token in tokens:
            diagonal = row[:-1] + np.where(self.tokens == token, self.costs.match, self.mismatch)
            row = row + self.costs.gap
            np.minimum(row[1:], diagonal, out=row[1:])
            row = self._with_insertions(row)
        return row

    def _with_insertions(self, row: _Row) -> _Row:
        reached = _NEVER
        for options in self.places:
            for cells in options:
                is_empty = cells.stop - cells.start == 1
                row[cells.start] = min(row[cells.start], reached + _NO_WORD * is_empty)
                row[cells] = np.minimum.accumulate(row[cells] - self.ramp[cells]) + self.ramp[cells]
            reached = min(row[cells.stop - 1] for cells in options)
        return row


def _written_out(transcript: Transcript, picks: list[int]) -> Transcript:
    if not picks:
        return transcript
    pieces, chosen, done = [], {}, 0
    for (start, end, options), pick in zip(transcript.choices, picks, strict=True):
        chosen[start] = options[pick]
        pieces += [transcript.text[done:start], options[pick]]
        done = end + (not options[pick] and transcript.text[end : end + 1] == " ")
    pieces.append(transcript.text[done:])
    texts = [text.strip(" ") for text in "".join(pieces).split(CUE_BREAK)]
    cues = tuple(
        _respelled(cue, text, chosen) for cue, text in zip(transcript.cues, texts, strict=False)
    )
    return replace(transcript, text=CUE_BREAK.join(texts), cues=cues, choices=())


def _respelled(cue: Cue, text: str, chosen: dict[int, str]) -> Cue:
    """Only a ctm has both choices and timed words, and its one cue is those words, spaced."""
    words, start = [], 0
    for word in cue.words:
        if spelling := chosen.get(start, word.text):
            words.append(word._replace(text=spelling))
        start += len(word.text) + 1
    return cue._replace(text=text, words=tuple(words))
