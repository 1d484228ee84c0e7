"""A run's lag, flicker, reading speed and cost, by clip, by language and in all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from capgauge.experiments.outcomes import KIND
from capgauge.scoring import Item, Score
from capgauge.scoring.latency import Latency, dropped_seconds, measure
from capgauge.sets import SUCCEEDED, Run


@dataclass(frozen=True)
class Timing:
    latency: Latency
    cpu_seconds: float = 0.0
    audio_seconds: float = 0.0
    """Of the clips whose CPU time is known."""

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        return cls(
            Latency.pooled([part.latency for part in parts]),
            sum(part.cpu_seconds for part in parts),
            sum(part.audio_seconds for part in parts),
        )

    @property
    def cpu_per_audio_second(self) -> float | None:
        return self.cpu_seconds / self.audio_seconds if self.audio_seconds else None


@dataclass(frozen=True)
class RunTiming:
    total: Timing
    languages: dict[str, Timing]
    """Of the scored clips."""
    clips: dict[str, Timing]
    waited: bool
    """The bench waited for the captioner, which hides the time spent computing, and so the lag."""


def measure_latency(run: Run, score: Score) -> RunTiming | None:
    """`score` is the run's. None for a run that has no events.

    A clip that has no reference yet still counts towards drops and CPU time.
    """
    waited = run.kind == KIND and not (run.settings.get("realtime") or run.settings.get("offline"))
    items = {item.id: item for item in score.items}
    timings = ((id, _of_clip(run, id, items.get(id), waited)) for id in run.clip_ids())
    clips = {id: timing for id, timing in timings if timing}
    if not clips:
        return None
    languages = {
        code: Timing.pooled(timed)
        for code, part in score.by("language").items()
        if (timed := [clips[id] for id in part.ids if id in clips])
    }
    return RunTiming(Timing.pooled(list(clips.values())), languages, clips, waited)


def _of_clip(run: Run, clip_id: str, item: Item | None, waited: bool) -> Timing | None:
    result = run.result(clip_id)
    events = run.events(clip_id) if result and result.status == SUCCEEDED else None
    if result is None or events is None:
        return None
    latency = Latency(dropped_seconds=dropped_seconds(events))
    if item is not None:
        latency = measure(item, events)
    if waited:
        latency = replace(latency, lags=())
    if (cpu_seconds := result.details.get("cpu_seconds")) is None:
        return Timing(latency)
    return Timing(latency, cpu_seconds, result.details["audio_seconds"])
