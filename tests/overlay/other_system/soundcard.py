"""Stands in for soundcard on Windows and macOS, with the devices in the file named by DEVICES."""

import json
import os
import time
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import numpy as np


class Microphone:
    isloopback = False

    def __init__(self, id, name, level):
        self.id, self.name, self._level = id, name, level

    def recorder(self, samplerate, blocksize):
        assert self._level is not None  # as on Windows, for a format that it does not expect
        return nullcontext(self)

    def record(self, numframes):
        time.sleep(0.1)
        return np.full((numframes, 2), self._level, np.float32)


def all_microphones(include_loopback):
    return [Microphone(*each) for each in json.loads(Path(os.environ["DEVICES"]).read_bytes())]


def default_speaker():
    return SimpleNamespace(id="none")


default_microphone = default_speaker
