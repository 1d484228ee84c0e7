"""Cutting mismatches at word edges, and saying what each piece is.

A mismatch grows to whole words. Their default readings are aligned, and cut wherever they agree
at a word's edge. A piece whose default readings differ is misheard unless both sides can be said
in exactly the same way.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import Levenshtein

from capgauge.languages.japanese.kanji import are_one_word, has_other_kanji
from capgauge.languages.japanese.reading import Reading
from capgauge.languages.japanese.same_speech import Point, meet
from capgauge.languages.passages import Difference, Span

_CHANCE_MATCH = 3  # so few tokens may match by luck, as the first の of きものの does with 着物の
_REACH = 8  # how many pieces one respelling may take in
_MOST_SPLITS = 16  # places to look for a respelling beside an error


class _Cut(NamedTuple):
    """A place on both sides: in tokens, and in the window's default readings."""

    ref: int
    hyp: int
    ref_sound: int
    hyp_sound: int


class _Side:
    """One text's part of a window."""

    def __init__(self, text: Reading, start: int, end: int) -> None:
        self.words = text.touching(start, end)
        self.sound = "".join([word.sound for word in self.words])
        self.start = start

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
        left = _to_shared_edge(reference.edges, hypothesis.edges, ref_start, hyp_start, -room)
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


class _Window:
    def __init__(self, reference: Reading, hypothesis: Reading, span: Span) -> None:
        self.reference, self.hypothesis, self.span = reference, hypothesis, span
        self.said = _Side(reference, span[0], span[1])
        self.shown = _Side(hypothesis, span[2], span[3])

    def differences(self) -> Iterator[Difference]:
        for start, end, is_same in self._pieces(self._cuts()):
            span = (start.ref, end.ref, start.hyp, end.hyp)
            if not is_same:
                yield Difference(span, "misheard", self._sounds(start, end))
            elif kind := self._kind_of_respelling(span):
                yield Difference(span, kind)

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

    def _pieces(self, cuts: list[_Cut]) -> list[tuple[_Cut, _Cut, bool]]:
        """Stretches that cover the window, and whether each is the same speech."""
        pieces: list[tuple[_Cut, _Cut, bool]] = []
        index = 0
        while index < len(cuts) - 1:
            start, end = cuts[index], cuts[index + 1]
            index += 1
            said, shown = self._sounds(start, end)
            if said == shown:
                pieces.append((start, end, True))
                continue
            goals = {cut[:2]: at for at, cut in enumerate(cuts[index : index + _REACH], index)}
            met = meet(self.reference, self.hypothesis, start[:2], goals)
            # Another reading may run on from the default one, as よる does from 夜 read よ.
            for back in range(1, min(len(pieces), 2) + 1):
                if met:
                    break
                if met := meet(self.reference, self.hypothesis, pieces[-back][0][:2], goals):
                    start = pieces[-back][0]
                    del pieces[-back:]
            if met:
                index = goals[met]
            pieces.append((start, cuts[index], bool(met)))
        return pieces

    def _sounds(self, start: _Cut, end: _Cut) -> tuple[str, str]:
        return (
            self.said.sound[start.ref_sound : end.ref_sound],
            self.shown.sound[start.hyp_sound : end.hyp_sound],
        )

    def _kind_of_respelling(self, span: Span) -> Literal["spelling", "homophone"] | None:
        ref_start, ref_end, hyp_start, hyp_end = span
        said = self.reference.tokens[ref_start:ref_end]
        shown = self.hypothesis.tokens[hyp_start:hyp_end]
        if said == shown:
            return None
        if has_other_kanji(said, shown) and not are_one_word(
            self.reference.touching(ref_start, ref_end),
            self.hypothesis.touching(hyp_start, hyp_end),
        ):
            return "homophone"
        return "spelling"
