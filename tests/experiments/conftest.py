import json
import shlex
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import pytest

from capgauge.audio.chunks import SAMPLE_RATE
from capgauge.audio.decode import load, write_flac
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript

TESTS = Path(__file__).parent.parent
SPEECH = TESTS.parent / "examples" / "speech"


class Rig:
    """A set in a scratch folder, with the real commands and captioners written on the spot."""

    def __init__(self, cli, root):
        self._cli, self.root = cli, root
        self.set = CaptionSet.create(root / "set", language="en")
        self._scripts = 0

    def __call__(self, verb, *arguments, exit=0):
        result = self._cli(verb, self.set.path, *arguments)
        assert result.exit_code == exit, result.output
        return result

    def json(self, verb, *arguments, exit=0):
        return json.loads(self(verb, *arguments, "--json", exit=exit).stdout)

    def bench(self, name, *arguments):
        return self.json("bench", "--name", name, *arguments)

    def spawn(self, *arguments):
        """A bench in a process of its own, to kill."""
        words = [sys.executable, "-m", "capgauge", "bench", self.set.path, *arguments]
        return subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def sound(self, name, samples):
        write_flac(self.root / f"{name}.flac", [samples])
        return self.root / f"{name}.flac"

    def clip(self, id, text="hello world", seconds=1.5, speech="station", **details):
        """Synthetic speech, cut off in the middle of a word. `text` ends at 1 s."""
        samples = load(SPEECH / f"{speech}.opus")[SAMPLE_RATE * 3 // 4 :]
        audio = self.sound(id, samples[: round(seconds * SAMPLE_RATE)])
        reference = Transcript.from_cues([Cue(text, 0, 1000)] if text else [])
        return self.set.add_clip(id, audio=audio, reference=reference, **details)

    def command(self, source):
        """The option that benches this Python. `hear()` reads all of the sound."""
        self._scripts += 1
        script = self.root / f"captioner {self._scripts}.py"
        prelude = "import os, sys, time\nhear = sys.stdin.buffer.read\n"
        prelude += f"clip = os.environ['CAPGAUGE_CLIP']\nos.chdir({str(self.root)!r})\n"
        script.write_text(prelude + dedent(source), encoding="utf-8")
        return "--command", shlex.join([sys.executable, "-S", str(script)])

    def events(self, name):
        run = self.set.run(name)
        return {id: run.events(id) for id in run.clip_ids()}


@pytest.fixture
def rig(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(TESTS))  # for experiments.recognisers, in other processes
    return Rig(cli, tmp_path)


@pytest.fixture(scope="session")
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return found

    return wait
