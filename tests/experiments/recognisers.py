"""Stand-ins for a speech model, as `--model experiments.recognisers:NAME`."""

import os
import time
import zlib
from pathlib import Path
from types import SimpleNamespace

from capgauge.errors import InputError


def _saying(transcribe):
    return lambda settings: SimpleNamespace(transcribe=transcribe)


def _checksum(speech):
    return f"hello {speech.language} {zlib.crc32(speech.audio.tobytes())}"


def _slowly(speech):
    time.sleep(1.5 if speech.final else 0)
    return "hello world" if speech.final else ""


def _failing(speech):
    if speech.language == "ja":
        raise RuntimeError("out of memory")
    if speech.language == "es":
        raise InputError("It knows no Spanish.")
    return "hello world"


def _held(speech):
    """The first process to hear Japanese says who it is, and never finishes."""
    mark = Path(os.environ["HELD"])
    if speech.language == "ja" and not mark.exists():
        mark.with_suffix(".new").write_text(str(os.getpid()))
        mark.with_suffix(".new").replace(mark)
        time.sleep(300)
    return _checksum(speech)


checksum = _saying(_checksum)
"""Its text changes if a single sample does."""
slow = _saying(_slowly)
failing = _saying(_failing)
held = _saying(_held)
