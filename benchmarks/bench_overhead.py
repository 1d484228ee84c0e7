"""What the bench adds to the pipeline's own CPU time, where the pipeline is at its cheapest."""

import subprocess
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from measuring import corpora, cpu_now, print_table, side_by_side

from capgauge import read
from capgauge.audio.decode import decode
from capgauge.experiments.bench import bench
from capgauge.experiments.recipes import Pipeline, Recipe
from capgauge.live import Captioner, Settings, load_recogniser
from capgauge.sets import CaptionSet

SETTINGS = Settings(provisional_interval=0, threads=1)
CLIP = corpora() / "data" / "speech" / "en" / "audiobook.flac"
NAMES = (f"run-{number}" for number in count())


def instant(settings):
    """With this in the model's place, the model's own variation cannot hide a difference."""
    return SimpleNamespace(transcribe=lambda speech: "some words that were said")


def pipeline(model):
    events, recogniser = [], load_recogniser(model, SETTINGS)
    with Captioner(recogniser, events.append, settings=SETTINGS, language="en") as captioner:
        for chunk in decode(CLIP):
            captioner.feed(chunk)
        captioner.finish()


def contest(clips, model, rounds):
    recipe = Recipe(Pipeline(model, SETTINGS))
    contestants = {
        "bare": lambda: pipeline(model),
        "bench": lambda: bench(clips, {next(NAMES): recipe}),
    }
    return side_by_side(contestants, rounds)


def reporting(clips):
    """`capgauge report` whole, which is at least what the command adds after the run."""
    words = [sys.executable, "-m", "capgauge", "report", clips.path, clips.run_names()[0]]
    start = cpu_now()
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    return cpu_now() - start


with TemporaryDirectory() as scratch:
    clips = CaptionSet.create(Path(scratch, "set"), language="en")
    [reference] = read(CLIP.with_suffix(".srt")).values()
    clips.add_clip("audiobook", audio=CLIP, reference=reference)
    real, bare = contest(clips, "base", 3), contest(clips, "__main__:instant", 9)
    added = {
        "the bench, with base": real["bench"] - real["bare"],
        "the bench, with an instant recogniser": bare["bench"] - bare["bare"],
        "scoring and printing the run, start-up included": reporting(clips),
    }
print(f"The pipeline with base: {real['bare']:.2f} CPU s\n")
rows = [
    [name, f"{seconds:+.3f}", f"{seconds / real['bare']:+.1%}"] for name, seconds in added.items()
]
print_table(["Added by", "CPU s", "Of the pipeline's time"], rows)
