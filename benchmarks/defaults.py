"""The experiments behind the captioner's defaults, run with capgauge's own commands.

    python benchmarks/defaults.py FOLDER [vad] [gain] [cutting] [cutting-lag] [cutting-live]

Sets and runs are kept in FOLDER, so the script resumes where it was stopped.
"""

import json
import subprocess
import sys
from math import prod
from pathlib import Path

from measuring import corpora, print_table

from capgauge.audio.decode import write_flac
from capgauge.experiments.mixing import heard
from capgauge.reports.figures import percent
from capgauge.sets import CaptionSet

CAPTIONER = ("--model", "base", "--setting", "provisional_interval=0")
PROVISIONAL = ("--setting", "provisional_interval=0.6")
EXPERIMENTS = {
    "vad": ("with-music", "--setting", "vad_threshold=0.3,0.4"),
    "gain": ("clean", "--setting", "agc=on,off", "--gain", "1,0.01,0.003"),
    "cutting": ("clean", "--setting", "cut_after=4,10"),
    "cutting-lag": ("audiobook", "--setting", "cut_after=4,10", "--realtime"),
    "cutting-live": ("audiobook", "--setting", "cut_after=4,10", "--realtime", *PROVISIONAL),
}
OVER_MUSIC = ("en/audiobook", "en/voices-1", "ja/voices-1", "zh/mainland-1")
MUSIC_SNR = 5
LATENCY = ("mean_lag", "p90_lag", "erasure", "dropped_seconds", "cpu_per_audio_second")


def capgauge(*arguments):
    words = [sys.executable, "-m", "capgauge", *map(str, arguments)]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout


def add(folder, media, source, tag):
    language = {"none": "en"}.get(source.parent.name, source.parent.name)
    capgauge(
        *("add", folder, media, "--whole", "--id", f"{tag}-{language}-{source.stem}", "--tag", tag),
        *("--language", "zh-TW" if source.stem.startswith("taiwan") else language),
        *(["--no-speech"] if tag == "none" else ["--reference", source.with_suffix(".srt")]),
    )


def made(folder):
    """The set of that name, made if need be."""
    if folder.exists():
        return folder
    speech = corpora() / "data" / "speech"
    partial = folder.with_suffix(".partial")
    capgauge("init", partial)
    for source in sorted(speech.glob("*/*.flac")):
        if folder.name != "audiobook" or source.stem == "audiobook":
            add(partial, source, source, "none" if source.parent.name == "none" else "clean")
    for name in OVER_MUSIC if folder.name == "with-music" else ():
        source, mixed = speech / f"{name}.flac", folder.with_name("mixed.flac")
        write_flac(mixed, heard(source, 1, speech / "none" / "music.flac", MUSIC_SNR))
        add(partial, mixed, source, "music")
    return partial.rename(folder)


def finished_runs(name, folder):
    clips = CaptionSet(folder)
    return [n for n in clips.run_names() if n.startswith(f"{name}-") and clips.run(n).finished]


def run(name, home):
    """The experiment's report, under today's scoring rules."""
    set_name, *options = EXPERIMENTS[name]
    folder = made(home / set_name)
    size = prod(option.count(",") + 1 for option in options)
    if len(finished_runs(name, folder)) < size:
        capgauge("bench", folder, "--name", name, *CAPTIONER, *options)
    names = finished_runs(name, folder)
    return json.loads(capgauge("report", folder, *names, "--json", "--brief"))


def show(report):
    first = report["sweep"][0]
    header = [
        *first["values"],
        *(f"{g['tag'] or 'all'} ({g['language']})" for g in first["groups"]),
    ]
    rows = [
        [
            *row["values"].values(),
            *(percent(group["error_rate"]) for group in row["groups"]),
            row["invented"],
            *(latency[key] and round(latency[key], 3) for key in LATENCY),
        ]
        for row, latency in zip(report["sweep"], report["latency"].values(), strict=True)
    ]
    print_table([*header, "invented", *LATENCY], rows)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= EXPERIMENTS.keys():
        sys.exit(__doc__)
    for name in sys.argv[2:] or EXPERIMENTS:
        print(f"\n{name}\n")
        show(run(name, Path(sys.argv[1])))
