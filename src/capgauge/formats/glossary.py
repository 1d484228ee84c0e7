"""A glossary: a term on each line or row, followed by its other accepted spellings."""

import os
import re
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.decoding import read_text

_HEADERS = ("term", "terms", "name", "names", "word", "words", "用語", "术语", "術語")
_TABLES = (".csv", ".tsv", ".xlsx")
# The commas of "Monro, Inc." and "1,000" belong to the term.
_BETWEEN_SPELLINGS = re.compile(
    r"[\t|｜;；=、，]|,(?!\s*(?:inc|ltd|llc|co|corp|jr|sr)\b)(?!(?<=\d,)\d{3})", re.IGNORECASE
)


def read_terms(path: str | os.PathLike[str]) -> dict[str, list[str]]:
    """Each term with its other spellings, as `score` takes them."""
    if Path(path).suffix.casefold() in _TABLES:
        from capgauge.formats.rows import read_rows

        table = read_rows(path, known=_HEADERS)
        lines = ["\t".join(row) for row in (table.header, *table.rows)]
    else:
        lines = read_text(path).split("\n")
    rows = [
        spellings
        for line in lines
        if not line.lstrip().startswith("# ")
        and (spellings := list(filter(None, map(str.strip, _BETWEEN_SPELLINGS.split(line)))))
    ]
    terms: dict[str, list[str]] = {}
    for term, *others in rows[1:] if rows and rows[0][0].casefold() in _HEADERS else rows:
        terms.setdefault(term, []).extend(others)
    if not terms:
        raise InputError(f"{path} holds no terms. Put one on each line.")
    return terms
