"""A glossary: a term on each line or row, followed by its other accepted spellings."""

import os
import re
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.decoding import read_text

_HEADERS = ("term", "terms", "name", "names", "word", "words", "用語", "术语", "術語")
_SPELLING = re.compile(
    r"""\ *"((?:[^"]|"")*)"\ *(?![^\t|;,])
    | ( (?: [^\t|｜;；=、，,]
          | ,(?=\ *(?:inc|ltd|llc|co|corp|jr|sr)\b) | (?<=\d),(?=\d{3})  # Monro, Inc.  1,000
        )+ )""",
    re.IGNORECASE | re.VERBOSE,
)


def read_terms(path: str | os.PathLike[str]) -> dict[str, list[str]]:
    """Each term with its other spellings, as `score` takes them."""
    if Path(path).suffix.casefold() == ".xlsx":
        from capgauge.formats.rows import read_rows

        table = read_rows(path, known=_HEADERS)
        cells = [table.header, *table.rows]
    else:
        cells = [
            [quoted.replace('""', '"') or bare for quoted, bare in _SPELLING.findall(line)]
            for line in read_text(path).split("\n")
            if not line.lstrip().startswith(("# ", "sep="))
        ]
    rows = [spellings for row in cells if (spellings := list(filter(None, map(str.strip, row))))]
    terms: dict[str, list[str]] = {}
    for term, *others in rows[_first_term(rows) :]:
        terms.setdefault(term, []).extend(others)
    if not terms:
        raise InputError(f"{path} holds no terms. Put one on each line.")
    return terms


def _first_term(rows: list[list[str]]) -> int:
    """The row after the header, if there is one. A title may stand above a header of columns."""
    for number, row in enumerate(rows[:3]):
        if row[0].casefold() in _HEADERS and (number == 0 or len(row) > 1):
            return number + 1
    return 0
