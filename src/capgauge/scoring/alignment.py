"""An alignment as people see it: stretches of tokens that know their original text and time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, overload

from capgauge.languages.passages import Span
from capgauge.scoring import aligner
from capgauge.scoring.counts import Counts
from capgauge.scoring.hearing import Hearing
from capgauge.scoring.profiles import Tokenised
from capgauge.scoring.respelled import Respelled
from capgauge.scoring.timeline import Timeline
from capgauge.transcript import Transcript

Kind = Literal["match", "spelling", "homophone", "misheard"]
_counts = lru_cache(maxsize=4096)(Counts)  # a long text has the same few, over and over


class Token(NamedTuple):
    text: str
    """As it was compared."""
    original: str
    start: int
    """Its offsets in the original text."""
    end: int
    time: float | None
    """Seconds."""
    end_time: float | None


class Side:
    """One text of an alignment."""

    def __init__(self, source: Transcript | str, tokenised: Tokenised) -> None:
        self._source = source
        self._tokenised = tokenised
        self.text = source if isinstance(source, str) else source.text
        self.tokens = tokenised.tokens

    @cached_property
    def spans(self) -> Sequence[tuple[int, int]]:
        text = self._tokenised
        return text.real_spans if isinstance(text, Respelled) else text.spans

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self._source)

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        """Where tokens `first` to `last` stand in the text, or would stand if there are none."""
        if first < last:
            return self.spans[first][0], self.spans[last - 1][1]
        place = self.spans[first - 1][1] if first else 0
        return place, place

    def written(self, first: int, last: int) -> str:
        start, end = self.offsets(first, last)
        return self.text[start:end]

    def token(self, index: int) -> Token:
        start, end = self.spans[index]
        said = self.timeline.at(start), self.timeline.until(end)
        return Token(self.tokens[index], self.text[start:end], start, end, *said)


def times(reference: Side, hypothesis: Side, span: Span) -> tuple[float | None, float | None]:
    """When a span starts and ends: by the reference, unless the hypothesis knows better."""
    side, first, last = reference, span[0], span[1]
    if hypothesis.timeline and (not reference.timeline or first == last):
        side, first, last = hypothesis, span[2], span[3]
    if not side.timeline:
        return None, None
    start, end = side.offsets(first, last)
    until = side.timeline.until(end)
    return side.timeline.at(start) if start < end else until, until


@dataclass(slots=True)
class Stretch:
    """Tokens that face each other and fared alike."""

    kind: Kind
    span: Span
    counts: Counts
    sounds: tuple[str, str] | None
    """Both sides' readings, where the counts are of those."""
    sides: tuple[Side, Side] = field(repr=False, compare=False)
    is_figure: bool = field(default=False, repr=False)
    """A figure misheard in another style, as 1999 is in "nineteen ninety eight"."""

    @property
    def is_whole(self) -> bool:
        """Whether its counts are of all its tokens together, which do not face each other."""
        return self.is_figure or bool(self.sounds) or self.kind in ("spelling", "homophone")

    @property
    def reference(self) -> list[Token]:
        return [self.sides[0].token(index) for index in range(*self.span[:2])]

    @property
    def hypothesis(self) -> list[Token]:
        return [self.sides[1].token(index) for index in range(*self.span[2:])]

    @property
    def written(self) -> tuple[str, str]:
        """Both sides as they stand in the originals."""
        return self.sides[0].written(*self.span[:2]), self.sides[1].written(*self.span[2:])

    @property
    def times(self) -> tuple[float | None, float | None]:
        return times(*self.sides, self.span)

    @property
    def operation(self) -> Literal["substitution", "deletion", "insertion"] | None:
        if self.kind != "misheard":
            return None
        if self.span[0] == self.span[1]:
            return "insertion"
        return "deletion" if self.span[2] == self.span[3] else "substitution"


