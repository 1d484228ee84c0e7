"""The bench with the built-in pipeline."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from capgauge.errors import InputError
from capgauge.live.event_log import parse_events
from capgauge.live.whisper.cache import model_folder
from capgauge.transcript import Transcript

CHECKSUM = ("--model", "experiments.recognisers:checksum")


def test_a_bench_gives_the_very_events_that_live_gives_every_time(rig, cli):
    clip = rig.clip("a", seconds=9)
    live = cli("live", "--input", clip.audio, "--language", "en", "--json", *CHECKSUM)
    expected = list(parse_events(live.stdout.splitlines(), "live"))
    assert {event.kind for event in expected} >= {"final"}
    for name in ("one", "two"):
        rig.bench(name, *CHECKSUM)
        assert rig.events(name) == {"a": expected}


def test_a_run_keeps_its_settings_versions_and_audio_hashes(rig):
    clip = rig.clip("a")
    report = rig.bench("r", *CHECKSUM, "--setting", "vad-threshold=0.25", "--gain", "0.5")
    run = rig.set.run("r")
    assert (run.settings["vad_threshold"], run.settings["gain"]) == (0.25, 0.5)
    assert run.versions.keys() >= {"capgauge", "av", "ctranslate2"}
    assert run.result("a").audio_sha256 == clip.audio_sha256()
    assert run.result("a").details["audio_seconds"] == 1.5
    assert report == rig.json("report", "r")


def test_a_bench_that_waits_reports_no_lag(rig):
    rig.clip("a")
    latency = rig.bench("r", *CHECKSUM)["latency"]
    assert [latency[name] for name in ("mean_lag", "median_lag", "p90_lag")] == [None] * 3
    assert (latency["matched"], latency["dropped_seconds"]) == (0.5, 0)
    assert latency["cpu_per_audio_second"] > 0
    assert "Lag needs --realtime" in rig("report", "r").stdout


@pytest.mark.parametrize("pace", [(), ("--realtime",)])
def test_a_slow_last_segment_is_not_lost(rig, pace):
    rig.clip("a")
    report = rig.bench("r", "--model", "experiments.recognisers:slow", *pace)
    assert report["total"]["errors"] == 0
    if pace:  # half a second of sound follows the reference's last word, and then the slow pass
        assert report["latency"]["mean_lag"] >= 2


def test_a_recogniser_that_raises_leaves_only_that_clip_unscored(rig):
    rig.clip("a", "猫", language="ja")
    rig.clip("b")
    rig.clip("c", language="es")
    report = rig.bench("r", "--model", "experiments.recognisers:failing")
    assert [(each["id"], each["reason"]) for each in report["unscored"]] == [
        ("a", "crashed: RuntimeError: out of memory"),
        ("c", "refused: It knows no Spanish."),
    ]
    assert [item["id"] for item in report["items"]] == ["b"]
    assert "in _failing" in rig.set.run("r").error_output("a")


def test_clips_with_no_audio_or_damaged_audio_are_unscored(rig):
    rig.clip("a")
    rig.clip("damaged").audio.write_bytes(b"not sound")
    rig.set.add_clip("text", reference=Transcript("hello"))
    reasons = {each["id"]: each["reason"] for each in rig.bench("r", *CHECKSUM)["unscored"]}
    assert reasons["damaged"].startswith("bad audio: ")
    assert reasons["text"].startswith("no audio")


def test_invention_is_counted_in_a_set_that_has_no_speech_at_all(rig):
    rig.clip("music", "")
    assert rig.bench("r", *CHECKSUM)["invented"] == 3
    sweep = rig.bench("s", *CHECKSUM, "--gain", "1,0")["sweep"]
    assert [row["invented"] for row in sweep] == [3, 0]
    assert "Invented" in rig("bench", "--name", "t", *CHECKSUM, "--gain", "1,0").stdout


def test_a_finished_run_is_never_overwritten(rig):
    rig.clip("a")
    rig.bench("r", *CHECKSUM)
    before = rig.events("r")
    for options in ((), ("--gain", "0.5")):
        refusal = rig("bench", "--name", "r", *CHECKSUM, *options, exit=2)
        assert "never overwritten" in refusal.stderr
    assert rig.events("r") == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--name", "../out"], "cannot be a run name"),
        (["--model", "no-such-size"], "There is no model"),
        (["--model", "tiny,"], "the list"),
        (["--setting", "vad=1"], "no setting 'vad'"),
        (["--setting", "agc"], "KEY=VALUE"),
        (["--setting", "vad_threshold=0.3,7"], "from 0.01 to 0.99"),
        (["--gain", "1,loud"], "takes numbers"),
        (["--gain", "nan"], "--gain must be"),
        (["--gain", "-1"], "--gain must be"),
        (["--gain", "1,1.0"], "same value twice"),
        (["--gain", ",".join(map(str, range(201)))], "at most 200"),
        (["--snr", "5"], "--mix"),
        (["--mix", __file__], "cannot be read as audio"),
        (["--language", "klingon"], "not a language code"),
        (["--timeout", "5"], "for --command"),
        (["--command", "cat", "--model", "tiny"], "takes the place"),
        (["--command", "cat", "--setting", "agc=off"], "takes the place"),
        (["--command", "no-such-program"], "could not be started"),
        (["--command", " "], "is empty"),
        (["--command", "cat 'x"], "no closing quotation"),
        (["--command", "cat | cat"], "not run by a shell"),
        (["--command", "cat", "--timeout", "0"], "--timeout must be"),
        (["--jobs", "2", "--cluster", "127.0.0.1:1"], "not both"),
        (["--cluster", "scheduler"], "tcp://HOST"),
    ],
)
def test_bad_options_give_one_line_and_leave_no_run(rig, options, cause):
    rig.clip("a")
    name = [] if "--name" in options else ["--name", "r"]
    [line] = rig("bench", *name, *options, exit=2).stderr.splitlines()
    assert cause in line
    assert rig.set.run_names() == []


def test_a_set_with_no_audio_is_refused(rig):
    assert "no clip with audio" in rig("bench", "--name", "r", exit=2).stderr


def test_the_demo_passes_one_change_fails_another_and_leaves_nothing(
    tmp_path, program, unavailable
):
    try:
        model_folder("tiny")
    except InputError as error:
        unavailable(str(error))
    root = Path(__file__).parents[2]
    copy = tmp_path / "checkout"
    for name in ("scripts", "examples"):
        shutil.copytree(root / name, copy / name)
    # The packages are installed already.
    (copy / "scripts" / "environment.sh").write_text(f"root='{copy}'\nprepare() {{ :; }}\n")
    (scratch := tmp_path / "scratch").mkdir()
    before = sorted(copy.rglob("*"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    demo = subprocess.run(
        [program("sh"), copy / "scripts" / "demo"],
        env={**os.environ, "PATH": path, "TMPDIR": str(scratch)},
        capture_output=True,
        encoding="utf-8",
    )
    assert demo.returncode == 0, demo.stderr
    assert re.findall("PASS|FAIL(?=:)", demo.stdout) == ["PASS", "FAIL"]
    assert (sorted(copy.rglob("*")), list(scratch.iterdir())) == (before, [])
