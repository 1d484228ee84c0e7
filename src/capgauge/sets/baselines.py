"""Which run is the baseline, and why. The log is the only record, so the two cannot disagree."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Literal

from capgauge.errors import InputError
from capgauge.sets.records import Record, as_json
from capgauge.sets.store import Store

ACCEPTED = "baseline accepted"


@dataclass(frozen=True)
class Figure:
    """One measure of a baseline and of a run, over the same clips."""

    measure: str
    """accuracy, literal accuracy, flags, KIND flags, loops, invented, chrF or mean lag."""
    scope: Literal["language", "tag", "clip", "set"]
    name: str | None
    language: str | None
    old: float | None
    """Accuracies are fractions, and lag is in seconds. None where there was no baseline."""
    new: float
    change: float | None
    """For flags, loops and invented, a rise counts whatever fell elsewhere."""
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
    run_sha256: str | None = None
    """Of the run's content. Format 1 kept neither this nor `follows`."""
    follows: list[str] | None = None
    """The `key` of each acceptance that this one took the place of."""

    @property
    def key(self) -> str:
        """It leaves out the reason, whose wording a person may correct."""
        identity = [self.time, self.run, self.previous, self.run_sha256, self.follows]
        return hashlib.sha256(as_json(identity)).hexdigest()[:16]

    def replaces(self, earlier: "Acceptance") -> bool:
        if self.follows is None:
            return earlier.follows is None and earlier.run == self.previous
        return earlier.key in self.follows


def history(store: Store) -> list[Acceptance]:
    """Every baseline so far, in the order of the log."""
    return [_acceptance(entry, store) for entry in store.entries(ACCEPTED)]


def standing(accepted: Sequence[Acceptance]) -> list[Acceptance]:
    """Those that no later one replaced: the baseline, or one for each branch that git merged."""
    latest: list[Acceptance] = []
    for each in accepted:
        latest = [old for old in latest if not each.replaces(old) and old.key != each.key] + [each]
    return latest


def fork_notice(latest: Sequence[Acceptance]) -> str:
    runs = " and ".join(f"{each.run!r} ({each.time[:10]})" for each in latest)
    return (
        f"The history of baselines has forked: {runs} were accepted on different branches. "
        "Settle which holds with `capgauge accept SET RUN --reason TEXT`."
    )


def log_acceptance(store: Store, figures: list[Figure], **details: object) -> Acceptance:
    entry = store.log(ACCEPTED, **details, figures=[asdict(figure) for figure in figures])
    return _acceptance(entry, store)


def _acceptance(entry: Record, store: Store) -> Acceptance:
    try:
        given = {each.name: entry[each.name] for each in fields(Acceptance) if each.name in entry}
        given["figures"] = [Figure(**each) for each in entry["figures"]]
        return Acceptance(**given)
    except (KeyError, TypeError):
        raise InputError(
            f"{store.path / 'log.jsonl'}: the baseline of {entry.get('time')} is damaged. "
            "Restore that line."
        ) from None
