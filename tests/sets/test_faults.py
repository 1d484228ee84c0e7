"""A full disk and an old locale."""

import errno
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "capgauge"]
TEXT = "We water the plants."


def test_a_full_disk_is_blamed_on_the_set(talks, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    talks.clip("a", TEXT)
    text = talks.write("a.txt", TEXT)
    monkeypatch.setattr(os, "fsync", full)
    for words in (["add", "--id", "b", "--reference", text], ["import", text, "--name", "r"]):
        assert f"Cannot write to the set {talks.path}: No space" in talks.refusal(*words)


def test_a_set_is_the_same_under_an_ascii_locale(talks):
    talks.clip("会議", TEXT)
    captions = talks.write("in/会議.txt", TEXT)
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for verb, *words in (
        ["add", "--id", "会議", "--tag", "アニメ"],
        ["import", captions.parent, "--name", "初回"],
        ["accept", "初回", "--reason", "最初"],
    ):
        subprocess.run([*COMMAND, verb, talks.path, *words], env=ascii_only, check=True)

    overview = talks.json("report")
    assert [(clip["id"], clip["tags"]) for clip in overview["clips"]] == [("会議", ["アニメ"])]
    assert [(each["run"], each["reason"], each["clips"]) for each in overview["history"]] == [
        ("初回", "最初", ["会議"])
    ]
