"""How far two listeners agree, and settling where they do not."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from capgauge.audit.editing import Edit, edited
from capgauge.audit.mistakes import Mistake, Offsets, differences, placed
from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.audit.transcribing import blind_transcription, revise
from capgauge.errors import InputError
from capgauge.scoring import Counts, Item, Scorer
from capgauge.sets import CaptionSet, Clip
from capgauge.sets.listening import UNCLEAR
from capgauge.transcript import Cue, Transcript

SETTLED = "differences settled"
_UNCLEAR_TOKEN = "¤"  # survives every profile, so that a mark faces the other listener's word


class Difference(NamedTuple):
    offsets: Offsets
    """In the reference."""
    first: str
    second: str
    time: float | None
    end_time: float | None


class Agreement(NamedTuple):
    first_by: str | None
    second_by: str
    counts: Counts
    """The second listener against the first, as both submitted."""
    reference: Transcript
    differences: tuple[Difference, ...]
    """Between the reference as it now stands and the second listener."""

    @property
    def revision(self) -> str:
        return fingerprint(self.reference.text, self.differences)


def share_agreed(between_listeners: Counts) -> float | None:
    """One minus the error rate, and never less than none."""
    accuracy = between_listeners.accuracy
    return None if accuracy is None else max(accuracy, 0)


def agreement_on(clip: Clip, scorer: Scorer) -> Agreement | None:
    """None until both listeners have submitted."""
    second = blind_transcription(clip, "second")
    if second is None or (reference := clip.reference()) is None:
        return None
    first = blind_transcription(clip, "first") or reference
    now, other = reference.transcript, second.transcript
    alignment = _scored(now, other, scorer).alignment
    parts = (placed(part, alignment) for part in differences(alignment))
    found = tuple(_difference(part, now.text, other.text) for part in parts)
    counts = _scored(first.transcript, other, scorer).counts
    return Agreement(first.by, second.by, counts, now, found)


def settle_differences(
    caption_set: CaptionSet,
    clip_id: str,
    scorer: Scorer,
    wording: Mapping[int, str],
    *,
    by: str,
    revision: str | None = None,
) -> None:
    """Put `wording` into the reference, each in the place of the difference with that number."""
    by = signed(by)
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        agreement = agreement_on(clip, scorer)
        if agreement is None:
            raise InputError("There is nothing to settle until both listeners have submitted.")
        require_latest(revision, agreement.revision)
        edits = [
            Edit(*difference.offsets, wording[place].strip())
            for place, difference in enumerate(agreement.differences)
            if wording.get(place, difference.first).split() != difference.first.split()
        ]
        if edits:
            new = edited(agreement.reference, edits)
            revise(clip, new.cues or [Cue(new.text)], by=by, reason=SETTLED)
        found = len(agreement.differences)
        caption_set.log(SETTLED, clip=clip.id, by=by, differences=found, changed=len(edits))


def _scored(first: Transcript, second: Transcript, scorer: Scorer) -> Item:
    def with_tokens(transcript: Transcript) -> Transcript:
        text = UNCLEAR.sub(lambda mark: _UNCLEAR_TOKEN.center(len(mark[0])), transcript.text)
        return replace(transcript, text=text)

    return scorer.score(with_tokens(first), with_tokens(second)).items[0]


def _difference(part: Mistake, first: str, second: str) -> Difference:
    offsets = _with_marks(first, part.reference_offsets)
    other = " ".join(second[slice(*_with_marks(second, part.caption_offsets))].split())
    return Difference(offsets, first[slice(*offsets)], other, part.time, part.end_time)


def _with_marks(text: str, offsets: Offsets) -> Offsets:
    """Offsets that begin or end inside a mark, widened to hold it whole."""
    start, end = offsets
    for mark in UNCLEAR.finditer(text):
        if mark.start() < start < mark.end():
            start = mark.start() if start < end else mark.end()
        if mark.start() < end < mark.end():
            end = mark.end()
    return start, end
