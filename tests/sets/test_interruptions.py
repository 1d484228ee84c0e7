"""Kills, and several commands at once."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from capgauge.sets import CaptionSet, cutting

COMMAND = [sys.executable, "-m", "capgauge"]


def facts(path):
    """What a set says, without the times at which it came to say it."""
    caption_set = CaptionSet(path)
    clips = {
        clip.id: (
            clip.tags,
            clip.seconds,
            clip.audio_sha256(),
            (reference := clip.reference()) and (reference.transcript.cues, reference.made),
            (draft := clip.draft()) and draft.cues,
        )
        for clip in caption_set.clips()
    }
    runs = [caption_set.run(name) for name in caption_set.run_names()]
    texts = {
        r.name: (bool(r.finished), [r.transcript(id).text for id in r.clip_ids()]) for r in runs
    }
    return clips, texts, {(e["action"], e.get("clip"), e.get("run")) for e in caption_set.entries()}


def states_during(command, folder, monkeypatch):
    """A copy of the set from before each step that changes the disk, as a kill would leave it."""
    states, copying = [], []

    def watched(step):
        def run(*arguments, **options):
            if not copying:
                copying.append(True)
                states.append(shutil.copytree(folder, folder.with_name(f"killed-{len(states)}")))
                copying.clear()
            return step(*arguments, **options)

        return run

    with monkeypatch.context() as patch:
        for name in ("replace", "rename", "unlink", "mkdir", "rmdir", "fsync"):
            patch.setattr(os, name, watched(getattr(os, name)))
        command()
    return states


@pytest.mark.parametrize("job", ["add", "replace", "proofread", "import", "accept"])
def test_a_kill_at_any_point_leaves_a_set_that_opens_and_resumes(talks, cli, monkeypatch, job):
    monkeypatch.setattr(cutting, "CLIP_MS", 2_000)
    talks("add", talks.recording("a.wav", 1), "--reference", talks.write("a.txt", "First text."))
    talks("add", "--id", "b", "--reference", talks.write("b.txt", "A draft."), "--draft")
    talks.run("old", {"a": "First test.", "b": "A raft."})
    media = talks.recording("long.wav", 4)
    subtitles = talks.subtitles("long.srt", [("One.", 0, 1), ("Two.", 3, 4)])
    verb, *arguments = {
        "add": ["add", media],
        "replace": ["add", media, "--id", "a", "--reference", subtitles, "--whole", "--replace"],
        "proofread": ["add", "--id", "b", "--proofread"],
        "import": ["import", talks.root / "captions/old", "--name", "new"],
        "accept": ["accept", "old", "--reason", "To start from"],
    }[job]

    states = states_during(lambda: talks(verb, *arguments), talks.path, monkeypatch)

    finished = facts(talks.path)
    assert len(states) >= 2
    for state in states:
        assert cli("report", state).exit_code == 0
        if facts(state) != finished:
            resumed = cli(verb, state, *arguments)
            assert resumed.exit_code == 0, resumed.output
        assert facts(state) == finished


def test_a_really_killed_import_frees_its_locks_and_resumes(talks):
    table = talks.write("t.csv", "id,text\n" + "".join(f"c{n},Text {n}\n" for n in range(150)))
    talks("add", "--reference", table)
    process = subprocess.Popen([*COMMAND, "import", talks.path, table, "--name", "r"])
    while process.poll() is None and not (talks.path / "runs/r/clips/c5").exists():
        pass
    process.kill()
    process.wait()

    if not talks.open().run("r").finished:
        assert "unfinished" in talks("report", "r").stderr
        talks("import", table, "--name", "r")
    score = talks.json("report", "r", "--brief")
    assert (score["scored"], score["total"]["errors"]) == (150, 0)


def test_of_commands_that_race_for_one_clip_or_run_only_one_wins(talks):
    talks.clip("a", "Some text.")
    texts = [talks.write(f"{n}.txt", f"Text number {n}.") for n in range(2)]
    races = [
        [["add", talks.path, "--id", "b", "--reference", text] for text in texts],
        [["import", talks.path, text, "--id", "a", "--name", "r"] for text in texts],
    ]
    processes = [[subprocess.Popen([*COMMAND, *words]) for words in race] for race in races]

    added, imported = ([process.wait() for process in race] for race in processes)

    assert sorted(added) == sorted(imported) == [0, 2]
    assert talks.open().clip("b").reference().transcript.text == f"Text number {added.index(0)}."
    assert talks.open().run("r").transcript("a").text == f"Text number {imported.index(0)}."


COUNTING = """
import sys
from capgauge.sets import CaptionSet

def count(caption_set):
    for _ in range(25):
        with caption_set.locked():
            caption_set.log("counted", number=len(caption_set.entries()))

if __name__ == "__main__":
    count(CaptionSet(sys.argv[1]))
"""


def test_the_lock_holds_across_processes_and_threads(talks):
    exec(COUNTING, script := {"__name__": "counting"})
    shared = talks.open()
    processes = [subprocess.Popen([sys.executable, "-c", COUNTING, talks.path]) for _ in range(2)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(script["count"], [shared, shared, talks.open()]))
    assert [process.wait() for process in processes] == [0, 0]
    assert [entry["number"] for entry in shared.entries()] == list(range(125))
