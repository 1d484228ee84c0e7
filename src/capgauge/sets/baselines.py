"""Which run is the baseline, and why. The log is the only record, so the two cannot disagree."""

from dataclasses import asdict, dataclass, fields
from typing import Literal

from capgauge.errors import InputError
from capgauge.sets.records import Record
from capgauge.sets.store import Store

ACCEPTED = "baseline accepted"
Measure = Literal["accuracy", "literal accuracy", "flags", "invented", "mean lag"]


@dataclass(frozen=True)
class Figure:
    """One measure of a baseline and of a run, over the same clips."""

    measure: Measure
    scope: Literal["language", "tag", "clip", "set"]
    name: str | None
    language: str | None
    old: float | None
    """Accuracies are fractions, and lag is in seconds. None where there was no baseline."""
    new: float
    change: float | None
    tolerance: float
    """How much worse `new` may be, in the same unit."""
    failed: bool


@dataclass(frozen=True)
class Acceptance:
    time: str
    run: str
    previous: str | None
    reason: str
    by: str | None
    figures: list[Figure]
    lost: list[str]
    """Clips that the previous baseline had, and that this run left unscored."""
    clips: list[str]
    """The clips that were scored."""


def history(store: Store) -> list[Acceptance]:
    """Every baseline so far, oldest first. The last one holds."""
    return [_acceptance(entry, store) for entry in store.entries(ACCEPTED)]


def log_acceptance(store: Store, figures: list[Figure], **details: object) -> Acceptance:
    entry = store.log(ACCEPTED, **details, figures=[asdict(figure) for figure in figures])
    return _acceptance(entry, store)


def _acceptance(entry: Record, store: Store) -> Acceptance:
    try:
        figures = [Figure(**each) for each in entry["figures"]]
        names = (each.name for each in fields(Acceptance) if each.name != "figures")
        return Acceptance(**{name: entry[name] for name in names}, figures=figures)
    except (KeyError, TypeError):
        raise InputError(
            f"{store.path / 'log.jsonl'}: the baseline of {entry.get('time')} is damaged. "
            "Restore that line."
        ) from None
