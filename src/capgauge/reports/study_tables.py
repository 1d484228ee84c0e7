"""A study's tables. A row holds captions only if its video's reference has been submitted."""

import json
from collections.abc import Iterator, Sequence

from capgauge.audit.editing import unwrapped
from capgauge.audit.mistakes import Excerpt
from capgauge.audit.remarks import Decision
from capgauge.audit.results import Results
from capgauge.audit.rows import SCORED, Row
from capgauge.reports.figures import clock, unit_name
from capgauge.reports.sections import Cell, Table, rate
from capgauge.reports.study_wording import flag_words, remark_words, status_words, why_not_counted

VERDICTS = ("confirmed", "dismissed", "added", "unjudged")
_ANSWERS = {True: "yes", False: "no", None: ""}


def totals(results: Results) -> Table:
    header = ["Language", "Unit", "Videos", "N", "Errors", "Pooled rate", "95% from", "to", "Mean"]
    rows = [
        [
            *(each.language, unit_name(each.unit), each.videos, each.counts.n, each.counts.errors),
            *map(rate, (each.counts.error_rate, *(each.interval or (None, None)))),
            rate(each.mean_error_rate),
        ]
        for each in results.totals
    ]
    return Table(header, rows, "Study totals")


def unscored(results: Results) -> Table:
    kinds = (("videos", results.unscored), ("inputs", results.inputs_without_a_video))
    rows: list[list[Cell]] = [
        [status, status_words(status), count, kind]
        for kind, counts in kinds
        for status, count in counts.most_common()
    ]
    return Table(["Status", "Meaning", "Count", "Of"], rows, "Unscored by status")


def flags_by_kind(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [kind, *(counts[verdict] for verdict in VERDICTS)]
        for kind, counts in results.flag_verdicts.items()
    ]
    return Table(["Kind", *map(str.capitalize, VERDICTS)], rows, "Meaning errors")


def judgements(results: Results) -> Table:
    """Every error that is flagged or judged, and every added problem."""
    header = ["Video", "At", "Reference", "Captions", "Flags", "Changes classification", "Note"]
    header += ["Reference in context", "Captions in context"]
    rows = [
        [
            *(row.video.id, clock(time), heard.words, shown.words, flag_words(problem.flags)),
            *(_ANSWERS[problem.judgement.changes_classification], problem.judgement.note),
            *map(_in_context, (heard, shown)),
        ]
        for row in results.scored
        for problem, heard, shown, time in row.quoted_problems
    ]
    return Table(header, rows, "Judgements")


def _in_context(excerpt: Excerpt) -> str:
    return "{}⟦{}⟧{}".format(*excerpt) if any(excerpt) else ""


def not_counted(results: Results) -> Table:
    header = ["Video", "Run", "Kind", "Reference", "Captions", "Said", "Who", "When"]
    header += ["Why it is not counted", "Waiting to be kept or dropped"]
    rows = []
    for row, each in results.not_counted:
        remark, place = each.remark, each.remark.place
        kind, said = remark_words(remark)
        words = (place.reference, place.captions) if place else ("", "")
        signed = remark.by, remark.time
        standing = why_not_counted(each), _ANSWERS[not each.kept]
        rows.append([row.video.id, remark.run, kind, *words, said, *signed, *standing])
    return Table(header, rows, "Not counted")


def videos(results: Results) -> Table:
    header = ["Video", "Status", "Language", "N", "S", "D", "I", "Errors", "Rate"]
    header += ["Reference made", "By", "Edits not blind"]
    header += ["Unclear words", "Excluded opposite", "Outside spans", "Decision", "Why", "Run"]
    return Table(header, [list(_video(row)) for row in results.rows], "Videos")


def _video(row: Row) -> Iterator[Cell]:
    checked = row.checked if row.status == SCORED else None
    yield from (row.video.id, row.status)
    if checked and checked.item is not None:
        counts = checked.counts
        yield from (checked.item.language, counts.n, counts.substitutions, counts.deletions)
        yield from (counts.insertions, counts.errors, rate(counts.error_rate))
    else:
        yield from ("", *[None] * 6)
    yield from (row.video.made or "", row.video.by or "", row.edits_not_blind)
    yield from vars(checked.compared.exclusions).values() if checked else [None] * 3
    yield from _decided(row.counted.decision)
    yield row.run


