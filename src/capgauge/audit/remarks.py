"""A video's judgements, corrections and decisions, as its entries in the log leave them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from capgauge.sets.records import Record

JUDGED, CORRECTED, DECIDED = "judged", "corrected", "decided"
KEPT, DROPPED, UNDONE = "kept", "dropped", "undone"
ACTIONS = (JUDGED, CORRECTED, DECIDED, KEPT, DROPPED, UNDONE)
FLAGS_TO_ADD = ("negation", "number", "name", "unit", "speaker", "omission")
DECISIONS = ("keep", "correct", "exclude", "recheck", "code by hand")
ADDED = "added-"
"""Begins the id of a problem that no difference in the words shows, such as a wrong speaker."""


@dataclass(frozen=True)
class Judgement:
    flags: Mapping[str, str] = field(default_factory=dict)
    """Each kind's verdict: confirmed or dismissed, or added where capgauge raised no flag."""
    changes_classification: bool | None = None
    note: str = ""
    at: float | None = None
    """Seconds into the video, for an added problem."""

    @property
    def is_blank(self) -> bool:
        return not self.flags and self.changes_classification is None and not self.note

    @property
    def ruled_on(self) -> set[str]:
        """The kinds of flag that capgauge had raised, and that have a verdict."""
        return {kind for kind, verdict in self.flags.items() if verdict != "added"}


class Place(NamedTuple):
    """A stretch of a run's captions, which never change, and what was heard there at the time."""

    start: int
    end: int
    captions: str
    reference: str
    basis: str | None
    """The video's `Checked.basis` at the time."""


@dataclass(frozen=True, kw_only=True)
class Remark:
    id: str
    run: str
    by: str
    time: str
    place: Place | None = None
    kept_on: str | None = None
    """The run that was being scored when someone chose to keep it, though it no longer applied."""


@dataclass(frozen=True, kw_only=True)
class Judged(Remark):
    judgement: Judgement


@dataclass(frozen=True, kw_only=True)
class Correction(Remark):
    place: Place = field()
    now: str
    reason: str

    @property
    def was(self) -> str:
        return self.place.captions


@dataclass(frozen=True, kw_only=True)
class Decision(Remark):
    decision: str
    reason: str


def correction_id(error: str) -> str:
    return f"correction-{error}"


def decision_id(run: str) -> str:
    return f"decision-{run}"


def steps_in_force(entries: Iterable[Record]) -> list[Record]:
    """Of a video's entries, those that have not been undone."""
    steps: list[Record] = []
    for entry in entries:
        if entry["action"] == UNDONE:
            del steps[-1:]
        else:
            steps.append(entry)
    return steps


def remarks_after(steps: Iterable[Record]) -> dict[str, Remark]:
    """By id, the latest last. A later step with the same id replaces an earlier one."""
    remarks: dict[str, Remark] = {}
    for step in steps:
        id, earlier = step["id"], remarks.get(step["id"])
        if step["action"] == KEPT:
            if earlier:
                remarks[id] = replace(earlier, kept_on=step["run"])
            continue
        for gone in (id, *step.get("replaces", ())):
            remarks.pop(gone, None)
        if step["action"] != DROPPED:
            kept_on = earlier.kept_on if isinstance(earlier, Judged) else None
            remarks[id] = replace(_remark(step), kept_on=kept_on)
    return remarks


def _remark(step: Record) -> Remark:
    common = {key: step[key] for key in ("id", "run", "by", "time")}
    if place := step.get("place"):
        common["place"] = Place(**place)
    if step["action"] == JUDGED:
        return Judged(**common, judgement=Judgement(**step["judgement"]))
    if step["action"] == CORRECTED:
        return Correction(**common, now=step["now"], reason=step["reason"])
    return Decision(**common, decision=step["decision"], reason=step["reason"])
