import json
import wave
from pathlib import Path

import numpy as np
import pytest

from capgauge.formats.writing import to_srt
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue


class Workshop:
    """A set in a scratch folder, driven through the real command."""

    def __init__(self, cli, root):
        self._cli, self.root, self.path = cli, root, root / "talks"
        self("init")

    def __call__(self, verb, *arguments, exit=0):
        result = self._cli(verb, self.path, *arguments)
        assert result.exit_code == exit, result.output
        return result

    def json(self, verb, *arguments, exit=0):
        return json.loads(self(verb, "--json", *arguments, exit=exit).stdout)

    def refusal(self, verb, *arguments):
        """The one line with which a command is refused. The set must be left as it was."""
        before = self.contents()
        [line] = self(verb, *arguments, exit=2).stderr.splitlines()
        assert self.contents() == before
        return line

    def open(self):
        return CaptionSet(self.path)

    def contents(self):
        files = (path for path in self.path.rglob("*") if ".scratch" not in path.parts)
        return {path: path.read_bytes() for path in files if path.is_file()}

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def subtitles(self, name, cues):
        """`cues` are (text, start, end), in seconds."""
        timed = [Cue(text, round(start * 1000), round(end * 1000)) for text, start, end in cues]
        return self.write(name, to_srt(timed))

    def recording(self, name, seconds, tones=((0, 1),)):
        """Silence, with a tone between each pair of times."""
        samples = np.zeros(round(seconds * 16_000), "<i2")
        for start, end in tones:
            part = samples[round(start * 16_000) : round(end * 16_000)]
            part[:] = 8_000 * np.sin(np.arange(len(part)) / 5)
        path = self.write(name, b"")
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(samples.tobytes())
        return path

    def clip(self, id, text, *options):
        return self("add", "--id", id, "--reference", self.write("reference.txt", text), *options)

    def run(self, name, texts):
        for id, text in texts.items():
            self.write(f"captions/{name}/{id}.txt", text)
        return self("import", self.root / "captions" / name, "--name", name)

    def baseline(self, texts, name="old"):
        self.run(name, texts)
        return self("accept", name, "--reason", "To start from")

    def edit(self, name, old, new):
        path = Path(self.path, name)
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def talks(cli, tmp_path):
    return Workshop(cli, tmp_path)
