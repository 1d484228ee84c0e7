"""The experiments behind the captioner's defaults, run with capgauge's own commands.

    python benchmarks/defaults.py FOLDER [EXPERIMENT ...]

Each makes a run with one setting changed, accepts it as the baseline, and checks the defaults
against it. The set and its runs are kept in FOLDER, so the script resumes where it was stopped.
"""

import json
import subprocess
import sys
from pathlib import Path

from measuring import corpora, print_table

from capgauge.reports.figures import percent
from capgauge.sets import CaptionSet

EXPERIMENTS = {
    "short-pause": ("--setting", "short_pause=0.2"),
    "max-segment": ("--setting", "max_segment=12"),
    "cut-after": ("--setting", "cut_after=8"),
    "threshold": ("--setting", "vad_threshold=0.3"),
    "finals-only": ("--setting", "provisional_interval=0"),
    "quiet": ("--gain", "0.003"),
    "quiet-no-gain": ("--gain", "0.003", "--setting", "agc=off"),
}


def capgauge(*arguments, allowed=(0,)):
    words = [sys.executable, "-m", "capgauge", *map(str, arguments)]
    done = subprocess.run(words, check=False, stdout=subprocess.PIPE, text=True)
    if done.returncode not in allowed:
        sys.exit(done.returncode)
    return done.stdout


def make_set(folder):
    """The hard speech that is in one language, and the clips with no speech."""
    data, partial = corpora() / "data", folder.with_suffix(".partial")
    capgauge("init", partial)
    for source in sorted([*data.glob("hard-speech/??/*.flac"), *data.glob("speech/none/*.flac")]):
        kind = source.parent.name
        speech = ("--language", kind, "--reference", source.with_suffix(".srt"))
        capgauge(
            *("add", partial, source, "--whole", "--id", f"{kind}-{source.stem}"),
            *(("--language", "en", "--no-speech") if kind == "none" else speech),
        )
    partial.rename(folder)


def bench(folder, name, options=()):
    clips = CaptionSet(folder)
    if name not in clips.run_names() or not clips.run(name).finished:
        capgauge("bench", folder, "--name", name, "--model", "base", *options)


def check_defaults(folder, name):
    """A run on quiet sound cannot be a baseline, so it is checked against the defaults."""
    baseline, run = ("defaults", name) if "--gain" in EXPERIMENTS[name] else (name, "defaults")
    capgauge("accept", folder, baseline, "--reason", f"The experiment {name}", allowed=(0, 2))
    print(capgauge("check", folder, run, allowed=(0, 1)))


def show(folder, names):
    report = json.loads(capgauge("report", folder, *names, "--json", "--brief"))
    header = [group["language"] for group in report["sweep"][0]["groups"]]
    rows = [
        [name, *(percent(group["error_rate"]) for group in row["groups"]), row["invented"]]
        for name, row in zip(names, report["sweep"], strict=True)
    ]
    print_table(["Run", *header, "invented"], rows)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= EXPERIMENTS.keys():
        sys.exit(__doc__)
    folder, names = Path(sys.argv[1]) / "hard", sys.argv[2:] or list(EXPERIMENTS)
    if not folder.exists():
        make_set(folder)
    bench(folder, "defaults")
    for name in names:
        bench(folder, name, EXPERIMENTS[name])
        check_defaults(folder, name)
    show(folder, ["defaults", *names])
