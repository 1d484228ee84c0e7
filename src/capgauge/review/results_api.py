"""The Results screen's figures, the Judge screen's list, and the downloads."""

from collections.abc import Callable, Iterator
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from capgauge.audit.results import Results, Totals
from capgauge.audit.rows import NOT_SAMPLED, SCORED, Row
from capgauge.audit.study import Study
from capgauge.audit.verdicts import SetAside
from capgauge.reports import study as reports
from capgauge.reports import study_tables as tables
from capgauge.reports.figures import clock, language_name, percent, rate_name, unit_name
from capgauge.reports.study_methods import methods
from capgauge.reports.study_wording import flag_words, is_useful, status_words
from capgauge.review.judging_api import set_aside_json
from capgauge.review.routing import Json, route

_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_DOWNLOADS: dict[str, tuple[Callable[[Results], bytes], str]] = {
    "report.html": (reports.study_page, "text/html"),
    "workbook.xlsx": (reports.study_workbook, _SPREADSHEET),
    "corrected.csv": (reports.corrected_copy, "text/csv"),
    "methods.txt": (reports.methods_file, "text/plain"),
}


class ResultsApi:
    def __init__(self, study: Study) -> None:
        self._study = study

    def routes(self) -> list[Route]:
        return [
            route("GET /api/judging", self.judging),
            route("GET /api/results", self.results),
            *(route(f"GET /downloads/{name}", partial(self.download, name)) for name in _DOWNLOADS),
        ]

    def judging(self, request: Request) -> Json:
        rows = Results(self._study).rows
        ready = (row for row in rows if row.video.made and row.status != NOT_SAMPLED)
        wanted = (row for row in ready if row.video.has_captions or row.verdicts.to_review)
        return {"videos": list(map(_video, wanted))}

    def results(self, request: Request) -> Json:
        results = Results(self._study)
        return {
            "totals": list(map(_totals, results.totals)),
            "videos": list(map(_video, results.rows)),
            "unscored": tables.unscored(results).rows,
            "flags": tables.flags_by_kind(results).rows,
            "problems": [each for row in results.scored for each in _problems(row)],
            "not_counted": [_not_counted(*each) for each in results.not_counted],
            "runs": results.runs,
            "weighed": results.weighed,
            "classification_changes": len(results.classification_changes),
            "methods": methods(results),
        }

    def download(self, name: str, request: Request) -> Response:
        write, kind = _DOWNLOADS[name]
        results = Results(self._study)
        with self._study.scoring:
            content = write(results)
        return Response(
            content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind
        )


def _totals(totals: Totals) -> Json:
    return reports.totals_json(totals) | {
        "language": language_name(totals.language),
        "unit": unit_name(totals.unit),
        "rate_name": rate_name(totals.unit),
        "pooled": percent(totals.counts.error_rate),
        "mean": percent(totals.mean_error_rate),
        "interval": totals.interval and list(map(percent, totals.interval)),
        "interval_is_useful": is_useful(totals.interval),
        "agreement": None if totals.agreement is None else percent(totals.agreement),
    }


def _problems(row: Row) -> Iterator[Json]:
    item = row.checked.item if row.checked else None
    for problem, heard, shown, time in row.quoted_problems:
        judgement = problem.judgement
        yield {
            "video": row.video.id,
            "language": None if item is None else item.language,
            "at": clock(time),
            "reference": heard,
            "captions": shown,
            "flags": flag_words(problem.flags),
            "changes_classification": judgement.changes_classification,
            "note": judgement.note,
        }


def _not_counted(row: Row, each: SetAside) -> Json:
    assert row.checked
    return set_aside_json(row.checked, each) | {"video": row.video.id}


def _video(row: Row) -> Json:
    decision = row.counted.decision
    described: Json = {
        "id": row.video.id,
        "status": status_words(row.status),
        "run": row.run,
        "can_judge": bool(row.checked) and row.video.has_captions,
        "decision": decision and decision.decision,
        "to_review": len(row.verdicts.to_review),
        "to_settle": row.agreement is not None and not row.settled,
    }
    if row.checked and row.status == SCORED:
        counts = row.checked.counts
        verdicts = [verdict for _, verdict in row.flags]
        described |= {
            "n": counts.n,
            "errors": counts.errors,
            "error_rate": counts.error_rate,
            "rate": percent(counts.error_rate),
            "flags": len(verdicts) - verdicts.count("dismissed"),
            "unjudged": verdicts.count("unjudged"),
        }
    return described
