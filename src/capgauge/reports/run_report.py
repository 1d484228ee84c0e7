"""What `report` shows of a set's runs: their scores, and the sections that only a set has."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.experiments.chrf import measure_chrf
from capgauge.experiments.latency import measure_latency
from capgauge.experiments.selection import partial_note
from capgauge.reports.gate import history_sections
from capgauge.reports.latency import chrf_sections, latency_sections
from capgauge.reports.revisions import revision_sections
from capgauge.reports.sections import Section, Table
from capgauge.reports.sweep import Sweep, is_sweep
from capgauge.scoring import Score, Scorer
from capgauge.scoring.comparison import Comparison
from capgauge.scoring.results import NO_VALUE
from capgauge.sets import CaptionSet, Run
from capgauge.sets.baselines import history
from capgauge.sets.privacy import for_reports
from capgauge.sets.scoring import invented, score_run

_NO_LATENCY = Section(
    "Latency",
    ["Not measured: that needs caption events, from a bench or an imported event log."],
    json={"latency": None},
    printed=False,
)


class RunReport(NamedTuple):
    result: Score | Comparison
    sections: list[Section]
    by: tuple[str, ...]
    """The columns worth breaking the result down by."""
    sweep: Sweep | None


def report_runs(
    caption_set: CaptionSet,
    runs: Sequence[Run],
    scorer: Scorer,
    *,
    top: int | None = 10,
    in_files: bool = False,
) -> RunReport:
    """One run's score, or several runs' comparison, under `scorer`'s options.

    `top` limits lists, and `in_files` adds what is too long for anything but a page or workbook.
    """
    if len({run.name for run in runs}) < len(runs):
        raise InputError("A run is named twice. Name each once.")
    scores = {run.name: score_run(caption_set, run, **vars(scorer)) for run in runs}
    first = scores[runs[0].name]
    timings = {run.name: measure_latency(run, scores[run.name]) for run in runs}
    sweep = Sweep(runs, scores, timings) if is_sweep(runs) else None
    sections = [
        *partial_sections(runs),
        *([sweep.section(), sweep.trade_off()] if sweep else []),
        *_silence_sections(scores),
        *(latency_sections(timings) if any(timings.values()) else [_NO_LATENCY]),
        *chrf_sections({run.name: measure_chrf(caption_set, run) for run in runs}),
        *revision_sections(timings, top, in_files=in_files),
        _provenance_section(runs),
        *history_sections(history(caption_set)),
    ]
    tagged = any(tag != NO_VALUE for tag in first.values("tag"))
    result = first if len(runs) == 1 else Comparison(scores)
    return RunReport(result, sections, ("tag",) * tagged, sweep)


def partial_sections(runs: Sequence[Run]) -> Iterator[Section]:
    if notes := {run.name: note for run in runs if (note := partial_note(run))}:
        yield Section(
            "Not the whole set", list(notes.values()), json={"partial": list(notes)}, first=True
        )


def _silence_sections(scores: Mapping[str, Score]) -> Iterator[Section]:
    counts = {name: invented(score) for name, score in scores.items()}
    rows = [
        [id, *(found.get(id) for found in counts.values())]
        for id in sorted({id for found in counts.values() for id in found})
    ]
    if rows:
        totals = {name: sum(found.values()) for name, found in counts.items()}
        yield Section(
            "Words or characters invented on clips with no speech",
            [Table(["Clip", *counts], rows)],
            json={"invented": totals if len(totals) > 1 else sum(totals.values())},
            first=True,
        )


def _provenance_section(runs: Sequence[Run]) -> Section:
    names = ("kind", "started", "finished", "versions")
    settings = {run.name: for_reports(run.settings) for run in runs}
    details = {
        run.name: {name: getattr(run, name) for name in names} | {"settings": settings[run.name]}
        for run in runs
    }
    rows = [
        [run.name, key, str(value)]
        for run in runs
        for key, value in {"kind": run.kind, **settings[run.name], **run.versions}.items()
    ]
    table = Table(["Run", "Setting", "Value"], rows)
    return Section("How the runs were made", [table], json={"runs": details}, printed=False)
