"""A kill can come between any two changes to the disk."""

import os
import shutil

import pytest

from capgauge.experiments.bench import bench
from capgauge.experiments.grid import Grid
from capgauge.sets import CaptionSet

SWEEP = Grid(model="experiments.recognisers:checksum", gain="1,0.5").recipes("s")


def contents(caption_set):
    runs = map(caption_set.run, caption_set.run_names())
    return {(run.name, bool(run.finished), id): run.events(id) for run in runs for id in "ab"}


def test_a_sweep_resumes_from_every_state_that_it_passes_through(rig, monkeypatch):
    for id in "ab":
        rig.clip(id, seconds=0.5)
    states, copying = [], []

    def watched(change):
        def copy_first(*arguments, **options):
            if not copying:
                copying.append(True)
                states.append(shutil.copytree(rig.set.path, rig.root / f"state-{len(states)}"))
                copying.clear()
            return change(*arguments, **options)

        return copy_first

    with monkeypatch.context() as patch:
        for name in ("mkdir", "rename", "replace", "fsync"):
            patch.setattr(os, name, watched(getattr(os, name)))
        bench(rig.set, SWEEP)
    assert len(states) > 30
    for state in states:
        interrupted = CaptionSet(state)
        bench(interrupted, SWEEP)
        assert contents(interrupted) == contents(rig.set)


def test_a_clip_whose_audio_changed_meanwhile_is_heard_again(rig):
    first, _ = rig.clip("a"), rig.clip("b")

    def interrupt(task, done, total):
        if task.endswith(" b"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bench(rig.set, SWEEP, progress=interrupt)
    assert rig.set.run_names() == ["s-gain=1"]
    first.attach_audio(rig.clip("c", speech="weather").audio, replace=True)
    bench(rig.set, SWEEP)
    events = rig.events("s-gain=1")
    assert events["a"] == events["c"] != events["b"]
