"""Plays one clip to a captioner. This is all that a worker does, wherever it runs."""

import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, Samples, paced, silence
from capgauge.audio.decode import duration
from capgauge.errors import InputError
from capgauge.experiments.command import run_command
from capgauge.experiments.mixing import heard
from capgauge.experiments.outcomes import BAD_AUDIO, CRASHED, REFUSED, Outcome
from capgauge.experiments.recipes import Command, Offline, Pipeline, Recipe
from capgauge.live import Captioner, Recogniser, Settings, load_recogniser
from capgauge.live.language import plain_codes
from capgauge.progress import Progress, no_progress
from capgauge.sets.records import file_sha256

# CPU time is counted by the process, and a cluster's worker may have several threads.
_ONE_AT_A_TIME = threading.Lock()


class Recording(NamedTuple):
    """A file's contents, for a worker that has another disk."""

    suffix: str
    content: bytes


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    """Its `mix` is None here, since a path from one system may not even unpickle on another."""
    clip_id: str
    language: str | None
    audio: Path | Recording
    mix: Path | Recording | None
    bench_id: str
    """A worker keeps a model only for one bench, since its files may change before the next."""

    def packed(self) -> Self:
        return replace(self, audio=_packed(self.audio), mix=self.mix and _packed(self.mix))


def _packed(file: Path | Recording) -> Recording:
    return Recording(file.suffix, file.read_bytes()) if isinstance(file, Path) else file


def _unpacked(file: Path | Recording, until: ExitStack) -> Path:
    if isinstance(file, Path):
        return file
    folder = until.enter_context(TemporaryDirectory(prefix="capgauge-"))
    path = Path(folder, "sound").with_suffix(file.suffix)
    path.write_bytes(file.content)
    return path


def replay(job: Job, progress: Progress = no_progress) -> Outcome:
    """Caption one clip. What fails on this clip is in the outcome; what would on any is raised."""
    with _ONE_AT_A_TIME, ExitStack() as scratch:
        audio = _unpacked(job.audio, scratch)
        mix = job.mix and _unpacked(job.mix, scratch)
        outcome = Outcome(audio_sha256=file_sha256(audio), versions=job.recipe.versions())
        try:
            seconds = duration(audio)
        except InputError as error:
            _blame_audio(outcome, error, audio)
            return outcome

        def chunks() -> Iterator[Samples]:
            sound, samples = heard(audio, job.recipe.gain, mix, job.recipe.snr), 0
            try:
                for chunk in paced(sound) if job.recipe.realtime else sound:
                    samples += len(chunk)
                    outcome.audio_seconds = samples / SAMPLE_RATE
                    yield chunk
                    if not isinstance(job.recipe.captioner, Offline):
                        progress(job.clip_id, outcome.audio_seconds, seconds)
            except InputError as error:
                _blame_audio(outcome, error, audio)

        captioner = job.recipe.captioner
        if isinstance(captioner, Command):
            codes = plain_codes(job.language)
            told = {"CAPGAUGE_CLIP": job.clip_id, "CAPGAUGE_LANGUAGE": ",".join(codes)}
            run_command(captioner, told, chunks(), seconds, job.recipe.realtime, outcome)
        elif isinstance(captioner, Offline):
            _run_offline(captioner, job, chunks(), outcome, progress)
        else:
            _run_pipeline(captioner, job, chunks(), outcome, progress)
        return outcome


def _blame_audio(outcome: Outcome, error: InputError, audio: Path) -> None:
    outcome.fail(BAD_AUDIO, str(error).removeprefix(f"{audio}: "))


def _run_pipeline(
    pipeline: Pipeline, job: Job, chunks: Iterator[Samples], outcome: Outcome, progress: Progress
) -> None:
    recogniser = _recogniser(pipeline, job.bench_id, progress)
    translator = None
    if pipeline.translation:
        translator = pipeline.translation.translator(recogniser, realtime=job.recipe.realtime)
    with (
        Captioner(
            recogniser,
            outcome.events.append,
            settings=pipeline.settings,
            language=job.language,
            translator=translator,
            realtime=job.recipe.realtime,
            on_warning=outcome.warnings.append,
        ) as captioner,
        _recording_into(outcome),
    ):
        for chunk in chunks:
            captioner.feed(chunk)
        captioner.finish()


def _run_offline(
    offline: Offline, job: Job, chunks: Iterator[Samples], outcome: Outcome, progress: Progress
) -> None:
    from capgauge.experiments.offline import OfflineRecogniser

    recogniser = OfflineRecogniser(offline.model, offline.settings, progress)
    with _recording_into(outcome):
        audio = np.concatenate([silence(0), *chunks])
        for event in recogniser.captions(audio, job.language):
            outcome.events.append(event)
            progress(job.clip_id, event.end, outcome.audio_seconds)


@contextmanager
def _recording_into(outcome: Outcome) -> Iterator[None]:
    """Note the CPU time that the block takes, and how it fails if it does."""
    began = time.process_time()
    try:
        yield
    except InputError as error:
        outcome.fail(REFUSED, str(error))
    except Exception as error:  # a recogniser may be anyone's, and raise anything
        outcome.fail(CRASHED, traceback.format_exception_only(error)[0].strip())
        outcome.error_output = traceback.format_exc()
    outcome.cpu_seconds = time.process_time() - began


_loaded: dict[tuple[str, Settings, str], Recogniser] = {}


def _recogniser(pipeline: Pipeline, bench_id: str, progress: Progress) -> Recogniser:
    """Clips come run by run, so only the last model is kept."""
    key = pipeline.model, pipeline.settings, bench_id
    if key not in _loaded:
        _loaded.clear()
        _loaded[key] = load_recogniser(pipeline.model, pipeline.settings, progress=progress)
    return _loaded[key]
