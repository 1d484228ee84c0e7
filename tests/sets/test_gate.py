import json
import shutil

import pytest

from capgauge.transcript import CaptionEvent

WORDS = ["the", "garden", "is", "green", "and", "we", "water", "it", "every", "morning"]


def speech(length=200, wrong=0, start=0):
    """English with `wrong` errors that raise no flag."""
    words = (WORDS * (length // 10))[:length]
    for place in range(start, start + wrong):
        words[place * 5 + 1] = "purple"
    return " ".join(words)


def failed(verdict):
    return {(f["measure"], f["scope"], f["name"]) for f in verdict["figures"] if f["failed"]}


@pytest.fixture
def mixed(talks):
    """Three talks and an anime clip, with a baseline that is 95% accurate on each."""
    for id in ("talk-1", "talk-2", "talk-3"):
        talks.clip(id, speech(), "--tag", "talk")
    talks.clip("anime", speech(), "--tag", "anime")
    talks.baseline(dict.fromkeys(talks.open().clip_ids(), speech(wrong=10)))
    return talks


def test_a_gain_on_three_talks_does_not_excuse_a_loss_on_one_anime_clip(mixed):
    talks = dict.fromkeys(["talk-1", "talk-2", "talk-3"], speech(wrong=2))
    mixed.run("new", talks | {"anime": speech(wrong=17)})

    verdict = mixed.json("check", "new", exit=1)

    assert failed(verdict) == {("accuracy", "tag", "anime"), ("accuracy", "clip", "anime")}
    assert verdict["figures"][0]["change"] == pytest.approx(17 / 800)
    shown = mixed("check", "new", exit=1).stdout
    assert "Clip anime fell by 3.50 points; the limit is 2.00." in shown
    assert ["clip", "anime", "95.0%", "91.5%", "-3.50", "-2.00", "FAIL"] in [
        line.split() for line in shown.splitlines()
    ]


def test_an_accepted_drop_becomes_the_baseline(mixed):
    worse = dict.fromkeys(mixed.open().clip_ids(), speech(wrong=20))
    mixed.run("fast", worse)
    mixed.run("later", worse)
    mixed("check", "later", exit=1)

    mixed("accept", "fast", "--reason", "Half the lag", "--by", "Ren")

    assert mixed.json("check", "later")["baseline"] == "fast"
    first, second = mixed.json("report")["history"]
    assert (first["previous"], first["figures"][0]["old"]) == (None, None)
    assert (second["previous"], second["reason"]) == ("old", "Half the lag")
    assert (second["figures"][0]["old"], second["figures"][0]["new"]) == (0.95, 0.9)
    for arguments in ([], ["later"], ["--markdown"], ["old", "later"]):
        shown = " ".join(mixed("report", *arguments).stdout.split())
        assert "95.0% → 90.0%" in shown
        assert "Half the lag" in shown


def test_one_error_traded_for_another_passes_but_is_not_identical(mixed):
    texts = dict.fromkeys(mixed.open().clip_ids(), speech(wrong=10))
    mixed.run("same", texts)
    mixed.run("traded", texts | {"anime": speech(wrong=10, start=1)})

    assert "identical" in mixed("check", "same", "--identical").stdout
    mixed.run("spaced", texts | {"anime": texts["anime"] + " "})
    mixed("check", "spaced", "--identical", exit=1)
    mixed("check", "traded")
    verdict = mixed.json("check", "traded", "--identical", exit=1)

    assert not failed(verdict)
    changes = [(change["old"], change["new"]) for change in verdict["differences"]["anime"]]
    assert changes == [("purple", "garden"), ("garden", "purple")]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("We water it.", "we water it.", "[we]"),
        ("We water it.", "We  water it.", "[␣]"),
        ("We water it.", "We water it. ", "[␣]"),
        ("We water it.", "We water\u200b it.", "[\\u200b]"),
        ("caf\u00e9", "cafe\u0301", "[cafe\\u0301]"),
    ],
)
def test_identical_shows_what_no_score_can_see(talks, old, new, shown):
    clip = talks.open().add_clip("no reference")
    for name, text in (("old", old), ("new", new)):
        with talks.open().writing_run(name, "bench") as run:
            run.store(clip.id, events=[CaptionEvent("final", 0, text, 0, 1)])
            run.finish()
    talks("accept", "old", "--reason", "To start from")

    assert shown in talks("check", "new", "--identical", exit=1).stdout
    assert "no scored clip" in talks.refusal("check", "new")


