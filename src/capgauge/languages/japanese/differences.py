"""Cutting mismatches at word edges, and saying what each piece is.

A mismatch grows to whole words. Their default readings are aligned, and cut wherever they agree
at a word's edge. A piece whose default readings differ is misheard unless both sides can be said
in exactly the same way.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from capgauge.languages.japanese.alternatives import word_ways
from capgauge.languages.japanese.homophones import are_other_words
from capgauge.languages.japanese.kana import may_occur_in
from capgauge.languages.japanese.kanji import KANJI
from capgauge.languages.japanese.lexicon import Word
from capgauge.languages.japanese.notation import CURRENCIES
from capgauge.languages.japanese.numerals import NUMERALS
from capgauge.languages.japanese.reading import Reading
from capgauge.languages.japanese.same_speech import Point, meet
from capgauge.languages.passages import Difference, Span

_CHANCE_MATCH = 3  # so few tokens may match by luck, as the first の of きものの does with 着物の
_FIGURES = NUMERALS.union("/:.-ckm", CURRENCIES)
_TELEPHONE = re.compile("0[0-9]")
_REACH = 8  # how many pieces one respelling may take in
_MOST_SPLITS = 20  # places to look for a respelling beside an error


class _Cut(NamedTuple):
    """A place on both sides: in tokens, and in the window's default readings."""

    ref: int
    hyp: int
    ref_sound: int
    hyp_sound: int


_Piece = tuple[_Cut, _Cut, bool]
"""Its start and end, and whether it is the same speech on both sides."""


class _Side:
    """One text's part of a window."""

    def __init__(self, text: Reading, start: int, end: int) -> None:
        self.words = text.touching(start, end)
        self.sound = "".join([word.sound for word in self.words])
        self.text, self.start = text, start

    def places(self) -> tuple[dict[int, int], set[int]]:
        """The token at each offset in `sound` that has one, and the offsets of word edges."""
        token, offset = self.start, 0
        tokens, edges = {0: token}, {0}
        for word in self.words:
            if word.is_kana:
                for inside in range(1, word.length):
                    tokens[offset + inside] = token + inside
            token += word.length
            offset += len(word.sound)
            tokens[offset] = token
            edges.add(offset)
        return tokens, edges

    def word_edges(self, start: int, end: int, offset: int, end_offset: int) -> dict[int, int]:
        """The offset in `sound` of two tokens, and of each word edge between them."""
        found = {start: offset}
        token = start
        while token < end:
            word_start, word = self.text.word_at(token)
            offset += len(word.sound) - (token - word_start)
            token = word_start + word.length
            if token < end:
                found[token] = offset
        return found | {end: end_offset}


def differences(
    reference: Reading, hypothesis: Reading, mismatches: Sequence[Span]
) -> list[Difference]:
    found: list[Difference] = []
    for window in _windows(reference, hypothesis, mismatches):
        found += _Window(reference, hypothesis, window).differences()
    return found


def _windows(reference: Reading, hypothesis: Reading, mismatches: Sequence[Span]) -> list[Span]:
    """The mismatches, grown until both texts are at a word's edge, and joined where they meet."""
    windows: list[Span] = []
    for index, (ref_start, ref_end, hyp_start, hyp_end) in enumerate(mismatches, 1):
        room = ref_start - (windows[-1][1] if windows else 0)
        # 3:30 is read as a whole, even against 3時30分.
        figures = 0
        while figures < room and reference.tokens[ref_start - figures - 1] in _FIGURES:
            figures += 1
        left = -figures + _to_shared_edge(
            reference.edges,
            hypothesis.edges,
            ref_start - figures,
            hyp_start - figures,
            figures - room,
        )
        if windows and (room <= _CHANCE_MATCH or left == -room):
            ref_start, _, hyp_start, _ = windows.pop()
            left = 0
        following = mismatches[index][0] if index < len(mismatches) else len(reference.tokens)
        right = _to_shared_edge(
            reference.edges, hypothesis.edges, ref_end, hyp_end, following - ref_end
        )
        windows.append((ref_start + left, ref_end + right, hyp_start + left, hyp_end + right))
    return windows


