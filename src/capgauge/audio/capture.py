"""Recording what the computer plays, or a chosen device, through unplugging and restarts."""

import json
import queue
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import IO

import numpy as np

from capgauge.audio.chunks import CHUNK_SAMPLES, CHUNK_SECONDS, Samples, paced, silence
from capgauge.audio.sound_card import CANNOT_OPEN
from capgauge.errors import InputError, needs_extra

RETRY_SECONDS = 1.0
STALL_SECONDS = 5.0  # without a chunk, after which the recorder is replaced
START_SECONDS = 20.0  # for a new process to answer

_SOUND_CARD = (sys.executable, "-P", "-X", "utf8", "-m", "capgauge.audio.sound_card")
_CHUNK_BYTES = CHUNK_SAMPLES * np.dtype(np.float32).itemsize
_WINDOWS_COUNTER = re.compile(r"(?<=\()\d+- ")  # Speakers (2- USB Audio), in another socket
_MACOS_HELP = (
    "macOS does not let programs record what it plays. Install a virtual device such as "
    "BlackHole, add it to a Multi-Output Device in Audio MIDI Setup, allow your terminal to use "
    "the microphone, and run with --device BlackHole."
)


@dataclass(frozen=True, slots=True)
class Device:
    """Something that can be recorded."""

    id: str
    name: str
    is_loopback: bool
    """It gives what an output plays."""
    is_default: bool
    """It is the loopback of the default output."""


class _RecordingStoppedError(Exception):
    pass


class _CannotOpenError(_RecordingStoppedError):
    pass


def list_devices() -> list[Device]:
    with needs_extra("live", "Recording sound"):
        if find_spec("soundcard") is None:  # importing it would connect to the sound server
            raise ModuleNotFoundError(name="soundcard")
    try:
        listing = subprocess.run(
            [*_SOUND_CARD, "list"], capture_output=True, timeout=START_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        reason = _last_line(getattr(error, "stderr", None)) or "the sound system does not answer"
        fix = "Start PulseAudio or PipeWire" if sys.platform == "linux" else "Check your devices"
        raise InputError(f"Cannot record: {reason}. {fix}, or use --input FILE.") from error
    return [Device(**fields) for fields in json.loads(listing.stdout)]


def choose_device(devices: Sequence[Device], wanted: str | None) -> Device:
    """The device that `wanted` is the id, name or part of; for None, the default's loopback."""
    if wanted is None:
        return _default_loopback(devices)
    folded = wanted.strip().casefold()
    found = (
        [device for device in devices if device.id == wanted]
        or [device for device in devices if device.name.casefold() == folded]
        or [device for device in devices if folded in f"{device.name}\n{device.id}".casefold()]
    )
    if not found or not folded:
        raise InputError(f"No device matches {wanted!r}. See --list-devices.")
    if len(found) > 1:
        choices = "; ".join(f"{device.name} ({device.id})" for device in found)
        raise InputError(f"{wanted!r} matches {len(found)} devices. Give one id of: {choices}")
    return found[0]


def _default_loopback(devices: Sequence[Device]) -> Device:
    for device in devices:
        if device.is_default:
            return device
    raise InputError(
        _MACOS_HELP
        if sys.platform == "darwin"
        else "There is no default output to listen to. Pick a --device from --list-devices."
    )


def capture(
    device: Device | None, on_notice: Callable[[str], None]
) -> Generator[Samples, None, None]:
    """Chunks from `device` for ever. None follows the default output as it changes.

    While the device is away the chunks are silent, so that audio time keeps to the clock.
    A device that cannot be opened in the first place is an error.
    """
    others = [other for other in list_devices() if other.id != device.id] if device else []
    started = time.monotonic()
    chunks_given = 0
    heard = False
    loss: _RecordingStoppedError | None = None
    while True:
        try:
            if device and loss:
                device = _found_again(device, others)
            with closing(_record(device)) as chunks:
                for chunk in chunks:
                    if loss:
                        on_notice("The sound is back.")
                    heard, loss = True, None
                    chunks_given += 1
                    yield chunk
        except _RecordingStoppedError as error:
            if isinstance(error, _CannotOpenError) and not heard:
                raise InputError(f"{error}. Try another --device from --list-devices.") from None
            if type(error) is not type(loss):
                on_notice(f"The sound was lost ({error}). Waiting for it to return.")
            loss = error
        missed = max(0, int((time.monotonic() - started) / CHUNK_SECONDS) - chunks_given)
        waited = round(RETRY_SECONDS / CHUNK_SECONDS)
        yield from _silent_chunks(missed)
        yield from paced(_silent_chunks(waited))
        chunks_given += missed + waited


def _found_again(device: Device, others: Sequence[Device]) -> Device:
    """A device that is plugged in again may have a new id, and its old id may be another's.

    So it is known by its name. A twin that was there all along is among `others`, and is not it.
    """

    def is_alike(other: Device) -> bool:
        names = {_WINDOWS_COUNTER.sub("", each.name) for each in (device, other)}
        return len(names) == 1 and other.is_loopback == device.is_loopback

    twins = {other.id for other in filter(is_alike, others)}
    try:
        found = [each for each in filter(is_alike, list_devices()) if each.id not in twins]
    except InputError:
        raise _RecordingStoppedError("the sound system does not answer") from None
    if not found:
        raise _RecordingStoppedError("the device is not connected")
    return min(found, key=lambda each: each.id != device.id)


def _silent_chunks(count: int) -> Iterator[Samples]:
    return (silence(CHUNK_SECONDS) for _ in range(count))


def _record(device: Device | None) -> Generator[Samples, None, None]:
    """Chunks from one recorder process, until it ends or stalls."""
    command = [*_SOUND_CARD, "record", *([device.id] if device else [])]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as process:
        assert process.stdout is not None and process.stderr is not None
        arrivals: queue.SimpleQueue[Samples | None] = queue.SimpleQueue()
        reader = threading.Thread(target=_read_chunks, args=(process.stdout, arrivals), daemon=True)
        reader.start()
        try:
            chunk = arrivals.get(timeout=START_SECONDS)
            while chunk is not None:
                yield chunk
                chunk = arrivals.get(timeout=STALL_SECONDS)
            with suppress(subprocess.TimeoutExpired):
                process.wait(STALL_SECONDS)  # for its exit code
        except queue.Empty:
            raise _RecordingStoppedError("the device gives nothing") from None
        finally:
            process.kill()
            reader.join()
        stopped = _CannotOpenError if process.returncode == CANNOT_OPEN else _RecordingStoppedError
        raise stopped(_last_line(process.stderr.read()) or "the recorder ended")


def _read_chunks(stream: IO[bytes], arrivals: queue.SimpleQueue[Samples | None]) -> None:
    while len(data := stream.read(_CHUNK_BYTES)) == _CHUNK_BYTES:
        arrivals.put(np.frombuffer(data, np.float32).copy())
    arrivals.put(None)


def _last_line(output: bytes | None) -> str:
    return (output or b"").decode(errors="replace").strip().rpartition("\n")[2]