@pytest.mark.parametrize(
    ("scope", "name", "others", "allowed"),
    [("language", "en", 0, 1), ("tag", "anime", 600, 2), ("clip", "a", 1400, 4)],
)
def test_a_fall_of_exactly_the_tolerance_passes_and_one_more_error_fails(
    talks, scope, name, others, allowed
):
    talks.clip("a", speech(), *(["--tag", "anime"] if scope == "tag" else []))
    rest = {"b": speech(others)} if others else {}
    for id, text in rest.items():
        talks.clip(id, text)
    talks.baseline({"a": speech(wrong=7)} | rest)
    talks.run("edge", {"a": speech(wrong=7 + allowed)} | rest)
    talks.run("over", {"a": speech(wrong=8 + allowed)} | rest)

    talks("check", "edge")
    assert failed(talks.json("check", "over", exit=1)) == {("accuracy", scope, name)}


def test_tolerances_come_from_the_set(mixed):
    mixed.run("new", dict.fromkeys(mixed.open().clip_ids(), speech(wrong=12)))
    mixed("check", "new", exit=1)
    mixed.edit("set.toml", "language = 0.5", "language = inf")
    mixed("check", "new")


def test_a_gain_in_one_language_does_not_excuse_a_loss_in_another(talks):
    japanese = "今日は朝から庭の花に水をやりました。" * 10
    talks.clip("en", speech(), "--tag", "talk")
    talks.clip("ja", japanese, "--tag", "talk")
    talks.baseline({"en": speech(wrong=30), "ja": japanese})
    talks.run("new", {"en": speech(), "ja": japanese.replace("花", "猫", 2)})

    verdict = talks.json("check", "new", exit=1)

    assert {(f["scope"], f["language"]) for f in verdict["figures"] if f["failed"]} == {
        ("language", "ja"),
        ("tag", "ja"),
    }


def test_readings_cannot_hide_a_fall_in_literal_accuracy(talks):
    talks.clip("a", "私は毎朝庭の花に水をやります。")
    talks.baseline({"a": "私は毎朝庭の花に水をやります。"})
    talks.run("kana", {"a": "わたしはまいあさ庭の花に水をやります。"})

    assert failed(talks.json("check", "kana", exit=1)) == {("literal accuracy", "language", "ja")}


@pytest.mark.parametrize(
    ("before", "after", "passes"), [(0, 2, True), (0, 3, False), (40, 44, True), (40, 45, False)]
)
def test_meaning_flags_may_rise_by_a_tenth_or_by_two(talks, before, after, passes):
    sentence = "we do not water the green garden in the morning. "

    def captions(negations):
        """Always 50 errors, of which these many lose the negation."""
        lost, harmless = sentence.replace(" not", ""), sentence.replace(" green", "")
        return {"a": lost * negations + harmless * (50 - negations)}

    talks.clip("a", sentence * 50)
    talks.baseline(captions(before))
    talks.run("new", captions(after))

    verdict = talks.json("check", "new", exit=0 if passes else 1)
    assert failed(verdict) == (
        set() if passes else {("flags", "set", None), ("negation flags", "language", "en")}
    )


@pytest.mark.parametrize("with_speech", [False, True])
def test_more_invented_on_silence_fails(talks, with_speech):
    talks("add", "--id", "music", "--no-speech")
    spoken = {"a": speech(2000)} if with_speech else {}
    for id, text in spoken.items():
        talks.clip(id, text)
    talks.baseline({"music": "Thanks"} | spoken)
    talks.run("more", {"music": "Thanks for watching"} | spoken)
    talks.run("less", {"music": ""} | spoken)
    talks.run("other", {"music": "ありがとうございました"} | spoken)

    talks("check", "less")
    talks("check", "other", exit=1)
    assert talks.json("report", "other", "more")["invented"] == {"other": 11, "more": 3}
    assert failed(talks.json("check", "more", exit=1)) == {("invented", "set", None)}
    assert talks.json("report", "more")["invented"] == 3