def _to_shared_edge(ours: list[int], theirs: list[int], here: int, there: int, limit: int) -> int:
    """How far to move, towards `limit` and no further, for an edge of both."""
    moved = 0
    while abs(moved) < abs(limit):
        if limit > 0:
            step = ours[bisect_left(ours, here + moved)] - here
            step = max(step, theirs[bisect_left(theirs, there + moved)] - there)
        else:
            step = ours[bisect_right(ours, here + moved) - 1] - here
            step = min(step, theirs[bisect_right(theirs, there + moved) - 1] - there)
        if step == moved:
            return moved
        moved = step
    return limit


def _may_be_said_in(word: Word, other: str) -> bool:
    if word.role == "number":
        return True
    return any(len(sound) > 1 and may_occur_in(sound, other) for _, sound, _ in word_ways(word))


class _Window:
    def __init__(self, reference: Reading, hypothesis: Reading, span: Span) -> None:
        self.reference, self.hypothesis, self.span = reference, hypothesis, span
        self.said = _Side(reference, span[0], span[1])
        self.shown = _Side(hypothesis, span[2], span[3])

    def differences(self) -> Iterator[Difference]:
        for start, end, is_same in self._pieces(self._cuts()):
            span = (start.ref, end.ref, start.hyp, end.hyp)
            said, shown = self._sounds(start, end)
            if not is_same and said != shown:
                yield Difference(span, "misheard", (said, shown))
            elif self._is_identical(start, end):
                continue
            elif self._joins_numbers(start, end):
                yield Difference(span, "misheard", substitutions=1)
            elif not are_other_words(self.reference, self.hypothesis, span):
                yield Difference(span, "spelling")
            elif said == shown or meet(
                self.reference, self.hypothesis, start[:2], [end[:2]], "usual"
            ):
                yield Difference(span, "homophone")
            else:
                yield Difference(span, "misheard", (said, shown))

    def _cuts(self) -> list[_Cut]:
        """Both ends, and each word edge at which the default readings agree on one side of it."""
        ref_start, ref_end, hyp_start, hyp_end = self.span
        said, shown = self.said, self.shown
        cuts = [_Cut(ref_start, hyp_start, 0, 0)]
        if len(said.words) > 1 or len(shown.words) > 1:
            (ours, our_edges), (theirs, their_edges) = said.places(), shown.places()
            for block in Levenshtein.editops(said.sound, shown.sound).as_matching_blocks():
                for step in range(block.size + 1):
                    here, there = block.a + step, block.b + step
                    if (
                        here in ours
                        and there in theirs
                        and (here in our_edges or there in their_edges)
                    ):
                        cuts.append(_Cut(ours[here], theirs[there], here, there))
        cuts.append(_Cut(ref_end, hyp_end, len(said.sound), len(shown.sound)))
        return list(dict.fromkeys(cuts))

    def _pieces(self, cuts: list[_Cut]) -> list[_Piece]:
        pieces: list[_Piece] = []
        index = 0
        while index < len(cuts) - 1:
            start, end = cuts[index], cuts[index + 1]
            index += 1
            said, shown = self._sounds(start, end)
            if said == shown:
                pieces.append((start, end, True))
                continue
            goals = {cut[:2]: at for at, cut in enumerate(cuts[index : index + _REACH], index)}
            in_kana = self._is_in_kana(start, end)
            met = self._meet(start, goals, in_kana)
            if not met and (back := self._respelled_just_before(pieces)):
                met = self._meet(pieces[-back][0], goals, in_kana)
                if met:
                    start = pieces[-back][0]
                    del pieces[-back:]
            if met:
                index = goals[met]
                pieces.append((start, cuts[index], True))
            else:
                pieces += self._narrow(start, end)
        return pieces

    def _meet(self, start: _Cut, goals: Container[Point], in_kana: bool) -> Point | None:
        """Guessing is slow and loose: a last resort, for a compound that one side has in kana."""
        texts = self.reference, self.hypothesis
        met = meet(*texts, start[:2], goals, "attested")
        return met or (meet(*texts, start[:2], goals, "guessed") if in_kana else None)

    def _is_in_kana(self, start: _Cut, end: _Cut) -> bool:
        """Whether just one side has kanji in the piece or beside it."""
        ours = KANJI.search(self.reference.tokens, start.ref - 1, end.ref + 1)
        return bool(ours) != bool(KANJI.search(self.hypothesis.tokens, start.hyp - 1, end.hyp + 1))

    def _respelled_just_before(self, pieces: list[_Piece]) -> int:
        """How many of the last pieces another reading may start in and run on from.

        よる runs on from 夜 read as よ, and 3時半 from the 3 of 3:30.
        """
        back = 0
        for start, end, is_same in pieces[:-3:-1]:
            said = self.reference.tokens[start.ref : end.ref]
            if not is_same or (self._is_identical(start, end) and not _FIGURES.issuperset(said)):
                break
            back += 1
        return back

    def _narrow(self, start: _Cut, end: _Cut) -> list[_Piece]:
        """A misheard piece, less any respelled word: the 明日 of 明日は against あしたが."""
        whole = [(start, end, False)]
        if not self._may_hold_a_respelling(start, end):
            return whole
        ours = self.said.word_edges(start.ref, end.ref, start.ref_sound, end.ref_sound)
        theirs = self.shown.word_edges(start.hyp, end.hyp, start.hyp_sound, end.hyp_sound)
        if not 4 < len(ours) * len(theirs) <= _MOST_SPLITS:
            return whole
        cuts = {
            (ref, hyp): _Cut(ref, hyp, ours[ref], theirs[hyp]) for ref in ours for hyp in theirs
        }
        for point, first in cuts.items():
            goals = [goal for goal in cuts if goal[0] > point[0] and goal[1] > point[1]]
            if goals and (met := meet(self.reference, self.hypothesis, point, goals, "attested")):
                last = cuts[met]
                if self._edits(start, first) + self._edits(last, end) < self._edits(start, end):
                    return [(start, first, False), (first, last, True), *self._narrow(last, end)]
        return whole

    def _may_hold_a_respelling(self, start: _Cut, end: _Cut) -> bool:
        """Whether a word on one side has a reading, too long for chance, that the other says."""
        ours = self.reference.touching(start.ref, end.ref)
        theirs = self.hypothesis.touching(start.hyp, end.hyp)
        if not ours or not theirs or len(ours) + len(theirs) < 3:
            return False
        said, shown = self._sounds(start, end)
        for words, other in ((ours, shown), (theirs, said)):
            for word in words:
                # Finding the default reading as it stands would save no edit.
                if word.sound not in other and _may_be_said_in(word, other):
                    return True
        return False

    def _edits(self, start: _Cut, end: _Cut) -> int:
        return Levenshtein.distance(*self._sounds(start, end))

    def _sounds(self, start: _Cut, end: _Cut) -> tuple[str, str]:
        return (
            self.said.sound[start.ref_sound : end.ref_sound],
            self.shown.sound[start.hyp_sound : end.hyp_sound],
        )

    def _joins_numbers(self, start: _Cut, end: _Cut) -> bool:
        """Whether one side has two numbers that only sound like the other's one: 二十。五, 25."""
        sides = (self.reference, start.ref, end.ref), (self.hypothesis, start.hyp, end.hyp)
        for (text, first, last), (other, other_first, other_last) in (sides, sides[::-1]):
            words = other.touching(other_first, other_last)
            if len(words) == 1 and words[0].role == "number" and text.has_pause(first, last):
                return not _TELEPHONE.match(words[0].normal)  # which is read out in groups
        return False

    def _is_identical(self, start: _Cut, end: _Cut) -> bool:
        said = self.reference.tokens[start.ref : end.ref]
        return said == self.hypothesis.tokens[start.hyp : end.hyp]
