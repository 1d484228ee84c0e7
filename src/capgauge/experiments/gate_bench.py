"""What the gate adds for benches: their lag, and what was done to the sound that they heard."""

from collections.abc import Iterator
from dataclasses import replace

from capgauge.errors import InputError
from capgauge.experiments.gate_figures import rise
from capgauge.experiments.latency import measure_latency
from capgauge.scoring import Score
from capgauge.sets import Run
from capgauge.sets.baselines import Figure

LAG_UNCHECKED = (
    "Lag was not checked: that needs both runs made with --realtime, and timed references."
)


def lag_figures(
    old: tuple[Run, Score] | None, new: tuple[Run, Score], tolerance: float | None
) -> list[Figure]:
    """Mean lag in each language, over the clips that both scored. With no `old`, only the new."""
    if tolerance is None:
        return []
    shared = set(new[1].ids).intersection(old[1].ids if old else new[1].ids)
    before = dict(_mean_lags(*old, shared)) if old else {}
    return [
        replace(
            rise("mean lag", before.get(code), lag, tolerance),
            scope="language",
            name=code,
            language=code,
        )
        for code, lag in _mean_lags(*new, shared)
    ]


def _mean_lags(run: Run, score: Score, clips: set[str]) -> Iterator[tuple[str, float]]:
    timing = measure_latency(
        run, score.select([n for n, id in enumerate(score.ids) if id in clips])
    )
    for code, part in timing.languages.items() if timing else ():
        if (lag := part.latency.mean_lag) is not None:
            yield code, lag


def sound_notes(baseline: Run, run: Run) -> list[str]:
    """A run may be tried on harder sound than its baseline had. Easier sound would hide a fall."""
    old, new = _alterations(baseline), _alterations(run)
    if (old, baseline.settings.get("mix_sha256")) == (new, run.settings.get("mix_sha256")):
        return []
    if old:
        raise InputError(
            f"The baseline {baseline.name!r} heard other audio: it was made with {old}. "
            "Make the run the same way."
        )
    return [f"The run was made with {new}, and the baseline from the clips as they are."]


def _alterations(run: Run) -> str:
    settings = run.settings
    gain = [f"--gain {settings['gain']}"] if settings.get("gain", 1) != 1 else []
    mix = [f"--mix {settings['mix']} --snr {settings['snr']}"] if "mix" in settings else []
    return " ".join(gain + mix)
