"""An alignment's errors as a person judges them: each run of wrong words, with its flags."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from capgauge.audit.revisions import fingerprint
from capgauge.scoring import Item
from capgauge.scoring.alignment import Alignment, times

Offsets = tuple[int, int]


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
    flagged = [
        Mistake(f.reference_offsets, f.hypothesis_offsets, f.time, f.end_time, (f.kind,))
        for f in item.flags
    ]
    parts = sorted(
        [*differences(item.alignment), *flagged],
        key=lambda part: part.reference_offsets[0] + part.caption_offsets[0],
    )
    joined: list[Mistake] = []
    for part in parts:
        if joined and _touch(joined[-1], part):
            part = _both(joined.pop(), part)
        joined.append(part)
    return tuple(_worded(part, item.reference.text, item.hypothesis.text) for part in joined)


def differences(alignment: Alignment) -> Iterator[Mistake]:
    """Each run of stretches that differ by more than spelling, as yet without its words."""
    said, shown = alignment.reference, alignment.hypothesis
    for wrong, run in groupby(alignment, lambda part: part.kind in ("misheard", "homophone")):
        if wrong:
            spans = [stretch.span for stretch in run]
            span = spans[0][0], spans[-1][1], spans[0][2], spans[-1][3]
            offsets = said.offsets(*span[:2]), shown.offsets(*span[2:])
            yield Mistake(*offsets, *times(said, shown, span))


def _touch(earlier: Mistake, later: Mistake) -> bool:
    return (
        later.reference_offsets[0] <= earlier.reference_offsets[1]
        and later.caption_offsets[0] <= earlier.caption_offsets[1]
    )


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


def _worded(part: Mistake, reference: str, captions: str) -> Mistake:
    said = " ".join(reference[slice(*part.reference_offsets)].split())
    shown = " ".join(captions[slice(*part.caption_offsets)].split())
    name = fingerprint(part.caption_offsets, said.casefold(), shown)
    return replace(part, reference=said, captions=shown, id=name)
