"""What of a pair's texts is speech, once each has been checked against the other.

The reference's optional stretches never count towards N. Where the hypothesis says one, those words
of the hypothesis are set aside too. Where the reference says an optional stretch of the hypothesis,
that stretch is speech.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from capgauge.languages.annotations import Annotation, blanked, find_annotations, has_annotations
from capgauge.languages.passages import Difference, Span
from capgauge.languages.working import Splitter, Working
from capgauge.scoring import aligner
from capgauge.scoring.counts import EDIT
from capgauge.scoring.hearing import Hearing
from capgauge.scoring.pairing import Text, text_of
from capgauge.scoring.profiles import Rules
from capgauge.scoring.respelled import Respelled
from capgauge.transcript import CUE_BREAK, SetAside

_CONTEXT = {"word": 1, "char": 3}  # matching tokens that a passage takes in on either side
_Range = tuple[int, int]


class Speech(NamedTuple):
    reference: Working
    hypothesis: Working
    set_aside: tuple[Sequence[SetAside], Sequence[SetAside]] = ((), ())

    def heard(self, rules: Rules, judged: Sequence[Difference] | None = None) -> Hearing:
        return Hearing(rules, self.reference, self.hypothesis, judged)


def is_all_speech(text: Text, names: frozenset[str]) -> bool:
    if isinstance(text, str):
        return not has_annotations(text, names)
    return not has_annotations(text.text, names) and not (text.cues and any(_speakers(text)))


def speech_of(rules: Rules, reference: Text, hypothesis: Text) -> Speech:
    splitter = rules.language.splitter
    if is_all_speech(reference, rules.reference_speakers) and is_all_speech(
        hypothesis, rules.hypothesis_speakers
    ):
        said, shown = text_of(reference), text_of(hypothesis)
        working = Working(said, splitter)
        return Speech(working, working if said == shown else Working(shown, splitter))
    ref = _Annotated(reference, rules.reference_speakers, is_hypothesis=False)
    hyp = _Annotated(hypothesis, rules.hypothesis_speakers, is_hypothesis=True)
    if (ref.optional or hyp.optional) and ref.spoken != hyp.spoken:
        _settle(replace(rules, unit=None, glossary=None), ref, hyp)
    return Speech(ref.working(splitter), hyp.working(splitter), (ref.set_aside(), hyp.set_aside()))


def _speakers(text: Text) -> Iterator[tuple[int, str]]:
    """Each cue's offset and speaker, where that may be words typed before a colon."""
    offset = 0
    for cue in () if isinstance(text, str) else text.cues:
        if (name := cue.speaker) and len(name) > 1 and not name[-1].isdigit():
            yield offset, f"{name}: "
        offset += len(cue.text) + len(CUE_BREAK)


class _Annotated:
    """A text with its cues' speakers written back in. Offsets are in that longer text."""

    def __init__(self, text: Text, names: frozenset[str], *, is_hypothesis: bool) -> None:
        self._original = original = text_of(text)
        self._annotations = find_annotations(original, names, is_hypothesis=is_hypothesis)
        self._labels = list(_speakers(text))
        self._places = [offset for offset, _ in self._labels]
        self._added = [0]
        for _, label in self._labels:
            self._added.append(self._added[-1] + len(label))
        sure = [each for each in self._annotations if not each.is_optional]
        self.whole = self._with_labels(blanked(original, sure), blank=False)
        """With all that may be speech."""
        self.spoken = self._with_labels(blanked(original, self._annotations), blank=True)
        self._written_in = [
            (offset + added, offset + added + len(label))
            for (offset, label), added in zip(self._labels, self._added, strict=False)
        ]
        optional = [self._moved(each) for each in self._annotations if each.is_optional]
        self.optional = sorted([*optional, *self._written_in])

    def owner(self, offset: int) -> _Range | None:
        """The optional stretch that an offset lies in."""
        place = bisect_right(self.optional, offset, key=lambda stretch: stretch[0])
        return self.optional[place - 1] if place and offset < self.optional[place - 1][1] else None

    def working(self, splitter: Splitter) -> Working:
        """The original text, with no speaker written in unless it has proved to be speech."""
        pieces, said, done = [], [], 0
        for offset, (start, end) in zip(self._places, self._written_in, strict=True):
            pieces.append(self.spoken[done:start])
            if label := self.spoken[start:end].lstrip():
                said.append((offset, offset, label))
            done = end
        working = Working(self._original, splitter, "".join(pieces) + self.spoken[done:])
        return Respelled(working, said, splitter) if said else working

    def set_aside(self) -> list[SetAside]:
        return [
            SetAside(
                "label" if each.kind == "label" else "annotation",
                self._original[each.start : each.end],
                offset=each.start,
            )
            for each in self._annotations
            if not any(map(str.isalnum, self.spoken[slice(*self._moved(each))]))
        ]

    def _moved(self, annotation: Annotation) -> _Range:
        start, end = annotation.start, annotation.end
        before, within = bisect_right(self._places, start), bisect_left(self._places, end)
        return start + self._added[before], end + self._added[within]

    def _with_labels(self, text: str, *, blank: bool) -> str:
        pieces, done = [], 0
        for offset, label in self._labels:
            pieces += [text[done:offset], " " * len(label) if blank else label]
            done = offset
        return "".join(pieces) + text[done:]


