"""A glossary: a term on each line or row, followed by its other accepted spellings."""

import os
import re
from pathlib import Path
from unicodedata import normalize

from capgauge.errors import InputError
from capgauge.formats.decoding import read_text
from capgauge.formats.file import quoted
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
_BAR = re.compile("[|｜=]")
_SAME_SOUND = str.maketrans("cqz", "kks", "aeiouyhw")


def read_terms(path: str | os.PathLike[str]) -> dict[str, list[str]]:
    """Each term with its other spellings, as `score` takes them."""
    terms: dict[str, list[str]] = {}
    for row in _rows(path):
        if spellings := _filled(row):
            terms.setdefault(spellings[0], []).extend(spellings[1:])
    if not terms:
        raise InputError(f"{path} holds no terms. Put one on each line.")
    return terms


def _rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """Each term's cells, the term first."""
    suffix = Path(path).suffix.casefold()
    if suffix != ".xlsx":
        lines = [line for line in read_text(path).split("\n") if not line.startswith("# ")]
        top = (cell.strip().casefold() for line in lines[:TITLE_ROWS] for cell in _cells(line))
        if suffix not in (".csv", ".tsv") or not any(cell in _TERM for cell in top):
            return _unheaded(path, lines)
    table = read_rows(path, known=_TERM)
    term = table.find(*_TERM)
    if term is None:
        return [table.header, *table.rows] if table.rows else [[cell] for cell in table.header]
    # A column of notes or categories holds no spellings.
    others = [place for place, name in enumerate(table.header) if _OTHER_SPELLINGS.search(name)]
    return [
        [row[term], *(cell for place in others for cell in _cells(row[place]))]
        for row in table.rows
    ]


def _unheaded(path: str | os.PathLike[str], lines: list[str]) -> list[list[str]]:
    """Commas also part a list of terms, so they part spellings only where those sound alike."""
    rows = [(line, cells) for line in lines if (cells := _filled(_cells(line)))]
    for line, (term, *others) in rows:
        if len(rows) == 1 and not _BAR.search(line):
            return [[each] for each in (term, *others)]
        unlike = [other for other in others if _consonants(other) != _consonants(term)]
        if unlike and not _BAR.search(line) and "\t" not in line:
            raise InputError(
                f"{path}: {quoted(unlike[0])} may be a spelling of {quoted(term)}, or another "
                "term. Put | between the spellings of a term, and each term on its own line."
            )
    return [cells for _, cells in rows]


def _cells(line: str) -> list[str]:
    return [in_quotes.replace('""', '"') or bare for in_quotes, bare in _SPELLING.findall(line)]


def _filled(row: list[str]) -> list[str]:
    return [normalize("NFC", cell.strip()) for cell in row if re.search(r"\w", cell)]


def _consonants(spelling: str) -> str:
    letters = re.sub(r"[\W_]", "", normalize("NFKD", spelling).casefold()).replace("ph", "f")
    return re.sub(r"(.)\1+", r"\1", letters.translate(_SAME_SOUND))
