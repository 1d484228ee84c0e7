"""Which of a table's columns hold the ids, the references and the hypotheses.

A column is taken for what its header says, unless its cells or another column put that in doubt.
Then the table is refused, with the option that settles it.
"""

import re
from collections.abc import Callable, Sequence
from typing import NoReturn

from capgauge.formats import columns
from capgauge.formats.file import File
from capgauge.formats.grid import Table

_MOST_LISTED = 20
_SAMPLE = 200  # rows
_FIGURE = re.compile(r"(?i)[\d.,:%+e-]+|true|false")
_VERDICTS = frozenset("yes no y n ok ng pass fail ○ × はい いいえ 是 否".split())
_PHRASE = re.compile(r"\w\W*\s\W*\w|[\u0e00-\u0eff\u3040-\u9fff]{5}")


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
    headed = _Headed(file, table)
    option = f"--{options.role or 'text'}-column"
    if options.role == "reference":
        found = headed.references() or headed.hypotheses()
    elif options.role == "hypothesis":
        found = headed.hypotheses() or headed.references()
    else:
        found = list(dict.fromkeys(headed.references() + headed.hypotheses()))
    if len(found) != 1:
        problem = "several columns hold text" if found else "no column is headed as text"
        _refuse(file, table, problem, option)
    if options.role == "hypothesis":
        headed.check_hypothesis(found[0])
    elif columns.is_hypothesis(table.header[found[0]]) and options.role:
        headed.check_alone(found[0], headed.unknown(), option)
    headed.check_is_text(found[0], option)
    return found[0]


def side_by_side_columns(file: File, table: Table) -> tuple[int, list[int]]:
    """The column of references, and those of hypotheses."""
    options = file.options
    named = [
        _named(file, table, name, "--hypothesis-column") for name in options.hypothesis_columns
    ]
    references = []
    if options.reference_column:
        references = [_named(file, table, options.reference_column, "--reference-column")]
    headed = _Headed(file, table, references, named)
    references, hypotheses = headed.references(), headed.hypotheses()
    if len(references) != 1:
        problem = "several columns could be" if references else "no column is headed as"
        also = "" if hypotheses else " and --hypothesis-column"
        _refuse(file, table, f"{problem} the reference", f"--reference-column{also}")
    option = "--hypothesis-column, once for each system"
    if not (hypotheses := [index for index in hypotheses if index not in references] or named):
        problem = "no column is headed as a hypothesis, and no second file is named"
        _refuse(file, table, problem, option)
    if not options.reference_column:
        headed.check_is_text(references[0], "--reference-column")
    if not named:
        if len(hypotheses) > 1 and not set(hypotheses).isdisjoint(headed.plain):
            _refuse(file, table, "several columns could be the hypothesis", option)
        for index in hypotheses:
            headed.check_hypothesis(index)
            headed.check_is_text(index, option)
    return references[0], list(dict.fromkeys(hypotheses))


class _Headed:
    """A table's columns of text, sorted by their headers. Those that the user named come first."""

    def __init__(
        self, file: File, table: Table, references: Sequence[int] = (), named: Sequence[int] = ()
    ) -> None:
        self._file, self._table = file, table
        self._named = list(references), list(named)
        free = {
            index: name
            for index, name in enumerate(table.header)
            if name and index not in (*references, *named, id_column(file, table))
        }
        self._free = free
        self.plain = self._having(columns.is_text) or self._having(columns.is_variant_of_text)[:1]
        self._references = [
            index
            for index in self._having(columns.is_reference)
            if not (self.plain and self._holds_verdicts(index))
        ]
        self._hypotheses = [
            index
            for index in self._having(columns.is_hypothesis)
            if free[index].isalpha() or not self._holds_figures(index)
        ]

    def references(self) -> list[int]:
        return self._named[0] or self._side(self._references, self._named[1] or self._hypotheses)

    def hypotheses(self) -> list[int]:
        return self._named[1] or self._side(self._hypotheses, self._named[0] or self._references)

    def unknown(self) -> list[int]:
        """The columns of words whose headers say nothing of what they hold."""
        unknown = self._having(lambda name: not columns.is_known(name))
        return [index for index in unknown if not self._holds_figures(index)]

    def check_hypothesis(self, index: int) -> None:
        """One that is not headed as a hypothesis may hold the references, beside the real one."""
        name = self._table.header[index]
        if columns.is_hypothesis(name) and not columns.is_vague(name):
            return
        unknown = self.unknown()
        rivals = [
            other
            for other in unknown
            if columns.is_reference(name)
            or columns.names_a_system(self._free[other])
            or self._holds_phrases(other)
        ]
        self.check_alone(index, rivals, "--hypothesis-column")
        self._file.unknown_columns = tuple(self._free[other] for other in unknown)

    def check_alone(self, index: int, rivals: list[int], option: str) -> None:
        if rivals:
            names = " or ".join(f"'{self._table.header[at][:40]}'" for at in (index, rivals[0]))
            _refuse(self._file, self._table, f"the text to score may be in {names}", option)

    def check_is_text(self, index: int, option: str) -> None:
        """Refuse a column of labels, such as systems' names, beside one of sentences."""
        cells = self._cells(index)
        is_labels = 2 * len(set(cells)) <= len(cells) or self._holds_verdicts(index)
        if cells and is_labels and not self._holds_phrases(index):
            name = self._table.header[index]
            others = [*self.plain, *self._references, *self._hypotheses, *self.unknown()]
            if columns.is_vague(name) and any(map(self._holds_phrases, others)):
                problem = f"'{name}' holds labels such as '{cells[0][:20]}', and not transcripts"
                _refuse(self._file, self._table, problem, option)

    def _side(self, own: list[int], other: list[int]) -> list[int]:
        """A column headed only "text" is whichever side the other columns leave open."""
        is_doubtful = all(
            columns.is_vague(self._free[index])
            or (not self._holds_phrases(index) and own is self._references)
            for index in own
        )
        if own and other and is_doubtful:
            return own + [index for index in self.plain if self._holds_phrases(index)]
        return own or self.plain

    def _having(self, test: Callable[[str], bool]) -> list[int]:
        return [index for index, name in self._free.items() if test(name)]

    def _cells(self, index: int) -> list[str]:
        rows = self._table.rows
        return [cell for row in rows[:: len(rows) // _SAMPLE + 1] if (cell := row[index].strip())]

    def _holds_figures(self, index: int) -> bool:
        """As hyp_words and pred_confidence do. Spoken digits in pred_text are still text."""
        if re.search("(?i)text|transcript", self._table.header[index]):
            return False
        return bool(cells := self._cells(index)) and all(map(_FIGURE.fullmatch, cells))

    def _holds_verdicts(self, index: int) -> bool:
        cells = {cell.casefold() for cell in self._cells(index)}
        return self._holds_figures(index) or (bool(cells) and cells <= _VERDICTS)

    def _holds_phrases(self, index: int) -> bool:
        cells = self._cells(index)
        return 2 * sum(bool(_PHRASE.search(cell)) for cell in cells) >= len(cells) > 0


def _named(file: File, table: Table, name: str, option: str) -> int:
    index = table.find(name)
    if index is None:
        _refuse(file, table, f"there is no column '{name}'", option)
    return index


def _refuse(file: File, table: Table, problem: str, option: str) -> NoReturn:
    names = [f"'{name[:40]}'" for name in table.header if name]
    listed = ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
    fix = f"Pick with {option}."
    if not columns.count_known(table.header):
        fix += " If the first row is no header, add a header such as id, text."
    raise file.error(f"{problem}. The columns are: {listed or 'none'}. {fix}")
