"""The sections on a run's latency and translations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from capgauge.experiments.chrf import Chrf
from capgauge.experiments.latency import RunTiming, Timing
from capgauge.reports.figures import language_name
from capgauge.reports.sections import Cell, Section, Table, rate

_LAGS = {"mean_lag": "Mean lag (s)", "median_lag": "Median", "p90_lag": "p90"}
_OTHERS = {
    "matched": "Matched",
    "erasure": "Erasure",
    "withdrawn": "Withdrawn",
    "reading_speed": "Chars/s",
    "too_fast": "Too fast",
    "dropped_seconds": "Dropped (s)",
    "cpu_per_audio_second": "CPU/s",
}
_SHARES = ("matched", "withdrawn", "too_fast")
_WAITED = "Lag needs --realtime: a bench that waits hides the time spent computing."
_NO_LAG = "Lag needs matched words, with times in both the reference and the events."


def latency_sections(timings: Mapping[str, RunTiming | None]) -> Iterator[Section]:
    """`timings` is by run. With several, the JSON is too."""
    timed = {name: timing for name, timing in timings.items() if timing}
    if not timed:
        return
    by_language = {
        (name, label): part
        for name, timing in timed.items()
        for label, part in _parts(timing).items()
    }
    blocks: list[str | Table] = [_table("Language", by_language, len(timings) > 1)]
    if any(timing.waited for timing in timed.values()):
        blocks.append(_WAITED)
    elif not any(timing.total.latency.lags for timing in timed.values()):
        blocks.append(_NO_LAG)
    document = {name: timing and _run_json(timing) for name, timing in timings.items()}
    yield Section("Latency", blocks, json={"latency": _by_run(document)}, first=True)
    by_clip = {(name, id): part for name, run in timed.items() for id, part in run.clips.items()}
    yield Section("Latency by clip", [_table("Clip", by_clip, len(timings) > 1)], printed=False)


def chrf_sections(found: Mapping[str, Sequence[Chrf]]) -> Iterator[Section]:
    results = [(name, each) for name, own in found.items() for each in own]
    if not results:
        return
    rows: list[list[Cell]] = [
        [name, f"{each.source} → {each.target}", each.score, len(each.clips), each.missing_lines]
        for name, each in results
    ]
    table = Table(["Run", "Direction", "chrF", "Clips", "Lines missing"], rows)
    document = {name: list(map(asdict, own)) for name, own in found.items()}
    yield Section(
        "Translation",
        [table if len(found) > 1 else table.without("Run"), f"chrF: {results[0][1].signature}"],
        json={"chrf": _by_run(document)},
        first=True,
    )


def _by_run(documents: Mapping[str, Any]) -> Any:
    return documents if len(documents) > 1 else next(iter(documents.values()))


def _parts(timing: RunTiming) -> dict[str, Timing]:
    """A row for each language, and one for the whole run where that says more."""
    parts = {language_name(code): part for code, part in timing.languages.items()}
    return parts if [*parts.values()] == [timing.total] else parts | {"all clips": timing.total}


def _figures(timing: Timing) -> dict[str, float | None]:
    return {
        name: getattr(timing if name == "cpu_per_audio_second" else timing.latency, name)
        for name in _LAGS | _OTHERS
    }


def _run_json(timing: RunTiming) -> dict[str, Any]:
    return {
        **_figures(timing.total),
        "languages": {code: _figures(part) for code, part in timing.languages.items()},
        "clips": {
            id: _figures(part) | {"revisions": list(map(asdict, part.latency.revisions))}
            for id, part in timing.clips.items()
        },
    }


def _table(what: str, parts: Mapping[tuple[str, str], Timing], several: bool) -> Table:
    has_lag = any(part.latency.lags for part in parts.values())
    columns = _LAGS | _OTHERS if has_lag else _OTHERS
    rows: list[list[Cell]] = []
    for labels, part in parts.items():
        figures = _figures(part)
        rows.append([*labels, *(rate(figures[c]) if c in _SHARES else figures[c] for c in columns)])
    table = Table(["Run", what, *columns.values()], rows)
    return table if several else table.without("Run")
