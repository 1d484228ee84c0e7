"""Ways in which a worse run could slip through the gate."""

import shutil
import subprocess

import pytest

from capgauge.sets.baselines import Acceptance
from capgauge.transcript import CaptionEvent, Transcript

FILLER = "The garden is green and we water it every morning before the sun is high. " * 150
SENTENCES = {
    "negation": ("We do not sell it. ", "We do sell it. "),
    "number": ("We sold 15 boxes. ", "We sold 50 boxes. "),
    "unit": ("Take 5 mg daily. ", "Take 5 g daily. "),
}
GOOD, POOR = FILLER, FILLER.replace("green", "purple")


def speech(**wrong):
    """Eight sentences of each kind, of which so many are wrong, in enough text to hide them."""
    parts = [
        misheard * wrong.get(kind, 0) + said * (8 - wrong.get(kind, 0))
        for kind, (said, misheard) in SENTENCES.items()
    ]
    return FILLER + "".join(parts)


def failed(verdict):
    return {figure["measure"] for figure in verdict["figures"] if figure["failed"]}


@pytest.mark.parametrize(
    ("old", "new", "failing"),
    [
        ({"number": 8}, {"negation": 8}, {"negation flags", "flags"}),
        ({}, {"unit": 8}, {"unit flags"}),
        ({"unit": 8}, {"unit": 8, "negation": 2, "number": 2}, {"flags"}),
        ({"number": 8}, {"number": 2, "unit": 2}, set()),
    ],
)
def test_each_kind_of_flag_is_held_apart(talks, old, new, failing):
    talks.clip("a", speech())
    talks.baseline({"a": speech(**old)})
    talks.run("new", {"a": speech(**new)})

    assert failed(talks.json("check", "new", exit=int(bool(failing)))) == failing


def test_flags_fixed_in_one_language_excuse_none_in_another(talks):
    japanese = "今日は朝から庭の花に水をやりました。" * 200 + "明日は行きません。" * 3
    talks.clip("en", speech())
    talks.clip("ja", japanese)
    talks.baseline({"en": speech(negation=8), "ja": japanese})
    talks.run("new", {"en": speech(), "ja": japanese.replace("ません", "ます")})

    assert "Japanese negation flags rose by 3" in talks("check", "new", exit=1).stdout


def test_a_new_loop_fails_even_if_another_was_fixed(talks):
    said, loop = f"Hello there. {FILLER} Goodbye now.", " thank you" * 4 + "."
    early, late = said.replace("there.", "there." + loop), said + loop
    talks.clip("a", said)
    talks.baseline({"a": early})
    talks.run("same", {"a": early.replace("Hello", "Hollow")})
    talks.run("moved", {"a": late})

    talks("check", "same")
    assert failed(talks.json("check", "moved", exit=1)) == {"loops"}
    assert "New loops are in: a." in talks("check", "moved", exit=1).stdout
    talks.edit("set.toml", "loops = 0", "loops = 1")
    talks("check", "moved")


def test_quiet_on_one_silent_clip_excuses_no_words_on_another(talks):
    for id in ("rain", "jazz"):
        talks("add", "--id", id, "--no-speech")
    talks.baseline({"rain": "Thanks for watching", "jazz": ""})
    talks.run("new", {"rain": "", "jazz": "Subscribe now"})

    assert failed(talks.json("check", "new", exit=1)) == {"invented"}


def bench(talks, name, **clips):
    """Each clip's events, or None for a crash."""
    with talks.open().writing_run(name, "bench") as run:
        for id, events in clips.items():
            run.store(id, events=events, status="succeeded" if events else "crashed")
        run.finish()


def test_a_crash_fails_on_a_clip_with_no_reference(talks):
    events = [CaptionEvent("final", 0, "We water it.", 0, 1)]
    talks.clip("a", "We water it.")
    talks.open().add_clip("b")
    bench(talks, "old", a=events, b=events)
    bench(talks, "new", a=events, b=None)
    talks("accept", "old", "--reason", "To start from")

    assert talks.json("check", "new", exit=1)["lost"] == {"b": "crashed"}


