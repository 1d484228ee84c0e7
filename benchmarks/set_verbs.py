"""Wall-clock seconds of each verb that works on a set, for 1, 11 and 110 clips of `speech/`.

The captioner does no work, so the bench's row is its own cost.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from measuring import corpora, print_table

SIZES = (1, 11, 110)
IDLE = shlex.join([sys.executable, "-c", "import sys; sys.stdin.buffer.read(); print('hello')"])
STEPS = (
    ("init SET", "init set"),
    ("add SET FOLDER", "add set media --whole"),
    ("import SET FOLDER", "import set captions --name old"),
    (None, "import set captions --name new"),
    ("bench SET --command CMD", f"bench set --name idle --command {shlex.quote(IDLE)}"),
    ("accept SET RUN", "accept set old --reason first"),
    ("check SET RUN", "check set new"),
    ("check SET RUN --identical", "check set new --identical"),
    ("report SET", "report set"),
    ("report SET RUN", "report set new"),
    ("report SET RUN RUN", "report set old new"),
)


def lay_out(folder, size):
    """Recordings with their subtitles, and captions that lack each one's last cue."""
    spoken = sorted(corpora().glob("data/speech/*/*.flac"))
    sources = cycle(path for path in spoken if path.parent.name != "none")
    for name in ("media", "captions"):
        (folder / name).mkdir()
    for number, source in enumerate(islice(sources, size)):
        subtitles = source.with_suffix(".srt").read_text("utf-8")
        shutil.copyfile(source, folder / f"media/clip{number}.flac")
        (folder / f"media/clip{number}.srt").write_text(subtitles, "utf-8")
        captions = subtitles.strip().rpartition("\n\n")[0]
        (folder / f"captions/clip{number}.srt").write_text(captions, "utf-8")


def seconds(size):
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder), size)
        for label, line in STEPS:
            words = [sys.executable, "-m", "capgauge", *shlex.split(line)]
            start = time.perf_counter()
            subprocess.run(words, cwd=folder, check=True, capture_output=True)
            if label:
                yield f"{time.perf_counter() - start:.1f}"


if __name__ == "__main__":
    labels = [f"`{label}`" for label, _ in STEPS if label]
    columns = [list(seconds(size)) for size in SIZES]
    print_table(["Clips", *SIZES], zip(labels, *columns, strict=True))