def _decided(decision: Decision | None) -> tuple[str, str]:
    return (decision.decision, decision.reason) if decision else ("", "")


def listeners(results: Results) -> Table:
    header = ["Video", "First listener", "Second listener", "N", "Differences", "Rate", "Settled"]
    rows: list[list[Cell]] = [
        [
            *(row.video.id, both.first_by or "", both.second_by, both.counts.n),
            *(both.counts.errors, rate(both.counts.error_rate), _ANSWERS[row.settled]),
        ]
        for row in results.scored
        if (both := row.agreement)
    ]
    return Table(header, rows, "Second listener")


def corrections(results: Results) -> Table:
    rows = [
        [row.video.id, each.was, each.now, each.time, each.by, each.reason, _ANSWERS[is_used]]
        for row, each, is_used in results.corrections
    ]
    return Table(["Video", "Was", "Now", "When", "Who", "Why", "In the copy"], rows, "Corrections")


def texts(results: Results) -> Table:
    header = ["Video", "Reference", "Reference, working text", "Original captions"]
    header += ["Captions, working text", "Analysis copy", "Link"]
    rows = []
    for row in results.rows:
        if checked := row.checked:
            said = shown = ""
            if (item := checked.item) is not None:
                said = _working(item.alignment.reference.tokens, item.unit)
                shown = _working(item.alignment.hypothesis.tokens, item.unit)
            original = checked.captions.text if checked.captions else ""
            cells = [checked.reference.text, said, original, shown, _copy(row), row.video.url]
            rows.append([row.video.id, *cells])
    return Table(header, rows, "Texts")


def tokens(results: Results) -> Table:
    """Every row of every alignment. N and Errors add up to the study's totals."""
    header = ["Video", "At", "Result", "Reference", "Captions"]
    header += ["Reference, working text", "Captions, working text", "N", "Errors"]
    return Table(header, [each for row in results.scored for each in _tokens(row)], "Tokens")


def _tokens(row: Row) -> Iterator[Sequence[Cell]]:
    assert row.checked and row.checked.item is not None
    alignment, id = row.checked.item.alignment, row.video.id
    said, shown = alignment.reference.tokens, alignment.hypothesis.tokens
    for column in alignment.columns():
        first, last, shown_first, shown_last = column.span
        yield (
            *(id, clock(column.times[0]), column.operation or column.kind, *column.written),
            _working(said[first:last], alignment.unit),
            _working(shown[shown_first:shown_last], alignment.unit),
            *(column.counts.n, column.counts.errors),
        )


def _working(compared: Sequence[str], unit: str) -> str:
    return (" " if unit == "word" else "").join(compared)


def corrected_copy(results: Results) -> Table:
    """A row for each video, to code from. An excluded video has no text."""
    header = ["video_id", "url", "status", "decision", "decision_reason", "corrections", "text"]
    rows: list[list[Cell]] = [
        [
            *(row.video.id, row.video.url or "", row.status),
            *_decided(row.verdicts.decision),
            len(row.verdicts.in_the_copy),
            unwrapped(_copy(row)),
        ]
        for row in results.rows
    ]
    return Table(header, rows, "Corrected copy")


def _copy(row: Row) -> str:
    captions = row.checked.captions if row.checked else None
    excluded = row.verdicts.decision and row.verdicts.decision.decision == "exclude"
    return "" if captions is None or excluded else row.verdicts.analysis_copy(captions).text


def log(results: Results) -> Table:
    named = ("time", "action", "clip", "by")
    rows = []
    for entry in results.log():
        rest = {key: value for key, value in entry.items() if key not in named}
        details = json.dumps(rest, ensure_ascii=False) if rest else ""
        rows.append([*(str(entry.get(key) or "") for key in named), details])
    return Table(["When", "What", "Video", "Who", "Details"], rows, "Log")
