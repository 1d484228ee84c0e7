"""Bytes to text."""

import codecs
import os
import sys
from pathlib import Path
from typing import BinaryIO

from capgauge.errors import InputError
from capgauge.formats.limits import FILE_BYTES, MEGABYTE

STDIN = "-"
_CONTROL_BYTES = bytes([*range(9), *range(14, 26), *range(28, 32)])
_USUAL = ("Windows-1252", "CP932", "SHIFT_JIS", "EUC-JP", "GB18030", "Big5")
_LEAST_CONFIDENCE = 0.01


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

    Valid UTF-8 is read as such even when an encoding is named, since of two files often only
    one is in that encoding.
    """
    try:
        "a".encode(encoding or "ascii")
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding called '{encoding}'.") from None
    if (text := _as_utf8(data)) is not None:
        if "\x1b$B" not in text:  # ISO-2022-JP uses only ASCII's bytes, so it passes as UTF-8
            return _tidy(text), None
        if not encoding:
            raise InputError(f"{name} looks like ISO-2022-JP. Add --encoding iso-2022-jp.")
    encoding = encoding or ("UTF-8" if _is_damaged_utf8(data) else _detect(data, name))
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: this is not {encoding}. Mend the line, or name the file's "
            "encoding with --encoding."
        ) from None
    is_utf8 = codecs.lookup(encoding).name in ("utf-8", "utf-8-sig", "ascii")
    return _tidy(text), None if is_utf8 else encoding


def _as_utf8(data: bytes) -> str | None:
    # UTF-16 and binary data can pass as UTF-8 too, but only as a mass of control characters.
    head = data[:4096]
    if len(head.translate(None, _CONTROL_BYTES)) < 0.95 * len(head):
        return None
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def _is_damaged_utf8(data: bytes) -> bool:
    """One bad byte should be reported, and not turn all the rest into another encoding."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    return 0 < 10 * bad < len(text) - len(text.encode("ascii", "ignore"))


def _detect(data: bytes, name: str) -> str:
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["shift_jis_2004"],  # it reads the backslashes of ASS as yen signs
        max_bytes=len(data),  # by default chardet stops early, and misses a late first accent
    )
    # A few words fit many encodings about as well: £5 is also Polish Ł5.
    best = max(guesses, key=lambda guess: guess["confidence"] * (1 + (guess["encoding"] in _USUAL)))
    if best["encoding"] is None:
        raise InputError(f"{name} is a binary file, not a transcript.")
    if best["confidence"] < _LEAST_CONFIDENCE and best["encoding"] not in _USUAL:
        raise InputError(f"{name} is not UTF-8, and its encoding is unclear. Add --encoding.")
    return best["encoding"]


def _tidy(text: str) -> str:
    # Files joined end to end have a byte order mark at each join.
    text = text.replace("\ufeff", "").replace("\0", "\ufffd")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # the end-of-file mark of DOS
