"""Which run holds each video's captions, where a study has fetched or imported several times."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from capgauge.audit.memo import Memo, stamp
from capgauge.sets import SUCCEEDED, CaptionSet, Run
from capgauge.sets.runs import RESULT

TIKTOK = "tiktok"
NOT_FETCHED = "not_fetched"
STATUS = re.compile(r"[a-z]+(?:_[a-z]+)+|succeeded|failed")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Outcome(NamedTuple):
    run: Run | None = None
    status: str = NOT_FETCHED
    reason: str | None = None
    day: str | None = None
    """When TikTok was asked."""
    found: str = ""
    """When the study got it. A fetch that is resumed finds captions long after it began."""
    later: tuple[Run, ...] = ()
    """Other runs that have captions for it, in case the first one's prove to be a translation."""


def all_runs(caption_set: CaptionSet) -> list[Run]:
    """Oldest first."""
    return sorted(map(caption_set.run, caption_set.run_names()), key=_age)


def study_runs(runs: list[Run]) -> list[Run]:
    """Of a set's runs, all those from TikTok. A set with none offers its latest run."""
    return [run for run in runs if run.kind == TIKTOK] or runs[-1:]


def _age(run: Run) -> tuple[str, int, str]:
    return run.started, len(run.name), run.name  # fetch-9 came before fetch-10


class Outcomes:
    def __init__(self) -> None:
        self._runs: Memo[dict[str, Outcome]] = Memo()
        self._results: Memo[Outcome] = Memo()
        self._evidence: Memo[Counter[str]] = Memo()

    def by_clip(self, runs: Sequence[Run]) -> dict[str, Outcome]:
        """Each clip's first success, which judgements rest on, or else its latest failure."""
        found: dict[str, Outcome] = {}
        for run in runs:
            outcomes = self._runs.get(run.name, _state(run), partial(self._outcomes, run))
            for clip_id, outcome in outcomes.items():
                earlier = found.get(clip_id)
                if earlier is None or earlier.status != SUCCEEDED:
                    found[clip_id] = outcome
                elif outcome.status == SUCCEEDED:
                    first, second = sorted((earlier, outcome), key=lambda each: each.found)
                    later = (*earlier.later, *filter(None, [second.run]))
                    found[clip_id] = first._replace(later=later)
        return found

    def without_a_video(self, runs: Sequence[Run]) -> Counter[str]:
        """How many inputs gave no video of their own, by status."""
        each = (self._evidence.get(run.name, _state(run), partial(_evidence, run)) for run in runs)
        return sum(each, Counter())

    def _outcomes(self, run: Run) -> dict[str, Outcome]:
        fetched = not run.original()

        def outcome(clip_id: str) -> Outcome:
            result = run.result(clip_id)
            if result is None:
                return Outcome()
            reason = None if result.status == SUCCEEDED else result.reason
            asked = str(result.details.get("scrapedAt"))
            day = _DAY.match(asked)
            found = asked if day and fetched else run.started
            return Outcome(run, _plain_status(result.status), reason, day and day[0], found)

        return {
            clip_id: self._results.get(
                (run.name, clip_id),
                stamp(f"{run.folder}/clips/{clip_id}/{RESULT}"),
                partial(outcome, clip_id),
            )
            for clip_id in run.clip_ids()
        }


def _state(run: Run) -> object:
    """A finished run never changes. An unfinished one must be looked at every time."""
    return (run.started, run.finished) if run.finished else object()


def _evidence(run: Run) -> Counter[str]:
    return Counter(_plain_status(row.get("status")) for row in run.evidence())


def _plain_status(status: object) -> str:
    """Statuses are shown before anyone has listened, and a damaged row could put speech there."""
    return status if isinstance(status, str) and STATUS.fullmatch(status) else "failed"
