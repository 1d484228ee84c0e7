"""Telling an earlier output, which a new one may replace, from a file that is someone's work.

The evidence is in the file itself, so it holds on any machine. A spreadsheet program loses it on
saving, so an output that a person has worked in is theirs.
"""

import hashlib
import re
from pathlib import Path

WORKBOOK_COMMENT = b"Written by capgauge"
"""The comment of a workbook's zip archive, and so its last bytes."""

_OPENINGS = (
    rb"<!doctype html>\n.*<title>[^<]* \xc2\xb7 capgauge</title>",
    # Tables of items, of tokens and of a study's corrected copy, quoted as only we quote them.
    rb'\xef\xbb\xbf"id","system","language","n",',
    rb'\xef\xbb\xbf"id","system","position","kind",',
    rb'\xef\xbb\xbf"video_id","url","status","decision",',
)
_READ = 1 << 20  # bytes; no sealed text is longer


def sealed(text: str) -> bytes:
    """Plain text, with a last line that shows whether anyone has edited it since."""
    body = text.encode()
    return body + _seal(body)


def is_own_output(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        opening = file.read(_READ)
        file.seek(max(size - len(WORKBOOK_COMMENT), 0))
        ending = file.read()
    if opening.startswith(b"PK"):
        return ending == WORKBOOK_COMMENT
    body = opening[: -len(_seal(b""))]
    return opening == body + _seal(body) or any(
        re.match(each, opening, re.DOTALL) for each in _OPENINGS
    )


def _seal(body: bytes) -> bytes:
    return f"\nWritten by capgauge (checksum {hashlib.sha256(body).hexdigest()[:8]}).\n".encode()
