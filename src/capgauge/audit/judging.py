"""Judging a video's errors, correcting its analysis copy, and deciding what to do with it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from capgauge.audit import remarks
from capgauge.audit.editing import unwrapped
from capgauge.audit.mistakes import Mistake
from capgauge.audit.remarks import Judged, Judgement, Place
from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.audit.study import Study
from capgauge.audit.transcribing import require_within
from capgauge.audit.verdicts import Verdicts
from capgauge.audit.videos import Checked
from capgauge.errors import InputError


def revision_of(checked: Checked, so_far: Verdicts) -> str:
    return fingerprint(so_far.entries, checked.run, checked.basis)


class Judge:
    """One person's work on one video. Given the `revision` they saw, it refuses stale changes.

    Each change is one entry in the log, so that `undo` can take it back.
    """

    def __init__(self, study: Study, clip_id: str, by: str, revision: str | None = None) -> None:
        self._study, self._id, self._by, self.revision = study, clip_id, signed(by), revision

    def judge(self, error: str, judgement: Judgement) -> None:
        """Say everything about one error, or say it anew, given a problem's id."""
        with self._turn() as (checked, so_far):
            on_it = (
                each.id for each in so_far.problems if each.mistake and each.mistake.id == error
            )
            id = error if error in so_far.remarks else next(on_it, error)
            earlier = so_far.remarks.get(id)
            given = earlier.judgement.flags if isinstance(earlier, Judged) else {}
            if isinstance(earlier, Judged) and all(each.id != id for each in checked.mistakes):
                mistake, run, place = so_far.errors.get(id), earlier.run, earlier.place
            else:
                mistake = _mistake(checked, id)
                run, place = checked.run, _place(checked, mistake)
            _check_flags(judgement.flags.items() - given.items(), mistake.flags if mistake else ())
            record = place and place._asdict()
            self._log(remarks.JUDGED, run, id, place=record, judgement=asdict(judgement))

    def add(self, judgement: Judgement, sound_seconds: float | None = None) -> str:
        """Record a problem that no difference in the words shows. Returns its id."""
        _check_flags(judgement.flags.items(), ())
        if not judgement.flags:
            raise InputError("Say what kind of problem it is.")
        if judgement.at is not None:
            require_within(self._study.set.clip(self._id), judgement.at, sound_seconds)
        with self._turn() as (checked, so_far):
            id = f"{remarks.ADDED}{so_far.entries + 1}"
            self._log(remarks.JUDGED, checked.run, id, judgement=asdict(judgement))
        return id

    def correct(self, error: str, text: str, reason: str) -> None:
        """Put `text` in the place of an error and of its earlier corrections, in the copy only."""
        if not reason.strip():
            raise InputError("Say why you are making this correction.")
        with self._turn() as (checked, so_far):
            mistake = _mistake(checked, error)
            self._log(
                remarks.CORRECTED,
                checked.run,
                remarks.correction_id(fingerprint(error, so_far.entries)),
                place=_place(checked, mistake)._asdict(),
                now=unwrapped(text),
                reason=reason.strip(),
                replaces=[id for id in so_far.corrections if so_far.errors.get(id) is mistake],
            )

    def decide(self, decision: str | None, reason: str = "") -> None:
        """None clears the decision."""
        if decision not in (*remarks.DECISIONS, None):
            raise InputError(f"The decision is one of: {', '.join(remarks.DECISIONS)}.")
        with self._turn() as (checked, so_far):
            id = remarks.decision_id(checked.run)
            if decision:
                self._log(
                    remarks.DECIDED, checked.run, id, decision=decision, reason=reason.strip()
                )
            elif so_far.decision:
                self._log(remarks.DROPPED, checked.run, id)

    def keep(self, id: str) -> None:
        """Stand by something that no longer applies."""
        with self._turn() as (checked, so_far):
            if all(each.remark.id != id for each in so_far.to_review):
                raise InputError("That is not waiting to be kept or dropped.")
            self._log(remarks.KEPT, checked.run, id)

    def drop(self, id: str) -> None:
        """Take back a judgement, a correction or a decision. The log still has it."""
        with self._turn() as (checked, so_far):
            if id not in so_far.remarks:
                raise InputError("There is no such judgement or correction to remove.")
            self._log(remarks.DROPPED, checked.run, id)

    def undo(self) -> None:
        """Take back the latest change that is still in force."""
        with self._turn() as (checked, so_far):
            if so_far.last_step is None:
                raise InputError("There is nothing to undo.")
            self._log(remarks.UNDONE, checked.run, so_far.last_step["id"])

    @contextmanager
    def _turn(self) -> Iterator[tuple[Checked, Verdicts]]:
        study = self._study
        checked = study.checked(self._id)  # before the lock, since scoring may have to wait
        with study.set.locked():
            so_far = study.verdicts(self._id, checked)
            require_latest(self.revision, revision_of(checked, so_far))
            yield checked, so_far
            if self.revision is not None:
                self.revision = revision_of(checked, study.verdicts(self._id, checked))

    def _log(self, action: str, run: str, id: str, **details: object) -> None:
        self._study.set.log(action, clip=self._id, by=self._by, run=run, id=id, **details)


def _place(checked: Checked, mistake: Mistake) -> Place:
    assert checked.captions is not None
    shown = unwrapped(checked.captions.text[slice(*mistake.caption_offsets)])
    return Place(*mistake.caption_offsets, shown, mistake.reference, checked.basis)


def _mistake(checked: Checked, error: str) -> Mistake:
    for mistake in checked.mistakes:
        if mistake.id == error:
            return mistake
    raise InputError("This video has no such error. Its reference may have been edited.")


def _check_flags(flags: Iterable[tuple[str, str]], raised: tuple[str, ...]) -> None:
    for kind, verdict in flags:
        if kind in raised:
            if verdict not in ("confirmed", "dismissed"):
                raise InputError(f"The {kind} flag can be confirmed or dismissed.")
        elif verdict != "added" or kind not in remarks.FLAGS_TO_ADD:
            raise InputError(f"The flags to add are: {', '.join(remarks.FLAGS_TO_ADD)}.")
