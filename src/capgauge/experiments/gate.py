"""The gate: a run may fall behind the baseline only by the set's tolerances, or with a reason."""

from dataclasses import dataclass, field
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.experiments.chrf import measure_chrf
from capgauge.experiments.gate_baseline import (
    UNTIED,
    current_baseline,
    refuse_other_figures,
    was_accepted,
)
from capgauge.experiments.gate_bench import LAG_UNCHECKED, lag_figures, sound_notes
from capgauge.experiments.gate_figures import chrf_figures, compare_scores, new_loops
from capgauge.experiments.identical import Change, changes_between, exact_text
from capgauge.experiments.selection import refuse_partial
from capgauge.progress import Progress, no_progress
from capgauge.scoring import Score
from capgauge.sets import SUCCEEDED, CaptionSet, Run
from capgauge.sets.baselines import Acceptance, Figure, history, log_acceptance, standing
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
    scores: dict[str, Score] = field(repr=False, compare=False)
    """Of the baseline and the run, by name."""

    @property
    def passed(self) -> bool:
        return not (self.lost or self.differences or any(each.failed for each in self.figures))


class _Scored(NamedTuple):
    run: Run
    score: Score


def check(
    caption_set: CaptionSet, name: str, *, identical: bool = False, progress: Progress = no_progress
) -> Verdict:
    """Score a run and the baseline afresh, under the same references and rules, and compare."""
    run = _finished_run(caption_set, name)
    accepted, baseline = current_baseline(caption_set)
    _refuse_other_audio(caption_set, baseline, run, progress)
    notes = sound_notes(baseline, run)
    both = _score(caption_set, baseline, progress), _score(caption_set, run, progress)
    old, new = (each.score for each in both)
    if not accepted.run_sha256:
        refuse_other_figures(caption_set, accepted, old)
        notes.append(UNTIED)
    lost = _lost(accepted, *both)
    differences = _differences(baseline, run, lost) if identical else None
    figures = [each for each in _figures(caption_set, *both) if each.old is not None]
    if not (figures or lost or (identical and _has_text(baseline))):
        raise InputError(
            f"The baseline {baseline.name!r} has no scored clip to compare. "
            "`capgauge report SET` shows which clips wait for a reference."
        )
    has_lag = any(figure.measure == "mean lag" for figure in figures)
    if caption_set.settings.tolerances.lag is not None and not has_lag:
        notes.append(LAG_UNCHECKED)
    if looping := new_loops(old, new):
        notes.insert(0, f"New loops are in: {', '.join(looping)}.")
    had = set(old.ids)
    not_compared = {id: "the baseline did not have it" for id in new.ids if id not in had}
    not_compared |= {item.id: item.reason for item in new.unscored if item.id not in lost}
    scores = {baseline.name: old, run.name: new}
    return Verdict(
        run.name,
        baseline.name,
        new.signature,
        figures,
        lost,
        not_compared,
        differences,
        notes,
        scores,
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
    if not new.score.items and not _has_text(run):
        raise InputError(f"Run {run.name!r} has captions for no clip, so it cannot be a baseline.")
    while True:
        latest = standing(history(caption_set))
        steps = [_step(caption_set, each, new, progress) for each in latest]
        steps = steps or [_Step(None, _figures(caption_set, None, new), {})]
        # Settling a fork gives up every branch's baseline, so the log shows the dearest.
        step = max(steps, key=lambda s: (sum(f.failed for f in s.figures), s.previous != run.name))
        with caption_set.locked():
            if standing(history(caption_set)) == latest:  # or another command moved it meanwhile
                return log_acceptance(
                    caption_set,
                    [each for each in step.figures if each.scope != "clip" or each.failed],
                    run=run.name,
                    run_sha256=run.sha256(),
                    previous=step.previous,
                    follows=[each.key for each in latest],
                    reason=reason.strip(),
                    by=by,
                    lost=list(dict.fromkeys(id for each in steps for id in each.lost)),
                    clips=new.score.ids,
                )


class _Step(NamedTuple):
    """From one baseline to the next."""

    previous: str | None
    figures: list[Figure]
    lost: dict[str, str]


def _step(caption_set: CaptionSet, accepted: Acceptance, new: _Scored, progress: Progress) -> _Step:
    run = caption_set.find_run(accepted.run)
    old = _score(caption_set, run, progress) if run and was_accepted(run, accepted) else None
    return _Step(accepted.run, _figures(caption_set, old, new), _lost(accepted, old, new))


def _score(caption_set: CaptionSet, run: Run, progress: Progress) -> _Scored:
    return _Scored(run, score_run(caption_set, run, progress=progress, flags_now=True))


def _figures(caption_set: CaptionSet, old: _Scored | None, new: _Scored) -> list[Figure]:
    limits = caption_set.settings.tolerances
    figures = compare_scores(old.score if old else None, new.score, limits)
    if old and (translated := measure_chrf(caption_set, old.run)):
        figures += chrf_figures(translated, measure_chrf(caption_set, new.run), limits.translation)
    return figures + lag_figures(old, new, limits.lag)


def _finished_run(caption_set: CaptionSet, name: str) -> Run:
    run = caption_set.run(name)
    if not run.finished:
        raise InputError(f"Run {name!r} is unfinished. Give its command again to resume it.")
    refuse_partial(run)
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


def _lost(accepted: Acceptance, old: _Scored | None, new: _Scored) -> dict[str, str]:
    """The log's list counts too, or deleting a hard clip or its reference would pass."""
    scored, reasons = set(new.score.ids), {item.id: item.reason for item in new.score.unscored}
    had = [*(old.score.ids if old else ()), *accepted.clips]
    if old:  # a crash needs no reference to be a loss
        captioned = _clips_by_success(old.run)
        had += [id for id, ok in _clips_by_success(new.run).items() if captioned.get(id) and not ok]
    return {id: reasons.get(id, NOT_IN_SET.reason) for id in had if id not in scored}


def _clips_by_success(run: Run) -> dict[str, bool]:
    results = {id: run.result(id) for id in run.clip_ids()}
    return {id: result.status == SUCCEEDED for id, result in results.items() if result}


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
