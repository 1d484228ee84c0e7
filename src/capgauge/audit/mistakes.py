"""An alignment's errors as a person judges them: each run of wrong words, with its flags."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from capgauge.audit.editing import unwrapped
from capgauge.audit.revisions import fingerprint
from capgauge.languages.passages import Span
from capgauge.scoring import Item
from capgauge.scoring.alignment import Alignment, Side, times
from capgauge.sets.listening import cue_offsets
from capgauge.transcript import Transcript

Offsets = tuple[int, int]
_NEAR = 60  # characters, in both texts together
_CONTEXT = 32  # characters on each side of an excerpt
_NUMERAL = r"[$€£¥]?[\d〇零一二两兩三四五六七八九十百千万萬億亿]+(?:[.,:]\d+)*[%％]?"
# What a person reads as one word, though it is compared in pieces.
_READ_WHOLE = {
    "word": re.compile(_NUMERAL),
    "char": re.compile(rf"{_NUMERAL}|[A-Za-zＡ-Ｚａ-ｚ]+|[ァ-ヺー]+"),
}


class Excerpt(NamedTuple):
    before: str = ""
    words: str = ""
    after: str = ""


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
    """It differs once the run, the place in its captions or the words heard there do."""


def mistakes_in(item: Item, run: str = "", cuts: Sequence[int] = ()) -> tuple[Mistake, ...]:
    """In order. A flag that covers several runs, such as a lost phrase, joins them.

    None goes on past one of `cuts`, which are offsets in the reference, in order.
    """
    parts = list(differences(item.alignment, cuts))
    for flag in item.flags:
        offsets = flag.reference_offsets, flag.hypothesis_offsets
        marked = Mistake(*offsets, flag.time, flag.end_time)
        under = _under(parts, marked)
        uncut = groupby(
            parts[under] or [marked], lambda part: bisect_right(cuts, part.reference_offsets[0])
        )
        joined = [reduce(_both, some) for _, some in uncut]
        parts[under] = [
            replace(each, flags=tuple(dict.fromkeys([*each.flags, flag.kind]))) for each in joined
        ]
    return tuple(_worded(placed(part, item.alignment), item.alignment, run) for part in parts)


def differences(alignment: Alignment, cuts: Sequence[int] = ()) -> Iterator[Mistake]:
    """Each run of stretches that differ by more than spelling, as yet without its words."""
    said, shown = alignment.reference, alignment.hypothesis
    fresh = {bisect_left(said.spans, (cut, 0)) for cut in cuts}
    runs: list[Span] = []
    goes_on = False
    for wrong, span in _whole_words(alignment, finely=bool(cuts)):
        if wrong and goes_on and not (runs[-1][0] < span[0] < span[1] and span[0] in fresh):
            runs[-1] = _spanning(runs[-1], span)
        elif wrong:
            runs.append(span)
        goes_on = wrong
    for span in runs:
        yield Mistake(said.offsets(*span[:2]), shown.offsets(*span[2:]), *times(said, shown, span))


def cue_starts(transcript: Transcript) -> list[int]:
    """Cuts that keep each error within one cue."""
    return [start for start, _ in cue_offsets(transcript)[1:]]


def excerpt(text: str, offsets: Offsets) -> Excerpt:
    """The text at `offsets` and around it, cut at spaces where it has them."""
    start, end = offsets
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "…" + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    # Unwrapped together, since a break at a seam may or may not stand for a space.
    parts = (part.replace("\0", "") for part in (before, text[start:end], after))
    return Excerpt(*unwrapped("\0".join(parts)).split("\0"))


def _whole_words(alignment: Alignment, *, finely: bool) -> list[tuple[bool, Span]]:
    """The alignment's parts, each with whether it is wrong. 15 against 50 is one part."""
    whole = _READ_WHOLE[alignment.unit]
    said, shown = (_later_pieces(s, whole) for s in (alignment.reference, alignment.hypothesis))
    parts: list[tuple[bool, Span]] = []
    for stretch in alignment.columns() if finely or said or shown else alignment:
        wrong, span = stretch.kind in ("misheard", "homophone"), stretch.span
        if span[0] in said or span[2] in shown:
            parts[-1] = (wrong or parts[-1][0], _spanning(parts[-1][1], span))
        else:
            parts.append((wrong, span))
    return parts


def _later_pieces(side: Side, whole: re.Pattern[str]) -> set[int]:
    """The tokens that go on with the word of the token before."""
    return {
        index
        for word in whole.finditer(side.text)
        for index in range(
            bisect_left(side.spans, (word.start(), 0)) + 1, bisect_left(side.spans, (word.end(), 0))
        )
    }


def _spanning(first: Span, last: Span) -> Span:
    return first[0], last[1], first[2], last[3]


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


def _worded(part: Mistake, alignment: Alignment, run: str) -> Mistake:
    said = unwrapped(alignment.reference.text[slice(*part.reference_offsets)])
    shown = unwrapped(alignment.hypothesis.text[slice(*part.caption_offsets)])
    name = fingerprint(run, part.caption_offsets, said.casefold())
    return replace(part, reference=said, captions=shown, id=name)
