"""A file while it is being read."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from capgauge.errors import InputError
from capgauge.formats.decoding import STDIN, decode, load
from capgauge.formats.limits import MEGABYTE
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.languages.annotations import count_words
from capgauge.transcript import AsideKind, SetAside, Source

MOST_WARNINGS = 20


class File:
    """Gives a format's reader the content, and collects what the reader learns about it."""

    def __init__(self, data: bytes, name: str, options: ReadOptions = DEFAULTS) -> None:
        self.data = data
        self.name = name
        self.options = options
        self.format = "text"
        self.line_word = "line"
        """What a place in the file is called."""
        self.machine_made = False
        self.in_folder = False
        self.has_own_ids = True
        """False where the transcripts are only numbered, by line or row."""
        self.column: str | None = None
        self.id_column: str | None = None
        self.unknown_columns: tuple[str, ...] = ()
        self.left_out: list[SetAside] = []
        self._sha256 = hashlib.sha256(data).hexdigest()
        self._encoding: str | None = None
        self._warnings: list[str] = []
        self._unshown_warnings = 0

    @classmethod
    def open(cls, path: str | os.PathLike[str], options: ReadOptions = DEFAULTS) -> Self:
        return cls(load(path), "stdin" if path == STDIN else str(path), options)

    @cached_property
    def text(self) -> str:
        text, self._encoding = decode(self.data, self.name, self.options.encoding)
        return text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line and its number, without holding them all at once."""
        text, start, number = self.text, 0, 1
        while start < len(text):
            end = text.find("\n", start + MEGABYTE)
            lines = text[start : end if end >= 0 else None].split("\n")
            yield from enumerate(lines, number)
            start, number = end + 1 or len(text), number + len(lines)

    def release(self) -> None:
        """Let go of the content, once a reader has copied out what it needs."""
        self.data, self.text = b"", ""

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(self._placed(message, line))

    def warn(self, message: str, line: int | None = None, *, offset: int | None = None) -> None:
        """Report damage that was recovered from, at a line or at an offset in `text`."""
        if len(self._warnings) == MOST_WARNINGS:
            self._unshown_warnings += 1
            return
        if offset is not None:
            line = self.text.count("\n", 0, offset) + 1
        self._warnings.append(self._placed(message, line))

    def set_aside(self, kind: AsideKind, text: str, start_ms: int | None = None) -> None:
        """Note words that the file shows, and that are not read as speech."""
        self.left_out.append(SetAside(kind, text, None if start_ms is None else start_ms / 1000))

    def source(self, *, is_document: bool) -> Source:
        warnings = list(self._warnings)
        if self._unshown_warnings:
            warnings.append(self._placed(f"{self._unshown_warnings:,} more warnings.", None))
        words: Counter[AsideKind] = Counter()
        for (kind, text), times in Counter(each[:2] for each in self.left_out).items():
            words[kind] += times * count_words(text)
        return Source(
            path=self.name,
            sha256=self._sha256,
            format=self.format,
            encoding=self._encoding,
            machine_made=self.machine_made,
            is_document=is_document,
            in_folder=self.in_folder,
            warnings=tuple(warnings),
            column=self.column,
            id_column=self.id_column,
            is_numbered=not self.has_own_ids,
            unknown_columns=self.unknown_columns,
            set_aside=dict(words),
        )

    def _placed(self, message: str, line: int | None) -> str:
        return (
            f"{self.name}, {self.line_word} {line}: {message}"
            if line
            else f"{self.name}: {message}"
        )


def quoted(text: str, width: int = 40) -> str:
    """The start of a user's text, for a message."""
    words = " ".join(text[: 4 * width].split())
    return f'"{words[:width]}…"' if len(words) > width else f'"{words}"'
