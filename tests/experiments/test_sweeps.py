"""Grids, and what is done to the sound."""

import numpy as np
import pytest

from capgauge.audio.chunks import silence
from capgauge.audio.decode import load
from capgauge.experiments.grid import Grid
from capgauge.experiments.mixing import heard

BY_LOUDNESS = """
    import array
    loud = max(array.array("h", hear())) > 3000
    print("hello world" if loud or clip == "talk" else "hello")
"""


def decibels(samples):
    return 10 * np.log10(np.mean(np.square(samples, dtype=float)))


def test_lists_make_a_run_for_each_combination_named_by_what_varies():
    grid = Grid(model="tiny", overrides=["AGC=on, off", "cut-after=3"], gain="1,0.01")
    found = {
        name: (recipe.captioner.settings.agc, recipe.captioner.settings.cut_after, recipe.gain)
        for name, recipe in grid.recipes("s").items()
    }
    assert found == {
        "s-agc=on-gain=1": (True, 3, 1),
        "s-agc=on-gain=0.01": (True, 3, 0.01),
        "s-agc=off-gain=1": (False, 3, 1),
        "s-agc=off-gain=0.01": (False, 3, 0.01),
    }


def test_paths_and_commands_never_enter_a_name():
    assert list(Grid(model="../a,b/c").recipes("s")) == ["s-model=1", "s-model=2"]
    assert list(Grid(commands=["a", "b"]).recipes("s")) == ["s-command=1", "s-command=2"]


def test_a_sweep_gives_one_table_and_plot_by_tag(rig):
    rig.clip("talk", tags=["talk"])
    rig.clip("anime", tags=["anime"])
    options = (*rig.command(BY_LOUDNESS), "--gain", "1,0.01")
    lines = [
        " ".join(line.split()) for line in rig("bench", "--name", "s", *options).stdout.split("\n")
    ]
    table = ["gain anime (en) talk (en) all en", "1 0.0% 0.0% 0.0%", "0.01 50.0% 0.0% 25.0%"]
    assert lines[1:4] == table
    assert f"0.01 {'█' * 30} 50.0%" in lines
    page = rig.root / "sweep.html"
    report = rig.json("report", "s-gain=1", "s-gain=0.01", "--html", page)
    assert [row["values"] for row in report["sweep"]] == [{"gain": 1}, {"gain": 0.01}]
    assert "Sweep: error rates by tag" in page.read_text(encoding="utf-8")


def test_a_run_that_fails_on_a_hard_clip_is_not_flattered(rig):
    rig.clip("easy")
    rig.clip("hard", "quite another thing")
    steady = rig.command("hear(); print('hello world')")
    frail = rig.command("hear(); print('hello world'); sys.exit(clip == 'hard')")
    assert "or failed on it: hard" in rig("bench", "--name", "s", *steady, *frail).stdout
    sweep = rig.json("report", "s-command=1", "s-command=2")["sweep"]
    assert [row["groups"][0]["error_rate"] for row in sweep] == [0, 0]


def test_a_sweep_in_which_one_run_scores_nothing_still_reports(rig):
    rig.clip("a")
    commands = *rig.command("hear(); print('hello')"), *rig.command("sys.exit(1)")
    assert rig.bench("s", *commands)["sweep"][1]["groups"] == []


def test_gain_scales_and_never_passes_full_scale(rig):
    audio = rig.clip("a").audio
    quiet, loud = (np.concatenate(list(heard(audio, gain, None, 0))) for gain in (0.01, 50))
    assert decibels(quiet) - decibels(load(audio)) == pytest.approx(-40, abs=1e-3)
    assert np.abs(loud).max() == 1


@pytest.mark.parametrize("snr", [20, 6])
def test_a_short_mix_is_looped_at_the_ratio_asked_for(rig, snr):
    audio = rig.clip("a").audio
    noise = rig.sound("noise", np.random.default_rng(1).normal(0, 0.1, 3001).astype(np.float32))
    speech = load(audio) / 2
    under = np.concatenate(list(heard(audio, 0.5, noise, snr))) - speech
    assert decibels(speech) - decibels(under) == pytest.approx(snr, abs=0.01)
    assert under[:3001] == pytest.approx(under[3001:6002], abs=1e-6)


def test_a_silent_clip_still_gets_its_mix_and_a_silent_mix_is_refused(rig):
    speech, quiet = rig.clip("a").audio, rig.sound("quiet", silence(1))
    assert decibels(np.concatenate(list(heard(quiet, 1, speech, 10)))) == pytest.approx(-36)
    assert "is silent" in rig("bench", "--name", "r", "--mix", quiet, exit=2).stderr


def test_the_gate_tries_harder_sound_against_a_baseline_but_never_easier(rig):
    rig.clip("anime")
    rig.bench("s", *rig.command(BY_LOUDNESS), "--gain", "1,0.01,0.02")
    rig("accept", "s-gain=1", "--reason", "first")
    assert "made with --gain 0.01" in rig("check", "s-gain=0.01", exit=1).stdout
    rig("accept", "s-gain=0.01", "--reason", "quiet")
    rig("check", "s-gain=0.01")
    for other in ("s-gain=1", "s-gain=0.02"):
        assert "other audio" in rig("check", other, exit=2).stderr