class Alignment(Sequence[Stretch]):
    """Stretches that cover both texts in order. Their counts add up to the item's."""

    def __init__(
        self, hearing: Hearing, reference: Transcript | str, hypothesis: Transcript | str
    ) -> None:
        rules = hearing.rules
        self.unit = rules.splitter.unit
        self._ties = rules.ties
        judged = rules.profile == "fair" and rules.splitter == hearing.language.splitter
        texts: tuple[Tokenised, Tokenised]
        if judged:
            texts = hearing.reference, hearing.hypothesis
        elif rules.profile == "fair":
            texts = hearing.in_other_unit()
        else:
            texts = rules.traced(hearing.reference), rules.traced(hearing.as_written)
        self.reference, self.hypothesis = Side(reference, texts[0]), Side(hypothesis, texts[1])
        sizes = hearing.language.sizes(hearing.reference) if judged else ()
        self._sizes = sizes if sizes.count(1) < len(sizes) else None
        self._rewritten = texts[1].rewritten if isinstance(texts[1], Respelled) else None
        self._sides = self.reference, self.hypothesis
        self._ends = len(texts[0].tokens), len(texts[1].tokens)
        whole = (0, self._ends[0], 0, self._ends[1])
        self._differing = list(self._judged(hearing) if judged else self._aligned(whole))

    @cached_property
    def _stretches(self) -> list[Stretch]:
        """With the matches between the differences, which most readers never need."""
        stretches: list[Stretch] = []
        ref = hyp = 0
        for stretch in self._differing:
            stretches += *self._matching((ref, stretch.span[0], hyp, stretch.span[2])), stretch
            _, ref, _, hyp = stretch.span
        return [*stretches, *self._matching((ref, self._ends[0], hyp, self._ends[1]))]

    @overload
    def __getitem__(self, index: int) -> Stretch: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Stretch]: ...
    def __getitem__(self, index: int | slice) -> Stretch | Sequence[Stretch]:
        return self._stretches[index]

    def __iter__(self) -> Iterator[Stretch]:
        return iter(self._stretches)

    def __len__(self) -> int:
        return len(self._stretches)

    def __repr__(self) -> str:
        return f"Alignment({[(stretch.kind, *stretch.written) for stretch in self]})"

    def size(self, first: int, last: int) -> int:
        """The N of reference tokens `first` to `last`."""
        return sum(self._sizes[first:last]) if self._sizes else last - first

    def differences(self) -> list[Stretch]:
        """The columns that are not plain matches."""
        if self._rewritten:
            return list(self.columns([stretch for stretch in self if stretch.kind != "match"]))
        return list(self.columns(self._differing))

    def columns(self, stretches: Sequence[Stretch] | None = None) -> Iterator[Stretch]:
        """The stretches cut as finely as they go: to one token a side, or one respelling."""
        for stretch in self if stretches is None else stretches:
            ref_start, ref_end, hyp_start, hyp_end = stretch.span
            length = max(ref_end - ref_start, hyp_end - hyp_start)
            if length == 1 or stretch.is_whole:
                yield stretch
                continue
            down, across = int(ref_start < ref_end), int(hyp_start < hyp_end)
            for step in range(length):
                ref, hyp = ref_start + step * down, hyp_start + step * across
                yield self._stretch(stretch.kind, (ref, ref + down, hyp, hyp + across))

    def _judged(self, hearing: Hearing) -> Iterator[Stretch]:
        for span, kind, sounds, substitutions in hearing.differences:
            if substitutions:
                counts = _counts(self.size(span[0], span[1]), substitutions)
                yield Stretch(kind, span, counts, None, self._sides, is_figure=True)
            elif kind == "misheard" and not sounds:
                yield from self._aligned(span)
            elif kind == "misheard" and sounds and sounds[0] == sounds[1]:
                yield self._stretch("spelling", span, sounds)
            else:
                yield self._stretch(kind, span, sounds)

    def _aligned(self, span: Span) -> Iterator[Stretch]:
        ref, ref_end, hyp, hyp_end = span
        said, shown = self.reference.tokens[ref:ref_end], self.hypothesis.tokens[hyp:hyp_end]
        if said != shown and (not said or not shown or len(said) == len(shown) == 1):
            yield self._stretch("misheard", span)  # as most are, and there is nothing to choose
            return
        for tag, a, b, c, d in aligner.align(said, shown, self._ties):
            if tag != "equal":
                yield self._stretch("misheard", (ref + a, ref + b, hyp + c, hyp + d))

    def _matching(self, span: Span) -> Iterator[Stretch]:
        ref, ref_end, hyp, hyp_end = span
        if not self._rewritten:
            if ref < ref_end:
                yield self._stretch("match", span)
            return
        for rewritten, run in groupby(self._rewritten[hyp:hyp_end]):
            length = len(list(run))
            kind: Kind = "spelling" if rewritten else "match"
            yield self._stretch(kind, (ref, ref + length, hyp, hyp + length))
            ref, hyp = ref + length, hyp + length

    def _stretch(self, kind: Kind, span: Span, sounds: tuple[str, str] | None = None) -> Stretch:
        ref_start, ref_end, hyp_start, hyp_end = span
        n = self.size(ref_start, ref_end)
        if kind != "misheard":
            counts = _counts(n)
        elif sounds:
            surplus = len(sounds[1]) - len(sounds[0])
            counts = Counts.from_cost(n, surplus, aligner.cost(*sounds, self._ties))
        else:
            said, shown = ref_end - ref_start, hyp_end - hyp_start
            both = min(said, shown)
            counts = _counts(n, both, said - both, shown - both)
        return Stretch(kind, span, counts, sounds, self._sides)
