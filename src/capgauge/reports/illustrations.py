"""Made-up examples of an accuracy, on a terminal and as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from capgauge.reports.escape import one_line
from capgauge.reports.figures import percent
from capgauge.reports.printing import Printer
from capgauge.reports.reading import RULE_OF_THUMB
from capgauge.reports.terminal_alignment import LEGEND, print_alignment
from capgauge.scoring import Counts
from capgauge.scoring.illustration import Illustration

_MADE_UP = "These captions are made up, to show what each accuracy looks like."


def worked_out(counts: Counts) -> str:
    n = counts.n
    edits = f"{counts.deletions} − {counts.substitutions} − {counts.insertions}"
    return f"(N − D − S − I) / N = ({n} − {edits}) / {n} = {percent(counts.accuracy)}"


def print_illustrations(printer: Printer, illustrations: Sequence[Illustration]) -> None:
    first = illustrations[0].item
    printer.line(_MADE_UP, "bold")
    printer.line(f"Said: {one_line(first.reference.text)}")
    if first.language == "ja":
        printer.line("Japanese is scored by its reading, so N counts kana.", "dim")
    printer.line(LEGEND, "dim")
    for wanted, item in _each_once(illustrations):
        reached = percent(item.counts.accuracy)
        near = "" if reached == percent(wanted) else f", as near {percent(wanted)} as it can come"
        printer.heading(f"{reached} accuracy (made up){near}")
        printer.line(one_line(item.hypothesis.text))
        printer.line()
        print_alignment(printer, item.alignment)
        printer.line(worked_out(item.counts))
        if item.flags:
            kinds = ", ".join(dict.fromkeys(flag.kind for flag in item.flags))
            printer.line(f"The meaning may have changed: {kinds}.", "yellow")
    printer.line()
    printer.line(f"{RULE_OF_THUMB}: one lost “not” can matter more than ten slips.")


def _each_once(illustrations: Sequence[Illustration]) -> Iterable[Illustration]:
    """A short sentence gives several accuracies one caption, which stands for the nearest."""
    alike: dict[str, list[Illustration]] = {}
    for one in illustrations:
        alike.setdefault(one.item.hypothesis.text, []).append(one)
    return (
        min(same, key=lambda one: abs(one.wanted - (one.item.counts.accuracy or 0)))
        for same in alike.values()
    )


def illustrations_json(illustrations: Sequence[Illustration]) -> dict[str, Any]:
    first = illustrations[0].item
    return {
        "made_up": True,
        "language": first.language,
        "unit": first.unit,
        "examples": (
            {
                "wanted": wanted,
                "accuracy": item.counts.accuracy,
                "reference": item.reference.text,
                "hypothesis": item.hypothesis.text,
                "counts": item.counts.as_dict(),
                "flags": [flag._asdict() for flag in item.flags],
                "alignment": [
                    dict(
                        zip(("kind", "reference", "hypothesis"), (s.kind, *s.written), strict=True)
                    )
                    for s in item.alignment
                ],
            }
            for wanted, item in illustrations
        ),
    }
