"""Judging a video's errors, correcting its analysis copy, and deciding what to do with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from capgauge.audit import verdicts
from capgauge.audit.mistakes import Mistake
from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.audit.study import Study
from capgauge.audit.verdicts import Judgement, Verdicts
from capgauge.audit.videos import Checked
from capgauge.errors import InputError


def revision_of(checked: Checked, so_far: Verdicts) -> str:
    return fingerprint(so_far.entries, [mistake.id for mistake in checked.mistakes])


class Judge:
    """One person's work on one video. Given the `revision` they saw, it refuses stale changes."""

    def __init__(self, study: Study, clip_id: str, by: str, revision: str | None = None) -> None:
        self._study, self._id, self._by, self.revision = study, clip_id, signed(by), revision

    def judge(self, error: str, judgement: Judgement) -> None:
        """Say everything about one error, or about a problem that `add` made."""
        with self._turn() as (checked, so_far):
            words = {}
            raised: tuple[str, ...] = ()
            if error not in so_far.added:
                mistake = _mistake(checked, error)
                words = {"reference": mistake.reference, "captions": mistake.captions}
                raised = mistake.flags
            _check_flags(judgement, raised)
            self._log(verdicts.JUDGED, error=error, **words, judgement=asdict(judgement))

    def add(self, judgement: Judgement) -> str:
        """Record a problem that no difference in the words shows. Returns its id."""
        _check_flags(judgement, ())
        if not judgement.flags:
            raise InputError("Say what kind of problem it is.")
        with self._turn() as (_, so_far):
            error = f"{verdicts.ADDED}{so_far.entries + 1}"
            self._log(verdicts.JUDGED, error=error, judgement=asdict(judgement))
        return error

    def correct(self, error: str, text: str, reason: str) -> None:
        """Put `text` in the place of an error, in the analysis copy only."""
        if not reason.strip():
            raise InputError("Say why you are making this correction.")
        with self._turn() as (checked, so_far):
            start, end = _mistake(checked, error).caption_offsets
            for other in so_far.corrections.values():
                # Only an edited reference can give two errors the same caption words.
                overlaps = (other.start < end and start < other.end) or other[1:3] == (start, end)
                if overlaps and other.error != error:
                    self._log(verdicts.WITHDRAWN, error=other.error)
            assert checked.captions is not None
            self._log(
                verdicts.CORRECTED,
                error=error,
                start=start,
                end=end,
                was=checked.captions.text[start:end],
                now=" ".join(text.split()),
                reason=reason.strip(),
            )

    def withdraw(self, error: str) -> None:
        """Take a correction out of the analysis copy. The log keeps both."""
        with self._turn() as (_, so_far):
            if error not in so_far.corrections:
                raise InputError("There is no such correction to undo.")
            self._log(verdicts.WITHDRAWN, error=error)

    def decide(self, decision: str, reason: str = "") -> None:
        if decision not in verdicts.DECISIONS:
            raise InputError(f"The decision is one of: {', '.join(verdicts.DECISIONS)}.")
        with self._turn():
            self._log(verdicts.DECIDED, decision=decision, reason=reason.strip())

    @contextmanager
    def _turn(self) -> Iterator[tuple[Checked, Verdicts]]:
        study = self._study
        checked = study.checked(self._id)  # before the lock, since scoring may have to wait
        with study.set.locked():
            so_far = study.verdicts(self._id)
            require_latest(self.revision, revision_of(checked, so_far))
            yield checked, so_far
            if self.revision is not None:
                self.revision = revision_of(checked, study.verdicts(self._id))

    def _log(self, action: str, **details: object) -> None:
        self._study.set.log(action, clip=self._id, by=self._by, **details)


def _mistake(checked: Checked, error: str) -> Mistake:
    for mistake in checked.mistakes:
        if mistake.id == error:
            return mistake
    raise InputError("This video has no such error. Its reference may have been edited.")


def _check_flags(judgement: Judgement, raised: tuple[str, ...]) -> None:
    for kind, verdict in judgement.flags.items():
        if kind in raised:
            if verdict not in ("confirmed", "dismissed"):
                raise InputError(f"The {kind} flag can be confirmed or dismissed.")
        elif verdict != "added" or kind not in verdicts.FLAGS_TO_ADD:
            raise InputError(f"The flags to add are: {', '.join(verdicts.FLAGS_TO_ADD)}.")
