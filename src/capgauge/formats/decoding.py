"""Bytes to text."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

from capgauge.errors import InputError
from capgauge.formats.limits import FILE_BYTES, MEGABYTE

STDIN = "-"
_UTF_8 = ["ascii", "utf-8", "utf-8-sig"]
_SELF_EVIDENT = [*_UTF_8, "utf-16", "utf-32", "iso-2022-jp"]
_GUESSED = """utf-16-le utf-16-be cp932 euc-jp gb18030 big5 cp949 cp874 cp1250 cp1251 cp1252 cp1253
    cp1254 cp1255 cp1256 koi8-r""".split()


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
    import chardet

    encoding = (
        chardet.detect(
            data,
            max_bytes=len(data) or 1,  # by default it stops early, and misses a late first accent
            include_encodings=_SELF_EVIDENT + ([] if encoding else _GUESSED),
            no_match_encoding=None,
        )["encoding"]
        or encoding
    )
    if encoding is None and b"\0" in data:
        raise InputError(f"{name} is a binary file, not a transcript.")
    encoding = encoding or "utf-8"  # a few control codes make a short text look binary
    try:
        return _tidy(data.decode(encoding)), None if encoding.lower() in _UTF_8 else encoding
    except LookupError:
        raise InputError(f"There is no text encoding called '{encoding}'.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: this is not {encoding}. Mend the line, or name the file's "
            "encoding with --encoding."
        ) from None


def _tidy(text: str) -> str:
    # Files joined end to end have a byte order mark at each join.
    text = text.replace("\ufeff", "").replace("\0", "\ufffd")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # the end-of-file mark of DOS
