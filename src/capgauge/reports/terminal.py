"""A score on a terminal."""

from collections.abc import Sequence
from itertools import compress

from capgauge.reports.figures import (
    chosen_flags,
    clock,
    counts_summary,
    flag_summary,
    language_name,
    notes,
    percent,
    plural,
    rate_name,
)
from capgauge.reports.printing import Printer
from capgauge.reports.terminal_alignment import LEGEND, print_alignment
from capgauge.scoring import Counts, Item, Score

_COUNT_HEADER = ("error rate", "N", "S", "D", "I")
_PASSAGES_AN_ITEM = 3  # for each item that --top allows, shared among those that there are
_FLAGS_AN_ITEM = 2
_LONGEST_QUOTE = 80


def print_score(
    printer: Printer, score: Score, top: int | None = 10, by: Sequence[str] = ()
) -> None:
    """The headline, then the `top` worst items with their errors; None shows all."""
    groups = {column: score.by(column) for column in by}
    print_headline(printer, score)
    for column, parts in groups.items():
        _print_groups(printer, column, parts)
    worst = list(score.worst(top))
    if len(score.items) > 1 and worst:
        _print_items(printer, score, worst)
    print_unscored(printer, score, top)
    print_terms(printer, score)
    print_flags(printer, score, top and top * _FLAGS_AN_ITEM)
    _print_alignments(printer, worst, top)


def print_signature(printer: Printer, signature: str) -> None:
    printer.line()
    printer.line(f"Signature: {signature}", "dim", wrap=False)


def print_headline(printer: Printer, score: Score) -> None:
    for place, (code, part) in enumerate(score.by("language").items()):
        total, literal = part.total or Counts(), part.literal or Counts()
        if place:
            printer.line()
        about = f"{language_name(code)}, {part.profile}, {plural(len(part.items), 'item')}"
        if total.n:
            figures = f"Accuracy {percent(total.accuracy)}, {rate_name(part.unit)}"
            printer.line(f"{figures} {percent(total.error_rate)} ({about})", "bold")
        else:
            printer.line(f"No error rate: no reference speech was scored ({about})", "bold")
        rows = {"Counts": counts_summary(total)}
        if total.n:
            accuracy, rate = percent(literal.accuracy), percent(literal.error_rate)
            rows["Literal"] = f"accuracy {accuracy}, error rate {rate}, {counts_summary(literal)}"
        if part.interval:
            clusters = f"{part.cluster_column} values" if part.cluster_column else "items"
            rows["95% interval"] = f"error rate {_interval(part)}, over {clusters}"
        if total.n and len(part.items) > 1:
            rows["Mean"] = f"{percent(part.mean_error_rate)}, the mean of the items' error rates"
        if part.items:
            rows["Flags"] = flag_summary(part)
        for name, value in rows.items():
            printer.line(f"  {name:<12}  {value}")
    for note in notes(score):
        printer.line(note, "yellow")


def _interval(score: Score) -> str:
    return " to ".join(map(percent, score.interval)) if score.interval else ""


def _count_cells(counts: Counts) -> tuple[object, ...]:
    edits = counts.substitutions, counts.deletions, counts.insertions
    return percent(counts.error_rate), counts.n, *edits


def _print_groups(printer: Printer, column: str, parts: dict[str, Score]) -> None:
    rows = []
    for value, part in parts.items():
        for code, one in part.by("language").items():
            name = value if part.language else f"{value} ({code})"
            rows.append((name, len(one.items), *_count_cells(one.tally.total()), _interval(one)))
    printer.heading(f"By {column}")
    printer.table((column, "items", *_COUNT_HEADER, "95% interval"), rows)


def _print_items(printer: Printer, score: Score, worst: list[Item]) -> None:
    more = len(score.items) - len(worst)
    printer.heading("Items, worst first")
    printer.table(
        ("item", *_COUNT_HEADER, "flags", *(() if score.language else ("language",))),
        [
            (item.id, *_count_cells(item.counts), len(item.flags))
            + (() if score.language else (item.language,))
            for item in worst
        ],
    )
    print_more(printer, more, "more item")


def print_unscored(printer: Printer, score: Score, top: int | None) -> None:
    if score.unscored:
        printer.heading("Unscored")
        shown = score.unscored[:top]
        printer.table(("item", "reason"), [(item.id, item.reason) for item in shown])
        print_more(printer, len(score.unscored) - len(shown), "more item")


def print_terms(printer: Printer, score: Score) -> None:
    if score.terms:
        printer.heading("Terms")
        printer.table(
            ("term", "said", "recognised", "invented", "recall", "precision"),
            [
                (term, c.said, c.recognised, c.invented, percent(c.recall), percent(c.precision))
                for term, c in score.terms.items()
            ],
        )


def print_flags(printer: Printer, score: Score, limit: int | None) -> None:
    chosen = chosen_flags(score, limit)
    if not chosen:
        return
    table = [("flag", "item", "time", "reference", "hypothesis")] + [
        (f.kind, item.id, clock(f.time), _quote(f.reference, limit), _quote(f.hypothesis, limit))
        for item, f in chosen
    ]
    wanted = (True, len(score.items) > 1, any(row[2] for row in table[1:]), True, True)
    header, *rows = (list(compress(row, wanted)) for row in table)
    printer.heading("Check these: the meaning may have changed")
    printer.table(header, rows)
    print_more(printer, sum(score.flag_counts.values()) - len(chosen), "more flag")


def _quote(text: str, limit: int | None) -> str:
    if limit is not None and len(text) > _LONGEST_QUOTE:
        return text[:_LONGEST_QUOTE] + "…"
    return text or "(nothing)"


def _print_alignments(printer: Printer, worst: list[Item], top: int | None) -> None:
    differing = [item for item in worst if item.counts.errors or item.literal.errors]
    if differing:
        printer.heading("Alignment")
        printer.line(LEGEND, "dim")
    passages = top and top * _PASSAGES_AN_ITEM // max(len(differing), 1)
    differing.reverse()
    worst.clear()  # with --all, each alignment is dropped once it has been shown
    while differing:
        item = differing.pop()
        printer.heading(f"{item.id}: {percent(item.counts.error_rate)}")
        print_alignment(printer, item.alignment, passages)


def print_more(printer: Printer, count: int, noun: str) -> None:
    if count:
        printer.line(f"… and {plural(count, noun)}; --top N or --all shows more.", "dim")
