"""An alignment's errors as a person judges them: each run of wrong words, with its flags."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby

from capgauge.audit.revisions import fingerprint
from capgauge.scoring import Item
from capgauge.scoring.alignment import Alignment, Side, times

Offsets = tuple[int, int]
_NEAR = 60  # characters, in both texts together


@dataclass(frozen=True)
class Mistake:
    reference_offsets: Offsets
    caption_offsets: Offsets
    time: float | None
    end_time: float | None
    flags: tuple[str, ...] = ()
    reference: str = ""
    captions: str = ""
    id: str = ""
    """Captions never change, so it survives edits elsewhere in the reference."""


def mistakes_in(item: Item) -> tuple[Mistake, ...]:
    """In order. A flag that covers several runs, such as a lost phrase, joins them."""
    parts = list(differences(item.alignment))
    for flag in item.flags:
        offsets = flag.reference_offsets, flag.hypothesis_offsets
        marked = Mistake(*offsets, flag.time, flag.end_time)
        under = _under(parts, marked)
        joined = reduce(_both, parts[under] or [marked])
        parts[under] = [replace(joined, flags=tuple(dict.fromkeys([*joined.flags, flag.kind])))]
    return tuple(_worded(placed(part, item.alignment), item.alignment) for part in parts)


def differences(alignment: Alignment) -> Iterator[Mistake]:
    """Each run of stretches that differ by more than spelling, as yet without its words."""
    said, shown = alignment.reference, alignment.hypothesis
    for wrong, run in groupby(alignment, lambda part: part.kind in ("misheard", "homophone")):
        if wrong:
            spans = [stretch.span for stretch in run]
            span = spans[0][0], spans[-1][1], spans[0][2], spans[-1][3]
            offsets = said.offsets(*span[:2]), shown.offsets(*span[2:])
            yield Mistake(*offsets, *times(said, shown, span))


def placed(part: Mistake, alignment: Alignment) -> Mistake:
    """Words that open a sentence are missing from the start of it, not the end of the last."""
    said, shown = part.reference_offsets, part.caption_offsets
    return replace(
        part,
        reference_offsets=_gap(alignment.reference, said, alignment.hypothesis, shown),
        caption_offsets=_gap(alignment.hypothesis, shown, alignment.reference, said),
    )


def _gap(side: Side, gap: Offsets, other: Side, words: Offsets) -> Offsets:
    if gap[0] < gap[1]:
        return gap
    before = bisect_left(other.spans, (words[0], 0))
    lead = other.text[other.spans[before - 1][1] : words[0]] if before else "\n"
    after = bisect_left(side.spans, (gap[0], 0))
    return (side.spans[after][0],) * 2 if lead.strip(" ") and after < len(side.spans) else gap


def _under(parts: list[Mistake], flagged: Mistake) -> slice:
    """The runs that a flag is about. It goes by sound, so it may lie a little off the written."""
    first = bisect_left(parts, _start(flagged), key=_end)
    last = bisect_right(parts, _end(flagged), key=_start)
    if first < last:
        return slice(first, last)
    gaps = {
        place: max(_start(parts[place]) - _end(flagged), _start(flagged) - _end(parts[place]))
        for place in range(max(first - 1, 0), min(first + 1, len(parts)))
    }
    near = [place for place in sorted(gaps, key=gaps.__getitem__) if gaps[place] <= _NEAR]
    return slice(near[0], near[0] + 1) if near else slice(first, first)


def _start(part: Mistake) -> int:
    return part.reference_offsets[0] + part.caption_offsets[0]


def _end(part: Mistake) -> int:
    return part.reference_offsets[1] + part.caption_offsets[1]


def _both(a: Mistake, b: Mistake) -> Mistake:
    known = [time for time in (a.time, a.end_time, b.time, b.end_time) if time is not None]
    return Mistake(
        _cover(a.reference_offsets, b.reference_offsets),
        _cover(a.caption_offsets, b.caption_offsets),
        min(known, default=None),
        max(known, default=None),
        tuple(dict.fromkeys(a.flags + b.flags)),
    )


def _cover(a: Offsets, b: Offsets) -> Offsets:
    return min(a[0], b[0]), max(a[1], b[1])


def _worded(part: Mistake, alignment: Alignment) -> Mistake:
    said = " ".join(alignment.reference.text[slice(*part.reference_offsets)].split())
    shown = " ".join(alignment.hypothesis.text[slice(*part.caption_offsets)].split())
    name = fingerprint(part.caption_offsets, said.casefold(), shown)
    return replace(part, reference=said, captions=shown, id=name)