@pytest.mark.parametrize("translation", ["Buenos días.", None])
def test_a_worse_or_lost_translation_fails(talks, translation):
    def events(text):
        final = CaptionEvent("final", 0, "We water it.", 0, 1)
        return [final, *[CaptionEvent("translation", 0, text, 0, 1, language="es")] * bool(text)]

    talks.clip("a", "We water it.", "--language", "en")
    talks.open().clip("a").set_translation(Transcript("La regamos.", language="es"))
    bench(talks, "old", a=events("La regamos."))
    bench(talks, "new", a=events(translation))
    talks("accept", "old", "--reason", "To start from")

    talks("check", "old")
    assert "English to Spanish chrF fell by" in talks("check", "new", exit=1).stdout


def test_the_baseline_is_its_content_and_not_its_name(talks):
    talks.clip("a", GOOD)
    talks.baseline({"a": GOOD}, "prod")
    talks.run("next", {"a": POOR})

    shutil.rmtree(talks.path / "runs" / "prod")
    talks.run("prod", {"a": POOR})
    assert "not the run that was accepted" in talks.refusal("check", "next")

    shutil.rmtree(talks.path / "runs" / "prod")
    talks.run("prod", {"a": GOOD})
    talks.edit("runs/prod/clips/a/captions.jsonl", "\n", "\r\n")
    talks("check", "next", exit=1)

    talks.edit("runs/prod/clips/a/captions.jsonl", "green", "purple")
    assert "not the run that was accepted" in talks.refusal("check", "next")
    assert talks.json("accept", "next", "--reason", "Lost")["figures"][0]["old"] is None
    talks("check", "next")


@pytest.fixture
def git(talks, program):
    def run(*words):
        identity = ["-c", "user.name=Ren", "-c", "user.email=ren@example.com"]
        subprocess.run([program("git"), *identity, *words], cwd=talks.path, check=True)

    return run


@pytest.mark.parametrize("join", ["merge", "rebase"])
@pytest.mark.parametrize(("ours", "theirs"), [("good", "poor"), ("poor", "good")])
def test_two_branches_baselines_are_not_settled_by_git(talks, git, join, ours, theirs):
    talks.clip("a", GOOD)
    talks.baseline({"a": POOR})
    git("init", "-q", "-b", "trunk")
    git("add", ".")
    git("commit", "-qm", "Start")
    for branch, text in (("good", GOOD), ("poor", POOR)):
        git("switch", "-qc", branch, "trunk")
        talks.baseline({"a": text}, branch)
        talks("accept", branch, "--reason", "Once more")
        git("add", ".")
        git("commit", "-qm", branch)
    git("switch", "-q", ours)
    git(join, "-q", *["--no-edit"] * (join == "merge"), theirs)

    for run in ("good", "poor"):
        assert "forked" in talks.refusal("check", run)
    assert talks.json("report")["baseline"] is None
    assert "forked" in talks("report").stdout

    settled = talks.json("accept", "poor", "--reason", "It is faster")
    assert (settled["previous"], settled["figures"][0]["failed"]) == ("good", True)
    talks.edit("log.jsonl", "Once more", "Reworded")
    assert talks.json("check", "good")["baseline"] == "poor"


def test_a_runs_checksum_is_the_same_in_every_release(talks):
    """Logs hold these, so another way of computing them would disown every stored baseline."""
    with talks.open().writing_run("any", "import") as run:
        run.store("a", captions=Transcript("水をやる。"), audio_sha256="00")
        run.store("b", status="crashed")
        run.finish()
    accepted = Acceptance("2027-01-02T09:30:00+00:00", "any", None, "", None, [], [], [], "00", [])

    assert (run.sha256()[:16], accepted.key) == ("2dfd7afff7087e8c", "687341a22dc660c9")
