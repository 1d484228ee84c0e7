"""The program that `capture` runs to talk to the sound system: `list`, or `record [ID]`.

It has a process of its own because soundcard connects once, on import, and can neither reconnect
nor time out; and on Windows it sets up COM in a way that Qt cannot share.
"""

import itertools
import json
import signal
import sys
import warnings
from contextlib import ExitStack, suppress
from typing import Any

from capgauge.audio.chunks import CHUNK_SAMPLES, SAMPLE_RATE
from capgauge.audio.downmix import Downmix

CANNOT_OPEN = 3
"""The exit code for a device that is there, but cannot be recorded."""

_PULSE = sys.platform == "linux"
_CHECK_EVERY = 10  # chunks between looks at the routing, at most
# To PulseAudio a block is the delay. To WASAPI it is the whole buffer, which must not overflow.
_BLOCK_SAMPLES = {"linux": CHUNK_SAMPLES // 2, "win32": SAMPLE_RATE}.get(sys.platform)


def main(action: str, device_id: str | None = None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    try:
        import soundcard
    except (AssertionError, OSError, NotImplementedError):
        sys.exit("no sound server answers")
    warnings.simplefilter("ignore")  # after the import, which turns soundcard's own on
    try:
        if action == "list":
            print(json.dumps(_describe(soundcard)))
            return
        while True:
            _record_until_rerouted(soundcard, device_id)
    except (RuntimeError, LookupError, AssertionError, OSError) as error:
        sys.exit(str(error) or type(error).__name__)


def _describe(soundcard: Any) -> list[dict[str, object]]:
    default_id = _default_loopback_id(soundcard)
    return [
        {
            "id": str(source.id),
            "name": source.name,
            "is_loopback": bool(source.isloopback),
            "is_default": source.id == default_id,
        }
        for source in _sources(soundcard).values()
    ]


def _sources(soundcard: Any) -> dict[str, Any]:
    return {str(source.id): source for source in soundcard.all_microphones(include_loopback=True)}


def _default_loopback_id(soundcard: Any) -> str | None:
    if sys.platform != "darwin":
        with suppress(RuntimeError, LookupError):
            return str(soundcard.default_speaker().id) + ".monitor" * _PULSE
    return None


def _routing(soundcard: Any) -> tuple[object, ...]:
    """All that decides where a recording comes from."""
    default_input = soundcard.default_microphone().id if _PULSE else None
    return list(_sources(soundcard)), _default_loopback_id(soundcard), default_input


def _record_until_rerouted(soundcard: Any, device_id: str | None) -> None:
    routing = _routing(soundcard)
    source = _sources(soundcard).get(device_id or _default_loopback_id(soundcard) or "")
    if source is None:
        raise LookupError("the device is not connected")
    with ExitStack() as stack:
        try:
            # All channels are taken and mixed here: WASAPI garbles a recording of one.
            recorder = stack.enter_context(source.recorder(SAMPLE_RATE, blocksize=_BLOCK_SAMPLES))
        except (AssertionError, RuntimeError, TypeError) as error:
            # On Windows, soundcard asserts that a device's format is extensible 32-bit float.
            cause = str(error) or "its sound format is not supported"
            print(f"{source.name} cannot be recorded: {cause}", file=sys.stderr)
            sys.exit(CANNOT_OPEN)
        downmix = Downmix()
        for count in itertools.count():
            chunk = downmix(recorder.record(CHUNK_SAMPLES))
            # PulseAudio silently moves a recording to the default input, often a microphone, when
            # devices change. So no sound is passed on until the routing is seen to be the same.
            check_due = (_PULSE and chunk.any()) or count % _CHECK_EVERY == 0
            if check_due and _routing(soundcard) != routing:
                return
            sys.stdout.buffer.write(chunk.tobytes())
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