def _settle(rules: Rules, reference: _Annotated, hypothesis: _Annotated) -> None:
    """Change `hypothesis.spoken`, passage by passage, wherever that leaves fewer errors."""
    splitter = rules.language.splitter

    def hearing(said: str, shown: str) -> Hearing:
        return Hearing(rules, Working(said, splitter), Working(shown, splitter))

    pieces, done = [], 0
    for ref_start, ref_end, start, end in _passages(splitter, reference, hypothesis):
        said, shown = reference.spoken[ref_start:ref_end], hypothesis.spoken[start:end]
        if not (errors := hearing(said, shown).fair()[2] // EDIT):
            continue
        whole = hearing(reference.whole[ref_start:ref_end], hypothesis.whole[start:end])
        settled = _settled(whole, shown, (reference, ref_start), (hypothesis, start))
        if settled != shown and hearing(said, settled).fair()[2] // EDIT < errors:
            pieces += [hypothesis.spoken[done:start], settled]
            done = end
    hypothesis.spoken = "".join(pieces) + hypothesis.spoken[done:]


def _passages(splitter: Splitter, reference: _Annotated, hypothesis: _Annotated) -> Iterator[Span]:
    """The offsets of each passage that has an optional token, between runs of matching speech."""
    ref, hyp = Working(reference.whole, splitter), Working(hypothesis.whole, splitter)
    doubted = _optional_tokens(ref, reference), _optional_tokens(hyp, hypothesis)
    context = _CONTEXT[splitter.unit]
    cuts = [(0, 0)]  # in tokens: where a passage starts, then where it ends, and so on
    for tag, start, end, first, _ in aligner.align(ref.tokens, hyp.tokens):
        run, shift = start, first - start
        for index in range(start, end + 1) if tag == "equal" else ():
            if index == end or doubted[0][index] or doubted[1][index + shift]:
                if index - run > 2 * context:
                    cuts += [(at, at + shift) for at in (run + context, index - context)]
                run = index + 1
    cuts.append((len(ref.tokens), len(hyp.tokens)))
    for (a, c), (b, d) in zip(cuts[::2], cuts[1::2], strict=True):
        if a < b and c < d and (any(doubted[0][a:b]) or any(doubted[1][c:d])):
            yield ref.spans[a][0], ref.spans[b - 1][1], hyp.spans[c][0], hyp.spans[d - 1][1]


def _optional_tokens(working: Working, text: _Annotated) -> list[bool]:
    optional = [False] * len(working.tokens)
    for start, end in text.optional:
        first, last = bisect_left(working.spans, (start,)), bisect_left(working.spans, (end,))
        optional[first:last] = [True] * (last - first)
    return optional


def _settled(whole: Hearing, shown: str, *sides: tuple[_Annotated, int]) -> str:
    """`shown`, with the optional stretches that the other side mostly says let in or set aside."""
    owners = [
        [text.owner(offset + start) for start, _ in working.spans]
        for (text, offset), working in zip(sides, (whole.reference, whole.hypothesis), strict=True)
    ]
    right = list(_right(whole))
    said = [
        _mostly_right(own, [span[2 * side : 2 * side + 2] for span in right])
        for side, own in enumerate(owners)
    ]
    is_speech = [owner is None or owner in said[1] for owner in owners[1]]
    for ref_start, ref_end, hyp_start, hyp_end in right:
        if said[0].issuperset(owners[0][ref_start:ref_end]):
            is_speech[hyp_start:hyp_end] = [False] * (hyp_end - hyp_start)
    letters = list(shown)
    for (start, end), owner, spoken in zip(
        whole.hypothesis.spans, owners[1], is_speech, strict=True
    ):
        if spoken != (owner is None):
            letters[start:end] = (
                whole.hypothesis.spoken[start:end] if spoken else " " * (end - start)
            )
    return "".join(letters)


def _right(hearing: Hearing) -> Iterator[Span]:
    """Each matching token, and each stretch that is only spelled otherwise."""
    ref = hyp = 0
    ends = len(hearing.reference.tokens), len(hearing.hypothesis.tokens)
    last = Difference((ends[0], ends[0], ends[1], ends[1]), "misheard")
    for difference in (*hearing.differences, last):
        for step in range(difference.span[0] - ref):
            yield ref + step, ref + step + 1, hyp + step, hyp + step + 1
        if difference.kind != "misheard":
            yield difference.span
        _, ref, _, hyp = difference.span


def _mostly_right(owners: list[_Range | None], right: list[tuple[int, ...]]) -> set[_Range | None]:
    sizes = Counter(owners)
    found = Counter(owner for start, end in right for owner in owners[start:end])
    return {owner for owner in found if owner and 2 * found[owner] >= sizes[owner]}
