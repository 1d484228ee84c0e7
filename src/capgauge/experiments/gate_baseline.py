"""Finding the baseline, and making sure that it is the run that was accepted."""

from capgauge.errors import InputError
from capgauge.experiments.gate_figures import compare_scores, only_clips
from capgauge.scoring import Score
from capgauge.sets import CaptionSet, Run
from capgauge.sets.baselines import Acceptance, fork_notice, history, standing

UNTIED = (
    "The baseline was accepted in set format 1, which kept no checksum of it. "
    "Accept it again, so that any change to it is noticed."
)
_DRIFT = 0.02  # of accuracy: more than a release's rules or a corrected reference usually move it


def current_baseline(caption_set: CaptionSet) -> tuple[Acceptance, Run]:
    latest = standing(history(caption_set))
    if not latest:
        raise InputError(
            "The set has no baseline to check against. "
            "Make a run the baseline with `capgauge accept SET RUN --reason TEXT`."
        )
    if len(latest) > 1:
        raise InputError(fork_notice(latest))
    [accepted] = latest
    run = caption_set.find_run(accepted.run)
    if run is None:
        raise InputError(
            f"The baseline, run {accepted.run!r}, is no longer in the set. "
            "Restore it, or accept another run."
        )
    if not was_accepted(run, accepted):
        for clip_id in run.clip_ids():
            run.transcript(clip_id)  # a damaged file is refused by name
        raise InputError(
            f"Run {run.name!r} is not the run that was accepted under that name: it has been "
            "changed or replaced since. Restore it, or accept a run."
        )
    return accepted, run


def was_accepted(run: Run, accepted: Acceptance) -> bool:
    if accepted.run_sha256:
        return run.sha256() == accepted.run_sha256
    return (
        run.format == 1
        and run.finished is not None
        and run.finished <= accepted.time
        and set(run.clip_ids()).issuperset(accepted.clips)
    )


def refuse_other_figures(caption_set: CaptionSet, accepted: Acceptance, score: Score) -> None:
    """With no checksum, the logged accuracies are what shows that an older run was moved in."""
    had = set(accepted.clips)
    earlier = (each for each in history(caption_set) if each.run == accepted.previous)
    if not all(had.issubset(each.clips) for each in earlier) or not had.issubset(score.ids):
        return  # the logged figures are of other clips
    logged = {(f.measure, f.name): f.new for f in accepted.figures if f.scope == "language"}
    today = compare_scores(None, only_clips(score, had), caption_set.settings.tolerances)
    fell = {
        (f.measure, f.name)
        for f in today
        if f.scope == "language" and logged.get((f.measure, f.name), f.new) - f.new > _DRIFT
    }
    # Another profile moves only one of the two.
    if any({("accuracy", code), ("literal accuracy", code)} <= fell for code in score.languages):
        raise InputError(
            f"Run {accepted.run!r} scores well below what it was accepted at, so it may not be "
            "the run that was accepted. Restore it, or accept a run."
        )