def test_a_clip_that_the_baseline_had_must_be_scored(mixed):
    with mixed.open().writing_run("crashed", "bench") as run:
        for id in ("talk-1", "talk-2"):
            run.store(id, events=[CaptionEvent("final", 0, speech(), 0, 1)])
        run.store("anime", status="crashed", reason="exit code 3", error_output="Boom")
        run.finish()

    verdict = mixed.json("check", "crashed", exit=1)

    assert verdict["lost"] == {"anime": "crashed: exit code 3", "talk-3": "not in this run"}
    assert mixed.json("accept", "crashed", "--reason", "Known")["lost"] == ["anime", "talk-3"]
    mixed("check", "crashed")


def test_removing_a_hard_clip_needs_a_reason_too(mixed):
    shutil.rmtree(mixed.path / "clips" / "anime")
    assert mixed.json("check", "old", exit=1)["lost"] == {"anime": "no longer in the set"}
    mixed("accept", "old", "--reason", "Its licence ran out")
    mixed("check", "old")


def test_a_new_clip_is_in_no_figure(mixed):
    texts = dict.fromkeys(mixed.open().clip_ids(), speech(wrong=10))
    mixed.clip("hard", speech(), "--tag", "talk")
    mixed.run("new", texts | {"hard": ""})

    verdict = mixed.json("check", "new")

    assert list(verdict["not_compared"]) == ["hard"]
    assert {figure["change"] for figure in verdict["figures"]} == {0}


def test_the_baseline_is_scored_afresh_when_a_reference_is_corrected(talks):
    talks.clip("a", speech())
    talks.baseline({"a": speech()})
    talks.run("new", {"a": speech(wrong=10)})
    talks("check", "new", exit=1)

    talks.clip("a", speech(wrong=10), "--replace")

    figure = talks.json("check", "new")["figures"][0]
    assert (figure["old"], figure["new"]) == (0.95, 1)


def test_other_audio_cannot_be_compared(talks):
    text = talks.write("a.txt", speech())
    talks("add", talks.recording("a.wav", 1), "--reference", text)
    talks.baseline({"a": speech()})
    talks("add", talks.recording("a.wav", 2), "--reference", text, "--replace")
    talks.run("new", {"a": speech()})

    assert "baseline 'old' was made from other audio" in talks.refusal("check", "new")
    assert "Run 'old' was made from other audio" in talks.refusal("check", "old")
    talks("accept", "new", "--reason", "A cleaner recording")
    talks("check", "new")


def test_what_cannot_be_checked_or_accepted_is_bad_input(talks):
    talks.clip("a", speech())
    talks.run("first", {"a": speech()})
    with talks.open().writing_run("begun", "bench"):
        pass
    with talks.open().writing_run("empty", "bench") as run:
        run.finish()

    assert "no baseline" in talks.refusal("check", "first")
    assert "Did you mean 'first'" in talks.refusal("check", "frist")
    assert "--reason" in talks.refusal("accept", "first", "--reason", "  ")
    assert "--reason" in talks("accept", "first", exit=2).stderr
    assert "unfinished" in talks.refusal("accept", "begun", "--reason", "Why not")
    assert "no clip" in talks.refusal("accept", "empty", "--reason", "Why not")
    talks("accept", "first", "--reason", "To start from")
    assert "unfinished" in talks.refusal("check", "begun")
    shutil.rmtree(talks.path / "runs" / "first")
    assert "no longer in the set" in talks.refusal("check", "empty")


def test_users_text_stays_text_in_markdown_and_on_a_terminal(talks):
    talks.clip("a", speech(), "--tag", "<b>x|y</b>")
    talks.baseline({"a": speech()})
    talks.run("new", {"a": speech(wrong=9) + " \x1b[2J <img src=x>"})
    talks("accept", "old", "--reason", "a | b\n# \x1b[31m<script>")

    for verb, *arguments in (["check", "new", "--identical"], ["report"]):
        code = int(verb == "check")
        markdown = talks(verb, *arguments, "--markdown", exit=code).stdout
        assert "<" not in markdown
        assert "x\\|y" in markdown
        assert "\x1b" not in markdown + talks(verb, *arguments, exit=code).stdout
    last = (talks.path / "log.jsonl").read_text(encoding="utf-8").splitlines()[-1]
    assert json.loads(last)["reason"] == "a | b\n# \x1b[31m<script>"
