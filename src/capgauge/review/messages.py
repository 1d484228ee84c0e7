"""What the page sends, checked before it is used."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar

from anyio import from_thread
from starlette.requests import Request

from capgauge.errors import InputError

T = TypeVar("T")
_LARGEST_MESSAGE = 8 << 20  # bytes; many hours of speech
_LARGEST_FILE = 2 << 30
_LARGEST_NUMBER = 1e15


class Message:
    """A JSON object. Each getter refuses a value of the wrong kind."""

    def __init__(self, values: Any) -> None:
        if not isinstance(values, dict):
            raise InputError("The request must be a JSON object.")
        self._values = values

    @classmethod
    def read(cls, request: Request) -> Self:
        data = b"".join(_chunks(request, _LARGEST_MESSAGE))
        try:
            values = json.loads(data)
            json.dumps(values, ensure_ascii=False).encode()  # half a surrogate pair fails here
        except (ValueError, RecursionError):
            raise InputError("The request is not valid JSON text.") from None
        return cls(values)

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._values.get(name)
        return None if value is None else _checked(name, value, kind)

    def required(self, name: str, kind: type[T]) -> T:
        return _checked(name, self._values.get(name), kind)

    def text(self, name: str) -> str:
        return self.optional(name, str) or ""

    def each(self, name: str, kind: type[T]) -> list[T]:
        return [_checked(name, value, kind) for value in self.required(name, list)]

    def table(self, name: str) -> dict[str, str]:
        return {key: _checked(name, value, str) for key, value in self.required(name, dict).items()}

    @property
    def by(self) -> str:
        return self.text("by")

    @property
    def revision(self) -> str:
        return self.required("revision", str)


def _checked(name: str, value: Any, kind: type[T]) -> T:
    if type(value) in (int, float) and not abs(value) < _LARGEST_NUMBER:
        raise InputError(f"The request's {name} is out of range.")
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind:
        raise InputError(f"The request's {name} is missing, or of the wrong kind.")
    return value


@contextmanager
def uploaded(request: Request, stem: str) -> Iterator[Path]:
    """The request's body as a file. Only the ending of the sender's name for it is used."""
    ending = PurePosixPath(request.query_params.get("name", "")).suffix.lower()
    if not (ending[1:].isalnum() and ending.isascii() and len(ending) < 10):
        ending = ""
    with TemporaryDirectory(prefix="capgauge-") as folder:
        path = Path(folder, stem + ending)
        with path.open("wb") as file:
            file.writelines(_chunks(request, _LARGEST_FILE))
        yield path


def _chunks(request: Request, limit: int) -> Iterator[bytes]:
    """The body, for a handler that runs in a worker thread."""
    stream = request.stream()

    async def next_chunk() -> bytes | None:
        return await anext(stream, None)

    size = 0
    while (chunk := from_thread.run(next_chunk)) is not None:
        size += len(chunk)
        if size > limit:
            raise InputError(f"That is larger than the limit of {limit >> 20:,} MB.")
        yield chunk
