"""Bytes to text."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from capgauge.errors import InputError
from capgauge.formats.limits import FILE_BYTES, MEGABYTE

STDIN = "-"
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp932 euc-jp iso-2022-jp
    gb18030 big5 cp949 cp874 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 koi8-r""".split()
_LEAST_CONFIDENCE = 0.005  # a lone £ in English scores lower, so Windows-1252 is exempt


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """The text of a file in any encoding, with `\\n` for every line end."""
    return decode(load(path), str(path), encoding)[0]


def load(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    if path == STDIN:
        return _read_within_limit(sys.stdin.buffer, "standard input")
    try:
        with Path(path).open("rb") as stream:
            return _read_within_limit(stream, str(path), os.fstat(stream.fileno()).st_size)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def _read_within_limit(stream: BinaryIO, name: str, stated_size: int = 0) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while max(size, stated_size) <= FILE_BYTES:
        if not (chunk := stream.read(max(stated_size, MEGABYTE))):
            return b"".join(chunks)
        chunks.append(chunk)
        size += len(chunk)
    raise InputError(f"{name} is over the limit of {FILE_BYTES // MEGABYTE} MB. Split it.")


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, with `\\n` for every line end, and its encoding unless that is UTF-8.

    `encoding` is for the files that are not UTF-8, since of two files often only one needs it.
    """
    # Loading chardet takes as long as all the rest of a short run.
    if b"\0" not in data and b"\x1b$" not in data:  # UTF-16 and ISO-2022 can pass as UTF-8
        with suppress(UnicodeDecodeError):
            return _tidy(data.decode()), None
    encoding = encoding or ("utf-8" if _is_damaged_utf8(data) else _detect(data, name))
    try:
        return _tidy(data.decode(encoding)), None if encoding in ("ascii", "utf-8") else encoding
    except LookupError:
        raise InputError(f"There is no text encoding called '{encoding}'.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: this is not {encoding}. Mend the line, or name the file's "
            "encoding with --encoding."
        ) from None


def _is_damaged_utf8(data: bytes) -> bool:
    """One bad byte should be reported, and not turn all the rest into another encoding."""
    text = data.decode(errors="replace")
    return 0 < 10 * text.count("\ufffd") < len(text) - len(text.encode("ascii", "ignore"))


def _detect(data: bytes, name: str) -> str:
    import chardet

    # By default chardet stops early, and misses a late first accent.
    guess = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)
    if guess["encoding"] is None:
        raise InputError(f"{name} is a binary file, not a transcript.")
    if guess["confidence"] < _LEAST_CONFIDENCE and guess["encoding"] != "Windows-1252":
        raise InputError(f"{name} is not UTF-8, and its encoding is unclear. Add --encoding.")
    return guess["encoding"]


def _tidy(text: str) -> str:
    # Files joined end to end have a byte order mark at each join.
    text = text.replace("\ufeff", "").replace("\0", "\ufffd")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # the end-of-file mark of DOS
