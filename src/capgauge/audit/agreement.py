"""How far two listeners agree, and where they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from capgauge.audit.editing import unwrapped
from capgauge.audit.mistakes import Offsets, cue_starts, differences, placed
from capgauge.audit.revisions import fingerprint
from capgauge.audit.transcribing import (
    SECOND_SUBMITTED,
    blind_transcription,
    passages_of,
    replaced_references,
)
from capgauge.scoring import Counts, Scorer
from capgauge.sets import Clip
from capgauge.sets.listening import UNCLEAR, compared_parts, cue_offsets
from capgauge.sets.records import Record
from capgauge.transcript import Cue, Transcript

_UNCLEAR_TOKEN = "¤"  # survives every profile, so that a mark faces the other listener's word


class Difference(NamedTuple):
    id: str
    """It survives edits elsewhere in the reference."""
    offsets: Offsets
    """In the reference."""
    first: str
    second: str
    time: float | None
    end_time: float | None


class Facing(NamedTuple):
    """What both listeners wrote for one stretch of the sound."""

    first: Sequence[Cue]
    second: Sequence[Cue]
    offsets: Offsets
    """Of `first`, in its transcript."""


class Agreement(NamedTuple):
    first_by: str | None
    second_by: str
    counts: Counts
    """The second listener against the first, as both submitted, less their unclear words."""
    reference: Transcript
    facing: tuple[Facing, ...]
    differences: tuple[Difference, ...]
    """Between the reference as it now stands and the second listener."""

    @property
    def revision(self) -> str:
        return fingerprint(self.reference.text, self.differences)


def share_agreed(between_listeners: Counts) -> float | None:
    """One minus the error rate, and never less than none."""
    accuracy = between_listeners.accuracy
    return None if accuracy is None else max(accuracy, 0)


def agreement_on(clip: Clip, log: Sequence[Record], scorer: Scorer) -> Agreement | None:
    """None until both listeners have submitted. `log` is the clip's entries."""
    second = blind_transcription(clip, "second")
    if second is None or (reference := clip.reference()) is None:
        return None
    now, heard = reference.transcript, passages_of(second.transcript)
    blind = blind_transcription(clip, "first")
    actions = [entry.get("action") for entry in log]
    turn = actions.index(SECOND_SUBMITTED) if SECOND_SUBMITTED in actions else len(log)
    then = next(replaced_references(clip, log[turn:]), now)
    versions = [blind.transcript, *replaced_references(clip, log[:turn]), then] if blind else [then]
    facing = tuple(_facing(now, heard))
    found = tuple(each for pair in facing for each in _differences(pair, scorer))
    counts = _counts(_as_first_written(versions, heard), heard, scorer)
    return Agreement((blind or reference).by, second.by, counts, now, facing, found)


def _as_first_written(versions: Sequence[Transcript], spans: Sequence[Cue]) -> Sequence[Cue]:
    """The first listener's earliest words for each of the spans that the second was given."""
    earliest = {cue[1:3]: cue for each in reversed(versions) for cue in passages_of(each)}
    if all(span[1:3] in earliest for span in spans):
        return [earliest[span[1:3]] for span in spans]
    return [cue for pair in _facing(versions[-1], spans) for cue in pair.first]


def _counts(first: Sequence[Cue], second: Sequence[Cue], scorer: Scorer) -> Counts:
    """Either listener's mark leaves out the other's words opposite."""
    a, b = Transcript.from_cues(first), Transcript.from_cues(second)
    a, b, _ = compared_parts(None, a, b, scorer.language)
    b, a, _ = compared_parts(None, b, a, scorer.language)
    return scorer.score(a, b).items[0].counts


def _facing(first: Transcript, second: Sequence[Cue]) -> Iterator[Facing]:
    """Passages paired by their times. One that only one listener heard is left out."""
    cues, offsets = passages_of(first), cue_offsets(first) or [(0, len(first.text))]
    partners = [_closest(cue, second) for cue in cues]
    extra = {
        place: partners[own]
        for place, cue in enumerate(second)
        if place not in partners and (own := _closest(cue, cues)) is not None
    }
    for partner in sorted({each for each in partners if each is not None}):
        own_places = [place for place, each in enumerate(partners) if each == partner]
        start, end = own_places[0], own_places[-1]
        others = [cue for place, cue in enumerate(second) if extra.get(place, place) == partner]
        yield Facing(cues[start : end + 1], others, (offsets[start][0], offsets[end][1]))


def _closest(cue: Cue, others: Sequence[Cue]) -> int | None:
    """Which of `others` shares the most time with `cue`. One without times is the whole video."""

    def shared(other: Cue) -> float:
        if cue.start_ms is None or other.start_ms is None:
            return inf
        return min(cue.end_ms or inf, other.end_ms or inf) - max(cue.start_ms, other.start_ms)

    best = max(range(len(others)), key=lambda place: shared(others[place]))
    return best if shared(others[best]) > 0 else None


def _differences(pair: Facing, scorer: Scorer) -> Iterator[Difference]:
    first, second = Transcript.from_cues(pair.first), Transcript.from_cues(pair.second)
    alignment = scorer.score(_with_tokens(first), _with_tokens(second)).items[0].alignment
    for part in differences(alignment, cue_starts(first)):
        part = placed(part, alignment)
        start, end = _with_marks(first.text, part.reference_offsets)
        other = _with_marks(second.text, part.caption_offsets)
        words = unwrapped(first.text[start:end]), unwrapped(second.text[slice(*other)])
        offsets = pair.offsets[0] + start, pair.offsets[0] + end
        id = fingerprint(pair.second[0].start_ms, other, words)
        yield Difference(id, offsets, *words, part.time, part.end_time)


def _with_tokens(transcript: Transcript) -> Transcript:
    text = UNCLEAR.sub(lambda mark: _UNCLEAR_TOKEN.center(len(mark[0])), transcript.text)
    return replace(transcript, text=text)


def _with_marks(text: str, offsets: Offsets) -> Offsets:
    """Offsets that begin or end inside a mark, widened to hold it whole."""
    start, end = offsets
    for mark in UNCLEAR.finditer(text):
        if mark.start() < start < mark.end():
            start = mark.start() if start < end else mark.end()
        if mark.start() < end < mark.end():
            end = mark.end()
    return start, end
