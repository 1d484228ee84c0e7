"""An alignment on a terminal: the reference over the hypothesis, and a mark under each error."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rich.cells import cell_len

from capgauge.reports.escape import one_line
from capgauge.reports.figures import clock, plural
from capgauge.reports.printing import Printer, cell
from capgauge.scoring.alignment import Alignment, Stretch

LEGEND = "S substituted, D deleted, I inserted, ~ spelling only, H same sound but another word"
_STYLES = {"match": "", "spelling": "cyan", "homophone": "yellow", "misheard": "bold red"}
_CONTEXT = {"word": 4, "char": 10}  # matching tokens shown beside an error in a long text
_WHOLE = 20  # a text of up to this many contexts is shown whole
_LINES_A_PASSAGE = 3
_LABEL = len("REF  ")


class _Column(NamedTuple):
    reference: str
    hypothesis: str
    mark: str
    kind: str
    time: float | None

    @property
    def width(self) -> int:
        return max(cell_len(self.reference), cell_len(self.hypothesis), len(self.mark))


def print_alignment(printer: Printer, alignment: Alignment, passages: int | None = None) -> None:
    """Show every passage with a difference, or only so many of the worst."""
    context = _CONTEXT[alignment.unit]
    whole = len(alignment.reference.tokens) <= _WHOLE * context
    found = [alignment[:]] if whole else list(_passages(alignment, context))
    worst = sorted(found, key=lambda passage: -_errors(passage))[:passages]
    shown_errors = 0
    for passage in sorted(worst, key=lambda passage: passage[0].span):
        if shown_errors:
            printer.line()
        lines = _lines(_columns(alignment, passage, None if whole else context), printer, alignment)
        for line in islice(lines, passages and _LINES_A_PASSAGE * (1 + whole * passages)):
            _print_line(printer, [column for column, _ in line], alignment.unit)
            shown_errors += sum(errors for _, errors in line)
    if hidden := _errors(alignment) - shown_errors:
        printer.line(f"… and {plural(hidden, 'more error')}; --all shows every one.", "dim")


def _errors(stretches: Sequence[Stretch]) -> int:
    return sum(stretch.counts.errors for stretch in stretches)


def _passages(alignment: Alignment, context: int) -> Iterator[Sequence[Stretch]]:
    """Runs of stretches between long matches, with the match on either side."""
    first = 0
    for index, stretch in enumerate(alignment):
        long_match = stretch.kind == "match" and stretch.span[1] - stretch.span[0] > 2 * context
        if (long_match and index > first) or (index == len(alignment) - 1 and not long_match):
            yield alignment[first : index + 1]
            first = index


def _columns(
    alignment: Alignment, passage: Sequence[Stretch], context: int | None
) -> Iterator[tuple[_Column, int]]:
    for place, stretch in enumerate(passage):
        parts = list(alignment.columns([stretch]))
        if context and stretch.kind == "match" and place in (0, len(passage) - 1):
            parts = parts[:context] if place else parts[-context:]
        for part in parts:
            said, shown = map(one_line, part.written)
            if part.kind == "match" and alignment.unit == "char":
                said, shown = said or " ", shown or " "
            gap = "*" * max(cell_len(said), cell_len(shown), 1)
            column = _Column(said or gap, shown or gap, _mark(part), part.kind, part.times[0])
            yield column, part.counts.errors


def _mark(stretch: Stretch) -> str:
    if stretch.kind != "misheard":
        return {"match": "", "spelling": "~", "homophone": "H"}[stretch.kind]
    counts = stretch.counts
    edits = zip("SDI", (counts.substitutions, counts.deletions, counts.insertions), strict=True)
    return "".join(letter * count if count < 4 else f"{letter}×{count}" for letter, count in edits)


def _lines(
    columns: Iterator[tuple[_Column, int]], printer: Printer, alignment: Alignment
) -> Iterator[list[tuple[_Column, int]]]:
    room = printer.width - _LABEL - len("0:00:00 ")
    line: list[tuple[_Column, int]] = []
    used = 0
    for column, errors in columns:
        width = column.width + len(_space_after(column, alignment.unit))
        if line and used + width > room:
            yield line
            line, used = [], 0
        line.append((column, errors))
        used += width
    if line:
        yield line


def _space_after(column: _Column, unit: str) -> str:
    latin_word = column.reference.isascii() and column.reference[1:].isalpha()
    return " " if unit == "word" or latin_word else ""


def _print_line(printer: Printer, columns: list[_Column], unit: str) -> None:
    time = clock(columns[0].time)
    margin = len(time) + 1 if time else 0
    for row, label in enumerate(("REF", "HYP", "")):
        cells = (
            printer.styled(cell(str(column[row]), column.width), _STYLES[column.kind])
            + _space_after(column, unit)
            for column in columns
        )
        start = ("" if row else time).ljust(margin) + label.ljust(_LABEL)
        printer.write(printer.styled(start, "dim") + "".join(cells))
