"""Which of a table's columns hold the ids, the references and the hypotheses."""

import re
from typing import NoReturn

from capgauge.formats import columns
from capgauge.formats.file import File
from capgauge.formats.grid import Table

_MOST_LISTED = 20


def id_column(file: File, table: Table) -> int | None:
    if file.options.id_column:
        return _named(file, table, file.options.id_column, "--id-column")
    for index in (table.find(*columns.ID), table.find(*columns.AUDIO)):
        if index is not None:
            return index
    # A column called "video" names the rows in one table and groups them in another.
    weak = table.find(*columns.WEAK_ID)
    return weak if weak is not None and len(set(table.column(weak))) == len(table.rows) else None


def text_column(file: File, table: Table) -> int:
    """The one column to read of a table that stands for one side."""
    options = file.options
    if options.role == "reference" and options.reference_column:
        return _named(file, table, options.reference_column, "--reference-column")
    if options.role == "hypothesis" and options.hypothesis_columns:
        return _named(file, table, options.hypothesis_columns[0], "--hypothesis-column")
    if options.text_column:
        return _named(file, table, options.text_column, "--text-column")
    references, hypotheses = _usual(table)
    if options.role == "reference":
        found = references or hypotheses
    else:
        found = (hypotheses or references) if options.role else references + hypotheses
    if len(found) != 1:
        problem = "several columns hold text" if found else "no column is headed as text"
        _refuse(file, table, problem, f"--{options.role or 'text'}-column")
    return found[0]


def side_by_side_columns(file: File, table: Table) -> tuple[int, list[int]]:
    """The column of references, and those of hypotheses."""
    options = file.options
    references, hypotheses = _usual(table)
    if options.hypothesis_columns:
        hypotheses = [
            _named(file, table, name, "--hypothesis-column") for name in options.hypothesis_columns
        ]
    if options.reference_column:
        references = [_named(file, table, options.reference_column, "--reference-column")]
    plain = table.find(*columns.TEXT)
    if not hypotheses and plain is not None:
        hypotheses = [plain]
    if not options.hypothesis_columns:
        hypotheses = [index for index in hypotheses if index not in references]
    if len(references) != 1:
        problem = "several columns are" if references else "no column is"
        also = "" if hypotheses else " and --hypothesis-column"
        _refuse(file, table, f"{problem} headed as the reference", f"--reference-column{also}")
    if not hypotheses:
        problem = "no column is headed as a hypothesis, and no second file is named"
        _refuse(file, table, problem, "--hypothesis-column, once for each system")
    return references[0], list(dict.fromkeys(hypotheses))


def _usual(table: Table) -> tuple[list[int], list[int]]:
    """A column headed only "text" is whichever side the other columns leave open."""
    references = [index for index, name in enumerate(table.header) if columns.is_reference(name)]
    hypotheses = [
        index
        for index, name in enumerate(table.header)
        if columns.is_hypothesis(name) and (name.isalpha() or not _holds_figures(table, index))
    ]
    plain = table.find(*columns.TEXT)
    if plain is not None:
        references = [index for index in references if not _holds_figures(table, index)]
        if not references:
            references = [plain]
        elif not hypotheses:
            hypotheses = [plain]
    return references, hypotheses


def _holds_figures(table: Table, index: int) -> bool:
    """As hyp_words and pred_confidence do. Spoken digits in pred_text are still text."""
    if re.search("(?i)text|transcript", table.header[index]):
        return False
    cells = [cell for row in table.rows[:200] if (cell := row[index].strip())]
    return bool(cells) and all(re.fullmatch(r"(?i)[\d.,%+e-]+|true|false", cell) for cell in cells)


def _named(file: File, table: Table, name: str, option: str) -> int:
    index = table.find(name)
    if index is None:
        _refuse(file, table, f"there is no column '{name}'", option)
    return index


def _refuse(file: File, table: Table, problem: str, option: str) -> NoReturn:
    names = [f"'{name[:40]}'" for name in table.header if name]
    listed = ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
    raise file.error(f"{problem}. The columns are: {listed or 'none'}. Pick with {option}.")
