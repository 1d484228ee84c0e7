"""Utterance ids: keeping them distinct, and mending those that a spreadsheet has rounded."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from unicodedata import normalize

from capgauge.formats.file import File, quoted
from capgauge.formats.folders import MEDIA_SUFFIXES
from capgauge.transcript import Transcript

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d")
_SPREADSHEET_DIGITS = 15


def by_id(
    file: File, ids: Sequence[str], transcripts: Iterable[Transcript], lines: Sequence[int]
) -> dict[str, Transcript]:
    """Pair ids with transcripts. An id that comes twice is an error that names both lines."""
    paired = dict(zip(ids, transcripts, strict=True))
    if len(paired) < len(ids):
        first_lines: dict[str, int] = {}
        for id, line in zip(ids, lines, strict=True):
            if id in first_lines:
                earlier = f"{file.line_word} {first_lines[id]}"
                raise file.error(f"the id {quoted(id)} is a duplicate of {earlier}.", line)
            first_lines[id] = line
    return paired


def without_media_suffix(path: str) -> str:
    """The stem of a path to a recording. Anything else comes back as it is."""
    if not path.lower().endswith(MEDIA_SUFFIXES):
        return path
    stem = path[max(path.rfind("/"), path.rfind("\\")) + 1 : path.rfind(".")]
    return normalize("NFC", stem) or path  # as a file's own id is


def is_rounded(id: str) -> bool:
    """Whether a spreadsheet has turned a long number into the likes of 7.0476E+18."""
    return bool(_SCIENTIFIC.fullmatch(id))


def restore_id(id: str, cells: Iterable[str]) -> str | None:
    """The whole id, from a URL or path among its row's cells. None if it is lost for good.

    A spreadsheet either shows a long number in scientific notation, or keeps 15 digits and
    writes zeros for the rest. Any other id comes back as it is.
    """
    if is_rounded(id):
        shown = Decimal(id.replace(",", "."))
        kept, otherwise = min(len(shown.as_tuple().digits), _SPREADSHEET_DIGITS), None
    elif id.isascii() and id.isdigit() and set(id[_SPREADSHEET_DIGITS:]) == {"0"}:
        shown, kept, otherwise = Decimal(id), _SPREADSHEET_DIGITS, id
    else:
        return id
    step = Decimal(10) ** (shown.adjusted() + 1 - kept)
    numbers = {run for cell in cells if "/" in cell for run in re.findall(r"[0-9]{11,}", cell)}
    near = [number for number in numbers if abs(Decimal(number) - shown) < step]
    return near[0] if len(near) == 1 else otherwise
