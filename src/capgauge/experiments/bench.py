"""Makes runs of a set by streaming its clips through a captioner."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from logging import getLogger
from uuid import uuid4

from capgauge.errors import InputError
from capgauge.experiments.mixing import check_mix
from capgauge.experiments.outcomes import KIND, LEFT_OUT, NO_AUDIO, Outcome
from capgauge.experiments.recipes import Command, Recipe
from capgauge.experiments.replay import Job
from capgauge.experiments.workers import outcomes
from capgauge.files import move
from capgauge.progress import Progress, no_progress
from capgauge.sets import SUCCEEDED, CaptionSet, Clip, Run, RunWriter
from capgauge.sets.names import checked_name
from capgauge.sets.privacy import shareable, without_folders, without_keys

_LOG = getLogger(__name__)


def bench(
    caption_set: CaptionSet,
    recipes: Mapping[str, Recipe],
    *,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = no_progress,
    on_warning: Callable[[str], None] = _LOG.warning,
) -> list[Run]:
    """Make or resume a run for each recipe, by name, here or on a Dask `cluster`.

    With more than one of `jobs`, a script must call this under `if __name__ == "__main__":`.
    """
    clips = caption_set.clips()
    recipes = {checked_name(name, "run name"): recipe for name, recipe in recipes.items()}
    chosen = {name: recipe.only.among(caption_set, clips) for name, recipe in recipes.items()}
    _check(clips, chosen, recipes)
    bench_id, shares_cpu = uuid4().hex, jobs > 1 or cluster is not None
    with ExitStack() as stack:
        work: list[tuple[RunWriter, Job]] = []
        writers = {
            name: stack.enter_context(_writing(caption_set, name, recipes[name]))
            for name in _unfinished(caption_set, recipes)
        }
        for name, writer in writers.items():
            recipe = _on_one_thread(recipes[name]) if shares_cpu else recipes[name]
            own_jobs = _jobs(caption_set, chosen[name], writer, recipe, bench_id)
            work += [(writer, job) for job in own_jobs]
        left = {writer: sum(own is writer for own, _ in work) for writer in writers.values()}
        done = outcomes([job for _, job in work], jobs, cluster, progress)
        for place, outcome in stack.enter_context(closing(done)):
            writer, job = work[place]
            _store(writer, job, outcome, on_warning)
            left[writer] -= 1
            if not left[writer]:
                _finish(writer, clips, chosen[writer.name])
        for writer in writers.values():
            if not writer.finished:
                _finish(writer, clips, chosen[writer.name])
    return [caption_set.run(name) for name in recipes]


def _check(
    clips: list[Clip], chosen: Mapping[str, list[Clip]], recipes: Mapping[str, Recipe]
) -> None:
    if not any(clip.audio for clip in clips):
        raise InputError("The set has no clip with audio. Add one with `capgauge add SET MEDIA`.")
    for name, own in chosen.items():
        if not any(clip.audio for clip in own):
            raise InputError(f"No clip with audio matches {recipes[name].only}.")
    for mix in {recipe.mix for recipe in recipes.values() if recipe.mix}:
        check_mix(mix)


def _unfinished(caption_set: CaptionSet, recipes: Mapping[str, Recipe]) -> list[str]:
    """A sweep passes over the runs that it has finished. Any other finished run is refused."""

    def is_made(name: str) -> bool:
        run = caption_set.find_run(name)
        wanted = shareable(recipes[name].described())
        return bool(run and run.finished and shareable(run.settings) == wanted)

    return [name for name in recipes if not is_made(name)] or list(recipes)


@contextmanager
def _writing(caption_set: CaptionSet, name: str, recipe: Recipe) -> Iterator[RunWriter]:
    """A run that stops with nothing in it, as for a misspelt model, does not keep its name."""
    settings = shareable(recipe.described())
    with caption_set.writing_run(
        name, KIND, settings=settings, versions=recipe.versions()
    ) as writer:
        try:
            yield writer
        finally:
            if not writer.clip_ids():
                with caption_set.locked(), caption_set.workbench("discarded") as folder:
                    move(writer.folder, folder / "run")


def _on_one_thread(recipe: Recipe) -> Recipe:
    """A model's threads spin while they wait, so workers that share cores take one each."""
    captioner = recipe.captioner
    if isinstance(captioner, Command) or captioner.settings.threads:
        return recipe
    settings = replace(captioner.settings, threads=1)
    return replace(recipe, captioner=replace(captioner, settings=settings))


def _jobs(
    caption_set: CaptionSet, clips: list[Clip], run: Run, recipe: Recipe, bench_id: str
) -> Iterator[Job]:
    """A job for each clip that the run has not heard as it is now."""
    for clip in clips:
        audio, result = clip.audio, run.result(clip.id)
        language = recipe.language or caption_set.language_of(clip)
        is_done = result and (result.audio_sha256, result.details.get("language")) == (
            clip.audio_sha256(),
            language,
        )
        if audio and not is_done:
            yield Job(replace(recipe, mix=None), clip.id, language, audio, recipe.mix, bench_id)


def _store(run: RunWriter, job: Job, outcome: Outcome, warn: Callable[[str], None]) -> None:
    ours, theirs = run.versions["capgauge"], outcome.versions.get("capgauge")
    if theirs != ours:
        raise InputError(f"A worker has capgauge {theirs}, and this is {ours}. Install the same.")
    given = job.recipe.captioner.described()

    def private(message: str) -> str:
        return without_folders(without_keys(message, given))

    reason, error_output = private(outcome.reason or ""), private(outcome.error_output)
    warnings = list(dict.fromkeys(map(private, outcome.warnings)))
    run.store(
        job.clip_id,
        status=outcome.status,
        reason=reason or None,
        events=outcome.events,
        error_output=error_output,
        audio_sha256=outcome.audio_sha256,
        details={
            "language": job.language,
            "audio_seconds": outcome.audio_seconds,
            "cpu_seconds": outcome.cpu_seconds and round(outcome.cpu_seconds, 3),
            "warnings": warnings,
            "other_versions": dict(sorted(outcome.versions.items() - run.versions.items())),
        },
    )
    if outcome.status != SUCCEEDED:
        last_words = error_output.strip().rpartition("\n")[2][:200]
        said = f" Its error output ends: {last_words}" if last_words not in reason else ""
        warnings.append(f"{outcome.status}: {reason.rstrip('.')}.{said}")
    for warning in warnings:
        warn(f"{run.name}, clip {job.clip_id}: {warning}")


def _finish(run: RunWriter, clips: list[Clip], chosen: list[Clip]) -> None:
    left_out = {clip.id for clip in clips if clip.audio} - {clip.id for clip in chosen}
    for clip in clips:
        if clip.id in left_out:
            run.store(clip.id, status=LEFT_OUT, reason=f"by {run.settings['only']}")
        elif run.result(clip.id) is None:
            run.store(clip.id, status=NO_AUDIO, reason="the clip has no recording")
    run.finish(left_out=len(left_out))
