"""The gate: a run may fall behind the baseline only by the set's tolerances, or with a reason."""

from dataclasses import dataclass

from capgauge.errors import InputError
from capgauge.experiments.gate_bench import LAG_UNCHECKED, lag_figures, sound_notes
from capgauge.experiments.gate_figures import compare_scores
from capgauge.experiments.identical import Change, changes_between, exact_text
from capgauge.progress import Progress, no_progress
from capgauge.scoring import Score
from capgauge.sets import CaptionSet, Run
from capgauge.sets.baselines import Acceptance, Figure, history, log_acceptance
from capgauge.sets.scoring import NOT_IN_RUN, NOT_IN_SET, score_run


@dataclass(frozen=True)
class Verdict:
    run: str
    baseline: str
    signature: str
    figures: list[Figure]
    lost: dict[str, str]
    """Clips that the baseline had and the run does not, each with why it is unscored."""
    not_compared: dict[str, str]
    """The other clips that are in no figure, each with why."""
    differences: dict[str, list[Change]] | None
    """By clip, where the texts had to be identical."""
    notes: list[str]

    @property
    def passed(self) -> bool:
        return not (self.lost or self.differences or any(each.failed for each in self.figures))


def check(
    caption_set: CaptionSet, name: str, *, identical: bool = False, progress: Progress = no_progress
) -> Verdict:
    """Score a run and the baseline afresh, under the same references and rules, and compare."""
    run = _finished_run(caption_set, name)
    accepted = _current(caption_set)
    if accepted is None:
        raise InputError(
            "The set has no baseline to check against. "
            "Make a run the baseline with `capgauge accept SET RUN --reason TEXT`."
        )
    baseline = caption_set.find_run(accepted.run)
    if baseline is None:
        raise InputError(
            f"The baseline, run {accepted.run!r}, is no longer in the set. "
            "Restore it, or accept another run."
        )
    _refuse_other_audio(caption_set, baseline, run, progress)
    notes = sound_notes(baseline, run)
    old, new = (_score(caption_set, each, progress) for each in (baseline, run))
    lost = _lost(accepted, old, new)
    differences = _differences(baseline, run, lost) if identical else None
    figures = compare_scores(old, new, caption_set.settings.tolerances)
    if not (figures or lost or (identical and _has_text(baseline))):
        raise InputError(
            f"The baseline {baseline.name!r} has no scored clip to compare. "
            "`capgauge report SET` shows which clips wait for a reference."
        )
    allowed_lag = caption_set.settings.tolerances.lag
    lags = [f for f in lag_figures((baseline, old), (run, new), allowed_lag) if f.old is not None]
    figures += lags
    notes += [LAG_UNCHECKED] * (allowed_lag is not None and not lags)
    had = set(old.ids)
    not_compared = {id: "the baseline did not have it" for id in new.ids if id not in had}
    not_compared |= {item.id: item.reason for item in new.unscored if item.id not in lost}
    return Verdict(
        run.name, baseline.name, new.signature, figures, lost, not_compared, differences, notes
    )


def accept(
    caption_set: CaptionSet,
    name: str,
    reason: str,
    *,
    by: str | None = None,
    progress: Progress = no_progress,
) -> Acceptance:
    """Make a run the baseline, and log why, with the figures before and after."""
    if not reason.strip():
        raise InputError("Give a --reason: a baseline moves only with a written one.")
    run = _finished_run(caption_set, name)
    new = _score(caption_set, run, progress)
    if not new.items and not _has_text(run):
        raise InputError(f"Run {run.name!r} has captions for no clip, so it cannot be a baseline.")
    while True:
        accepted = _current(caption_set)
        previous = caption_set.find_run(accepted.run) if accepted else None
        old = _score(caption_set, previous, progress) if previous else None
        figures = compare_scores(old, new, caption_set.settings.tolerances)
        before = (previous, old) if previous and old else None
        figures += lag_figures(before, (run, new), caption_set.settings.tolerances.lag)
        with caption_set.locked():
            if _current(caption_set) == accepted:  # or another command moved it meanwhile
                return log_acceptance(
                    caption_set,
                    [each for each in figures if each.scope != "clip" or each.failed],
                    run=run.name,
                    previous=accepted and accepted.run,
                    reason=reason.strip(),
                    by=by,
                    lost=list(_lost(accepted, old, new)) if accepted else [],
                    clips=new.ids,
                )


def _score(caption_set: CaptionSet, run: Run, progress: Progress) -> Score:
    return score_run(caption_set, run, progress=progress, flags_now=True)


def _current(caption_set: CaptionSet) -> Acceptance | None:
    return next(reversed(history(caption_set)), None)


def _finished_run(caption_set: CaptionSet, name: str) -> Run:
    run = caption_set.run(name)
    if not run.finished:
        raise InputError(f"Run {name!r} is unfinished. Give its command again to resume it.")
    return run


def _has_text(run: Run) -> bool:
    return any(run.transcript(clip_id) for clip_id in run.clip_ids())


def _refuse_other_audio(
    caption_set: CaptionSet, baseline: Run, run: Run, progress: Progress
) -> None:
    clips = caption_set.clips()
    for done, clip in enumerate(clips):
        progress("Checking the audio", done, len(clips))
        results = baseline.result(clip.id), run.result(clip.id)
        old, new = (result.audio_sha256 if result else None for result in results)
        if not (old or new):
            continue
        # CI may have the runs without the recordings. Then the two runs must at least agree.
        actual = clip.audio_sha256() or new or old
        if new not in (None, actual):
            raise InputError(
                f"Run {run.name!r} was made from other audio than clip {clip.id!r} has now. "
                "Make a new run."
            )
        if old not in (None, actual):
            raise InputError(
                f"The baseline {baseline.name!r} was made from other audio for clip {clip.id!r}. "
                "Run the old code on today's clips, and accept that run."
            )


def _lost(accepted: Acceptance, old: Score | None, new: Score) -> dict[str, str]:
    """The log's list counts too, or deleting a hard clip or its reference would pass."""
    scored, reasons = set(new.ids), {item.id: item.reason for item in new.unscored}
    had = dict.fromkeys([*(old.ids if old else ()), *accepted.clips])
    return {id: reasons.get(id, NOT_IN_SET.reason) for id in had if id not in scored}


def _differences(baseline: Run, run: Run, lost: dict[str, str]) -> dict[str, list[Change]]:
    """Compare texts, with or without a reference. A clip with none now is added to `lost`."""
    differences = {}
    for clip_id in baseline.clip_ids():
        old, new = exact_text(baseline, clip_id), exact_text(run, clip_id)
        if old is not None and new is None:
            result = run.result(clip_id)
            lost.setdefault(clip_id, result.status if result else NOT_IN_RUN.reason)
        elif old is not None and new is not None and old != new:
            differences[clip_id] = changes_between(old, new)
    return differences
