"""A glossary: a term on each line or row, followed by its other accepted spellings."""

import os
import re
from pathlib import Path
from unicodedata import normalize

from capgauge.errors import InputError
from capgauge.formats.decoding import read_text
from capgauge.formats.grid import TITLE_ROWS
from capgauge.formats.rows import read_rows

_TERM = ("term", "terms", "name", "names", "word", "words", "用語", "术语", "術語")
_OTHER_SPELLINGS = re.compile(
    "(?i)^$|alias|also|alt|other|spell|variant|synonym|accept|表記|別|别|読"
)
_SPELLING = re.compile(
    r"""\ *"((?:[^"]|"")*)"\ *(?![^\t|;,])
    | ( (?: [^\t|｜;；=、，,]
          | ,(?=\ *(?:inc|ltd|llc|co|corp|jr|sr)\b) | (?<=\d),(?=\d{3})  # Monro, Inc.  1,000
        )+ )""",
    re.IGNORECASE | re.VERBOSE,
)


def read_terms(path: str | os.PathLike[str]) -> dict[str, list[str]]:
    """Each term with its other spellings, as `score` takes them."""
    terms: dict[str, list[str]] = {}
    for row in _rows(path):
        if spellings := [normalize("NFC", cell.strip()) for cell in row if re.search(r"\w", cell)]:
            terms.setdefault(spellings[0], []).extend(spellings[1:])
    if not terms:
        raise InputError(f"{path} holds no terms. Put one on each line.")
    return terms


def _rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """Each term's cells, the term first."""
    suffix = Path(path).suffix.casefold()
    if suffix != ".xlsx":
        rows = [_cells(line) for line in read_text(path).split("\n") if not line.startswith("# ")]
        top = (cell.strip().casefold() for row in rows[:TITLE_ROWS] for cell in row)
        if suffix not in (".csv", ".tsv") or not any(cell in _TERM for cell in top):
            return rows
    table = read_rows(path, known=_TERM)
    term = table.find(*_TERM)
    if term is None:
        return [table.header, *table.rows]
    # A column of notes or categories holds no spellings.
    others = [place for place, name in enumerate(table.header) if _OTHER_SPELLINGS.search(name)]
    return [
        [row[term], *(cell for place in others for cell in _cells(row[place]))]
        for row in table.rows
    ]


def _cells(line: str) -> list[str]:
    return [quoted.replace('""', '"') or bare for quoted, bare in _SPELLING.findall(line)]
