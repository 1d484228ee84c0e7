"""Settling two listeners' differences into the reference."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from capgauge.audit.agreement import Agreement
from capgauge.audit.editing import Edit, edited, unwrapped
from capgauge.audit.revisions import require_latest, signed
from capgauge.audit.transcribing import (
    REPLACED,
    passages_of,
    replaced_references,
    revise,
    sheet,
)
from capgauge.errors import InputError
from capgauge.sets import CaptionSet, Clip
from capgauge.sets.records import Record
from capgauge.transcript import Transcript

SETTLED, UNSETTLED = "differences settled", "settlement undone"
_CHOICES = "settling.json"


def settlement(log: Sequence[Record]) -> Record | None:
    """Of a clip's entries, the latest settlement that has not been undone."""
    made: list[Record] = []
    for entry in log:
        if entry.get("action") == SETTLED:
            made.append(entry)
        elif entry.get("action") == UNSETTLED:
            del made[-1:]
    return made[-1] if made else None


def can_undo(log: Sequence[Record]) -> bool:
    """Whether the reference is still as a settlement left it."""
    changes = [entry for entry in log if entry.get("action") in (SETTLED, UNSETTLED, REPLACED)]
    return bool(changes) and changes[-1]["action"] == SETTLED


def choices(clip: Clip, agreement: Agreement) -> list[str]:
    """The words chosen so far for each difference. They begin as the reference's."""
    chosen = clip.read_json(_CHOICES) or {}
    return [chosen.get(each.id, each.first) for each in agreement.differences]


class Settler:
    """Work on one video's differences. Given the `revision` seen, it refuses stale changes.

    A `wording` gives what was said, by a difference's place. The rest stay as they are.
    """

    def __init__(
        self, caption_set: CaptionSet, clip_id: str, agreement: Agreement, revision: str | None
    ) -> None:
        require_latest(revision, agreement.revision)
        self._set, self._id, self._agreement = caption_set, clip_id, agreement

    def save(self, wording: Mapping[int, str]) -> None:
        """Keep the choices so far. The reference does not change yet."""
        with self._turn() as clip:
            self._remember(clip, wording)

    def settle(self, wording: Mapping[int, str], *, by: str) -> None:
        by, agreement = signed(by), self._agreement
        edits = [
            Edit(*difference.offsets, words)
            for place, difference in enumerate(agreement.differences)
            if (words := unwrapped(wording.get(place, difference.first))) != difference.first
        ]
        with self._turn() as clip:
            self._remember(clip, wording)
            if edits:
                self._revise(clip, edited(agreement.reference, self._whole(edits)), by, SETTLED)
            found = len(agreement.differences)
            self._set.log(SETTLED, clip=clip.id, by=by, differences=found, changed=len(edits))

    def undo(self, *, by: str) -> None:
        """Bring back the reference from before the settlement, and the choices that were made."""
        by = signed(by)
        with self._turn() as clip:
            log = self._set.entries(clip=clip.id)
            if not (can_undo(log) and (made := settlement(log))):
                raise InputError("There is no settlement to undo, or the text has changed since.")
            if made["changed"]:
                self._revise(clip, [*replaced_references(clip, log)][-1], by, UNSETTLED)
            self._set.log(UNSETTLED, clip=clip.id, by=by)

    @contextmanager
    def _turn(self) -> Iterator[Clip]:
        with self._set.locked():
            clip = self._set.clip(self._id)
            reference = clip.reference()
            require_latest(
                self._agreement.reference.text, reference.transcript.text if reference else ""
            )
            yield clip

    def _remember(self, clip: Clip, wording: Mapping[int, str]) -> None:
        found = enumerate(self._agreement.differences)
        chosen = {each.id: wording[place] for place, each in found if place in wording}
        clip.write_json(_CHOICES, (clip.read_json(_CHOICES) or {}) | chosen)

    def _whole(self, edits: list[Edit]) -> list[Edit]:
        """A second listener who is right throughout gives their punctuation and lines too."""
        agreement = self._agreement
        if edits != [Edit(*each.offsets, each.second) for each in agreement.differences]:
            return edits
        for first, second, (start, end) in agreement.facing:
            if len(first) == 1:
                edits = [edit for edit in edits if not start <= edit.start <= end]
                edits.append(Edit(start, end, "\n".join(cue.text for cue in second)))
        return edits

    def _revise(self, clip: Clip, new: Transcript, by: str, reason: str) -> None:
        if sheet(clip).unsubmitted_changes:
            raise InputError("This transcription has an edit under way. Save or discard it first.")
        revise(clip, passages_of(new), by=by, reason=reason)
