"""What has been judged, corrected and decided about one video, as read from the log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from capgauge.audit.editing import Edit, edited
from capgauge.sets.records import Record
from capgauge.transcript import Transcript

JUDGED, CORRECTED, WITHDRAWN, DECIDED = "judged", "corrected", "correction withdrawn", "decided"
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
    def matters(self) -> bool:
        return bool(self.flags or self.changes_classification or self.note)


class Correction(NamedTuple):
    error: str
    start: int
    """Its offsets in the original captions."""
    end: int
    was: str
    now: str
    reason: str
    by: str
    time: str


class Decision(NamedTuple):
    decision: str
    reason: str
    by: str
    time: str


@dataclass
class Verdicts:
    judgements: dict[str, Judgement] = field(default_factory=dict)
    corrections: dict[str, Correction] = field(default_factory=dict)
    decision: Decision | None = None
    entries: int = 0

    @classmethod
    def read(cls, entries: Iterable[Record]) -> "Verdicts":
        """From one clip's log entries. A later entry about an error replaces an earlier one."""
        found = cls()
        for entry in entries:
            action = entry.get("action")
            if action == JUDGED:
                found.judgements[entry["error"]] = Judgement(**entry["judgement"])
            elif action == CORRECTED:
                correction = Correction(*(entry[name] for name in Correction._fields))
                found.corrections[correction.error] = correction
            elif action == WITHDRAWN:
                found.corrections.pop(entry["error"], None)
            elif action == DECIDED:
                found.decision = Decision(*(entry[name] for name in Decision._fields))
            else:
                continue
            found.entries += 1
        return found

    @property
    def added(self) -> dict[str, Judgement]:
        """The added problems. One whose flags were all taken off again is gone."""
        return {
            error: judgement
            for error, judgement in self.judgements.items()
            if error.startswith(ADDED) and judgement.flags
        }

    def analysis_copy(self, captions: Transcript) -> Transcript:
        """The captions with every correction made. The original is not touched."""
        edits = [Edit(each.start, each.end, each.now) for each in self.corrections.values()]
        return edited(captions, edits) if edits else captions
