"""Saving captions as they come, so that the files are whole however the program ends."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.writing import to_srt, to_webvtt
from capgauge.live.event_log import event_cue, event_line
from capgauge.live.language import in_script, plain_code, script_of
from capgauge.transcript import CaptionEvent, EventKind

Listener = Callable[[CaptionEvent], None]


@contextmanager
def saving(
    captions: Path | None, events: Path | None = None, translated_into: str | None = None
) -> Iterator[list[Listener]]:
    """Listeners that write the files asked for. Translations go beside `captions`: talk.en.srt."""
    tracks: dict[EventKind, Path] = {}
    if captions is not None:
        if captions.suffix.lower() not in (".srt", ".vtt"):
            raise InputError(f"{captions}: captions are saved as .srt or .vtt. Change the ending.")
        tracks["final"] = captions
        if translated_into is not None:
            tracks["translation"] = captions.with_suffix(f".{translated_into}{captions.suffix}")
    if events is not None and events.resolve() in [path.resolve() for path in tracks.values()]:
        raise InputError(f"{events} cannot hold both captions and events. Choose two names.")

    with ExitStack() as stack:
        listeners = [stack.enter_context(_track(path, kind)) for kind, path in tracks.items()]
        if tracks and translated_into is not None:
            listeners[-1] = _with_lines_already_in(translated_into, listeners[-1])
        if events is not None:
            append = stack.enter_context(_growing(events))
            listeners.append(lambda event: append(event_line(event)))
        yield listeners


def print_event(event: CaptionEvent) -> None:
    sys.stdout.write(event_line(event))
    sys.stdout.flush()


def _with_lines_already_in(target: str, save: Listener) -> Listener:
    """A line spoken in the target language gets no translation, but belongs in that track too.

    It waits for the translations of the lines before it, so that cues stay in order.
    """
    waiting: deque[CaptionEvent] = deque()
    code, script = plain_code(target), script_of(target)

    def listen(event: CaptionEvent) -> None:
        if event.kind == "final" and event.text:
            waiting.append(event)
        elif event.kind == "translation":
            save(event)
            if waiting:
                waiting.popleft()
        while waiting and waiting[0].language == code:
            line = waiting.popleft()
            text = in_script(line.text or "", code, script) if script else line.text
            save(replace(line, kind="translation", text=text))

    return listen


@contextmanager
def _track(path: Path, kind: EventKind) -> Iterator[Listener]:
    is_srt = path.suffix.lower() == ".srt"
    header = "" if is_srt else to_webvtt([])
    count = 0

    def save(event: CaptionEvent) -> None:
        nonlocal count
        if event.kind == kind and (cue := event_cue(event)).text:
            count += 1
            if is_srt:
                append(str(count) + to_srt([cue]).removeprefix("1"))
            else:
                append(to_webvtt([cue]).removeprefix(header))

    with _growing(path, header) as append:
        yield save


@contextmanager
def _growing(path: Path, header: str = "") -> Iterator[Callable[[str], None]]:
    """A file that grows by whole records. One that already holds something is never touched."""
    is_new = not path.exists()
    start = header.encode()
    if path.is_file() and (
        path.stat().st_size > len(start) or path.read_bytes() not in (b"", start)
    ):
        raise InputError(f"{path} already exists. Choose another name, or delete it first.")

    def size() -> int:
        return path.stat().st_size if path.is_file() else 0

    # With no buffer a record is one system call, which a kill does not divide.
    with path.open("ab", buffering=0) as file:

        def append(record: str) -> None:
            before, rest = size(), record.encode()
            try:
                while rest:
                    rest = rest[file.write(rest) :]
            except OSError as error:
                with suppress(OSError):
                    file.truncate(before)  # a full disk may have taken half of it
                raise OSError(error.errno, error.strerror, str(path)) from error

        try:
            if not size():
                append(header)
            yield append
        except Exception:
            if is_new and size() <= len(start):
                file.close()
                path.unlink(missing_ok=True)
            raise
