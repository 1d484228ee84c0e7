"""Importing runs, and scoring them."""

import json

import pytest

from capgauge.sets.scoring import score_run
from capgauge.sets.translations import other_language
from capgauge.transcript import Cue, Transcript

ENGLISH = "We do not add water until the tray is level."
JAPANESE = "トレイが水平になるまで水を入れません。"
CHINESE = "托盘放平之前我们不加水。"
SPANISH = "No añadimos agua hasta que la bandeja esté nivelada."


def test_a_run_scores_as_its_files_do(talks, cli):
    pairs = {
        "a": ("i water the red plant", "i water a red plan"),
        "b": (ENGLISH, ENGLISH.replace(" not", "")),
        "c": ("water", "please add clean water now"),
    }
    for id, (said, shown) in pairs.items():
        talks.subtitles(f"said/{id}.srt", [(said, 0, 2)])
        talks.subtitles(f"shown/{id}.en.srt", [(shown, 0, 2)])
    talks("add", "--reference", talks.root / "said")
    talks("import", talks.root / "shown", "--name", "vendor")

    ours = talks.json("report", "vendor")
    direct = json.loads(cli("score", talks.root / "said", talks.root / "shown", "--json").stdout)

    assert ours["total"]["errors"] == 7
    for key in ("total", "literal", "mean_error_rate", "interval", "signature", "flag_counts"):
        assert ours[key] == direct[key]
    assert [item["alignment"] for item in ours["items"]] == [
        i["alignment"] for i in direct["items"]
    ]


def test_imported_files_are_kept_byte_for_byte_and_never_overwritten(talks):
    talks.clip("Talk.v2", JAPANESE)
    original = f"1\r\n00:00:00,000 --> 00:00:02,000\r\n<i>{JAPANESE}</i>\r\n".encode("utf-16")
    talks.write("in/talk.V2.srt", original)
    talks("import", talks.root / "in", "--name", "r")

    assert talks.open().run("r").original("Talk.v2").read_bytes() == original
    assert talks.json("report", "r")["total"]["errors"] == 0
    assert "never overwritten" in talks.refusal("import", talks.root / "in", "--name", "r")


def test_a_table_with_ids_is_a_run_and_what_does_not_pair_is_said(talks):
    for id in "abc":
        talks.clip(id, ENGLISH)
    table = talks.write("out.csv", f"id,text\na,{ENGLISH}\nb,\nstray,Hello\n")

    warnings = talks("import", table, "--name", "r").stderr

    assert "stray" in warnings
    assert "No captions for c" in warnings
    score = talks.json("report", "r")
    assert {item["id"]: item["counts"]["deletions"] for item in score["items"]} == {"a": 0, "b": 10}
    assert [(item["id"], item["reason"]) for item in score["unscored"]] == [
        ("c", "not in this run")
    ]
    assert talks.open().run("r").original().read_bytes() == table.read_bytes()


def test_nist_files_pair_by_recording(talks):
    segments = "call 1 Ann 0.0 1.0 we {do not / don't} add\ncall 1 Bo 1.0 2.0 any water\n"
    words = "".join(
        f"call 1 {n / 2} 0.4 {w}\n" for n, w in enumerate(["we", "don't", "add", "any"])
    )
    talks("add", talks.recording("call.wav", 2), "--reference", talks.write("r.stm", segments))
    talks("import", talks.write("h.ctm", words), "--name", "r")
    total = talks.json("report", "r", "--profile", "plain")["total"]
    assert (total["n"], total["errors"]) == (5, 1)
    talks.edit("clips/call/reference.jsonl", '"text": "we ', '"text": "they ')
    assert "moved the alternatives" in talks.refusal("report", "r")


def test_an_event_log_is_scored_by_its_final_text(talks):
    talks.clip("a", "Hello there. Good morning.")
    lines = [
        {"kind": "provisional", "text": "Yellow", "time": 0.5},
        {"kind": "final", "text": "Hello there.", "time": 1},
        {"kind": "translation", "text": "こんにちは", "time": 1.5},
        {"text": "Good morning.", "time": 3},
    ]
    log = talks.write("live.jsonl", "\n".join(map(json.dumps, lines)))

    talks("import", log, "--name", "of the only clip")
    talks.clip("b", ENGLISH)
    assert "--id" in talks.refusal("import", log, "--name", "r")
    talks("import", log, "--name", "r", "--id", "a")

    assert talks.json("report", "r")["total"]["errors"] == 0
    assert len(talks.open().run("r").events("a")) == 4


def test_one_unreadable_or_doubled_file_stores_nothing(talks):
    talks.clip("a", ENGLISH)
    talks.clip("b", ENGLISH)
    talks.write("in/a.txt", ENGLISH)
    talks.write("in/b.txt", b"%PDF-1.7")
    assert "b.txt" in talks.refusal("import", talks.root / "in", "--name", "r")
    talks.write("in/b.txt", ENGLISH)
    talks.write("in/more.csv", "id,text\na,Again\nx,Other\n")
    assert "both hold" in talks.refusal("import", talks.root / "in", "--name", "r")


def test_items_carry_language_tags_and_audio(talks):
    talks(
        "add",
        talks.recording("a.wav", 1),
        "--reference",
        talks.write("a.txt", "東京"),
        "--language",
        "ja",
        "--tag",
        "talk",
        "--tag",
        "accent",
    )
    talks.run("r", {"a": "東京"})
    caption_set = talks.open()
    [item] = score_run(caption_set, caption_set.run("r")).items
    assert item.language == "ja"
    assert item.columns == {"tag": "talk, accent"}


