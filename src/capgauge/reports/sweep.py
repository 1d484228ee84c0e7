"""Runs that differ in a few settings, as one table and plot by tag."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from capgauge.experiments.latency import RunTiming
from capgauge.experiments.outcomes import KIND
from capgauge.reports.figures import percent
from capgauge.reports.sections import Cell, Point, Rate, Scatter, Section, Table, rate
from capgauge.scoring import Score
from capgauge.scoring.results import NO_VALUE
from capgauge.sets import Run
from capgauge.sets.privacy import HASHED, for_reports
from capgauge.sets.scoring import invented

_BAR_WIDTH = 30


class _Group(NamedTuple):
    language: str
    tag: str | None = None

    def label(self) -> str:
        return f"{self.tag} ({self.language})" if self.tag else f"all {self.language}"


class Sweep:
    """Figures are over the clips that every run scored, so that a failure flatters none."""

    def __init__(
        self,
        runs: Sequence[Run],
        scores: Mapping[str, Score],
        timings: Mapping[str, RunTiming | None],
    ) -> None:
        settings = {run.name: for_reports(run.settings) for run in runs}
        keys = dict.fromkeys(key for own in settings.values() for key in own)
        varied = [
            key
            for key in keys
            if not key.endswith(HASHED)
            and len({str(own.get(key)) for own in settings.values()}) > 1
        ]
        self._values = {name: {k: own.get(k) for k in varied} for name, own in settings.items()}
        # Two commands may share a program, and two models a folder's name.
        told_apart = len({str(values) for values in self._values.values()}) == len(runs)
        self._headings = varied if told_apart else ["Run"]
        self._labels = {
            name: list(map(_written, values.values())) if told_apart else [name]
            for name, values in self._values.items()
        }
        shared = set.intersection(*(set(score.ids) for score in scores.values()))
        self._left_out = sorted({id for score in scores.values() for id in score.ids} - shared)
        self._scores = {
            name: score.select([place for place, id in enumerate(score.ids) if id in shared])
            for name, score in scores.items()
        }
        self._groups = {name: dict(_groups(score)) for name, score in self._scores.items()}
        first, *others = self._groups.values()
        self._columns = [group for group in first if all(group in own for own in others)]
        self._timings = timings

    def section(self) -> Section:
        blocks: list[str | Table] = [self._table()]
        if self._left_out:
            blocks.append(
                f"Left out, as some run lacks it or failed on it: {', '.join(self._left_out)}."
            )
        rows = [self._row_json(name) for name in self._values]
        return Section("Sweep: error rates by tag", blocks, json={"sweep": rows}, first=True)

    def trade_off(self) -> Section:
        """Error rate against lag, for a page, which plots any comparison by tag already."""
        codes = dict.fromkeys(group.language for group in self._columns)
        plots = [plot for code in codes if (plot := self._against_lag(code)).points]
        return Section("Sweep: error rate against lag", plots, first=True, printed=False)

    def bars(self) -> Section:
        """The plot by tag, for a terminal."""
        rates = [
            (group.label() * (not place), self._label(name), _rate(own[group]) or 0.0)
            for group in self._columns
            for place, (name, own) in enumerate(self._groups.items())
        ]
        scale = _BAR_WIDTH / (max((each for *_, each in rates), default=0) or 1)
        rows = [
            [*names, f"{'█' * round(each * scale)} {percent(each)}".strip()]
            for *names, each in rates
        ]
        table = Table(["Tag", ", ".join(self._headings), "Error rate"], rows)
        return Section("Sweep: plot", [table] if rows else [])

    def _label(self, name: str) -> str:
        return ", ".join(self._labels[name])

    def _against_lag(self, code: str) -> Scatter:
        points = []
        for name, timing in self._timings.items():
            part = timing.languages.get(code) if timing else None
            if part and (lag := part.latency.mean_lag) is not None:
                error_rate = _rate(self._scores[name].by("language")[code])
                points.append(Point(self._label(name), lag, Rate(error_rate or 0)))
        return Scatter("Mean lag (s)", f"Error rate ({code})", points)

    def _extras(self, name: str) -> dict[str, float | None]:
        timing, silent = self._timings[name], invented(self._scores[name])
        return {
            "invented": sum(silent.values()) if silent else None,
            "mean_lag": timing.total.latency.mean_lag if timing else None,
            "dropped_seconds": timing.total.latency.dropped_seconds or None if timing else None,
        }

    def _table(self) -> Table:
        titles = {"invented": "Invented", "mean_lag": "Lag (s)", "dropped_seconds": "Dropped (s)"}
        extras = {name: self._extras(name) for name in self._values}
        known = [key for key in titles if any(own[key] is not None for own in extras.values())]
        rows: list[list[Cell]] = [
            [
                *self._labels[name],
                *(rate(_rate(self._groups[name][group])) for group in self._columns),
                *(extras[name][key] for key in known),
            ]
            for name in self._values
        ]
        labels = [group.label() for group in self._columns]
        return Table([*self._headings, *labels, *map(titles.__getitem__, known)], rows)

    def _row_json(self, name: str) -> dict[str, Any]:
        groups = [
            {**group._asdict(), "error_rate": _rate(part), "interval": part.interval}
            for group, part in self._groups[name].items()
        ]
        return {"run": name, "values": self._values[name], "groups": groups, **self._extras(name)}


def is_sweep(runs: Sequence[Run]) -> bool:
    """Several benches of one kind of captioner, whose settings can be set side by side."""
    kinds = {(run.kind, "command" in run.settings, "offline" in run.settings) for run in runs}
    return len(runs) > 1 and len(kinds) == 1 and runs[0].kind == KIND


def _groups(score: Score) -> Iterator[tuple[_Group, Score]]:
    """Each language and its tags, where there is speech. A tag is not the language over again."""
    for code, part in score.by("language").items():
        if _rate(part) is None:
            continue
        tags = {tag: own for tag, own in part.by("tag").items() if tag != NO_VALUE}
        yield from ((_Group(code, t), own) for t, own in tags.items() if _rate(own) is not None)
        if all(own.ids != part.ids for own in tags.values()):
            yield _Group(code), part


def _rate(score: Score) -> float | None:
    return score.total.error_rate if score.total else None


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else "none" if value is None else str(value)