def test_the_sets_profile_and_glossary_apply_unless_overruled(talks):
    talks.clip("a", "We met twenty people in Kyoto.")
    talks.run("r", {"a": "We met 20 people in Tokyo."})
    talks.open().change_settings(profile="plain", glossary=("Kyoto",))

    score = talks.json("report", "r")

    assert (score["total"]["errors"], score["terms"]["Kyoto"]["recall"]) == (2, 0)
    assert talks.json("report", "r", "--profile", "fair")["total"]["errors"] == 1


def test_japanese_in_an_english_set_is_still_counted_by_character(talks):
    talks.open().change_settings(language="en")
    talks.open().add_clip("a", reference=Transcript(JAPANESE))
    talks.run("r", {"a": JAPANESE})
    assert talks.json("report", "r")["unit"] == "char"


def test_typed_references_each_have_their_own_language(talks):
    for id, text in (("a", JAPANESE), ("b", ENGLISH)):
        talks.open().add_clip(id, reference=Transcript(text), made="blind")
    talks.run("r", {"a": JAPANESE, "b": ENGLISH})
    assert [item["language"] for item in talks.json("report", "r")["items"]] == ["ja", "en"]


def test_a_tiktok_export_makes_its_own_clips(talks):
    rows = [
        {"videoId": "7047596209028074758", "status": "succeeded", "text": "We add water."},
        {"videoId": "7047596209028074759", "status": "no_public_captions", "text": None},
    ]
    talks("import", talks.write("dataset.json", json.dumps(rows)), "--name", "tiktok")
    talks.clip("7047596209028074758", "We do not add water.", "--blind")
    score = talks.json("report", "tiktok")
    assert (score["total"]["errors"], len(score["unscored"])) == (2, 1)


def test_several_runs_are_compared(talks):
    talks.clip("a", ENGLISH, "--tag", "talk")
    talks.run("worse", {"a": "We add water."})
    talks.run("better", {"a": ENGLISH})
    comparison = talks.json("report", "worse", "better")
    assert comparison["ranking"] == ["better", "worse"]
    assert list(comparison["by"]["tag"]) == ["talk"]
    assert "twice" in talks.refusal("report", "worse", "worse")


def test_captions_that_equal_their_reference_are_no_translation():
    assert other_language(Transcript("Okay!"), Transcript("okay"), "ja", None) is None
    assert other_language(Transcript("OK"), Transcript("ok", language="ja"), "en", None) is None


def test_failures_and_translations_are_unscored_and_never_silence(talks):
    caption_set = talks.open()
    for id in ("fine", "translated", "failed"):
        caption_set.add_clip(id, reference=Transcript(JAPANESE))
    caption_set.add_clip("never heard")
    for name, may_be_translated in (("export", True), ("vendor", False)):
        with caption_set.writing_run(name, "import", may_be_translated=may_be_translated) as run:
            run.store("fine", captions=Transcript(JAPANESE))
            run.store("translated", captions=Transcript(ENGLISH))
            run.store("failed", status="no_public_captions")
            run.store("never heard", status="not_public", reason="Friends only")
            run.finish()

    score = score_run(caption_set, caption_set.run("export"))

    assert (score.ids, score.total.errors) == (["fine"], 0)
    assert {item.id: item.reason for item in score.unscored} == {
        "failed": "no_public_captions",
        "never heard": "not_public: Friends only",
        "translated": "the captions are in English and the reference in Japanese, "
        "so they may be a translation",
    }
    assert score_run(caption_set, caption_set.run("vendor")).ids == ["fine", "translated"]


@pytest.mark.parametrize(
    ("said", "usual", "shown", "label", "differs"),
    [
        (JAPANESE, None, CHINESE, None, True),
        (JAPANESE, "en", JAPANESE, "eng-US", False),
        (JAPANESE, None, "Okay", None, True),
        (ENGLISH, None, SPANISH, "spa-ES", True),
        (ENGLISH, None, SPANISH, None, True),
        (SPANISH, "en", ENGLISH, "eng-US", True),
        (SPANISH, None, SPANISH, "spa-ES", False),
        (SPANISH, "es", "Nous n'ajoutons pas d'eau.", "fra-FR", True),
        (ENGLISH, None, "water " * 20, "eng-US", False),
        ("water", None, "please add clean water now", "eng-US", False),
        ("water", "en", "agua", "spa-ES", True),
        ("東京", None, "東京です", "jpn-JP", False),
        ("", "ja", ENGLISH, "eng-US", False),
    ],
)
def test_which_captions_may_be_a_translation(said, usual, shown, label, differs):
    reason = other_language(Transcript(said), Transcript(shown, language=label), None, usual)
    assert bool(reason) == differs


def test_only_what_was_heard_clearly_is_compared(talks):
    caption_set = talks.open()
    caption_set.add_clip("marked", reference=Transcript("[?]"))
    clip = caption_set.add_clip("spans", reference=Transcript(ENGLISH), seconds=20)
    clip.update(spans=[(0, 5_000)])
    with caption_set.writing_run("r", "import") as run:
        cues = [Cue(ENGLISH, 0, 4_000), Cue("Something drowned by music.", 12_000, 16_000)]
        run.store("spans", captions=Transcript.from_cues(cues))
        run.store("marked", captions=Transcript("far more words than one mark can excuse"))
        run.finish()

    score = talks.json("report", "r")

    assert score["items"][1]["counts"]["errors"] == 0
    assert score["items"][1]["columns"]["outside_spans"] == "4"
    assert "invented" not in score
