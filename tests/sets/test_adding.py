import shutil
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.audio.decode import load
from capgauge.sets.cutting import cut_times, ends_sentence, split
from capgauge.transcript import Choice, Cue, Transcript, Word

AUTOMATIC = """WEBVTT
Kind: captions
Language: en

00:00:00.000 --> 00:00:01.000 align:start position:0%
we<00:00:00.200><c> water</c><00:00:00.500><c> the</c><00:00:00.700><c> plants</c>

00:00:01.000 --> 00:00:01.010 align:start position:0%
we water the plants

00:00:01.010 --> 00:00:02.000 align:start position:0%
we water the plants
every<00:00:01.500><c> day</c>
"""


def lecture(seconds):
    """A cue every 5 s, of which every third ends a sentence."""
    return [
        (f"This is part {number} of it" + "." * (number % 3 == 2), start + 1, start + 4)
        for number, start in enumerate(range(0, seconds, 5))
    ]


def test_a_recording_is_cut_at_sentence_ends_and_its_reference_shifted_to_match(talks):
    cues = lecture(370)
    media = talks.recording("lecture.wav", 370, [times for _, *times in cues])
    talks.subtitles("lecture.srt", cues)

    talks("add", media, "--tag", "talk,accent", "--language", "en-GB")

    clips = talks.open().clips()
    assert [clip.id for clip in clips] == ["lecture-01", "lecture-02", "lecture-03"]
    assert np.array_equal(np.concatenate([load(clip.audio) for clip in clips]), load(media))
    texts = [clip.reference().transcript for clip in clips]
    assert [cue.text for text in texts for cue in text.cues] == [text for text, *_ in cues]
    for clip, text in zip(clips, texts, strict=True):
        assert 105 <= clip.seconds <= 135
        assert (clip.language, clip.tags) == ("en-GB", ("talk", "accent"))
        assert clip.reference().made == "subtitles"
        assert text.text.endswith(".") or clip is clips[-1]
        sound = load(clip.audio)
        for cue in text.cues:
            assert np.abs(sound[cue.start_ms * 16 :][:160]).max() > 0.1
            assert not sound[cue.end_ms * 16 :][:160].any()


def test_whole_keeps_one_clip_named_by_the_file_or_by_id(talks):
    media, text = talks.recording("講演 1.wav", 200), talks.subtitles("s.srt", lecture(200))
    talks("add", media, "--reference", text, "--whole")
    talks("add", media, "--reference", text, "--whole", "--id", "other")
    assert [(c.id, c.seconds) for c in talks.open().clips()] == [("other", 200), ("講演 1", 200)]


def test_a_recording_with_no_text_is_cut_where_it_is_quiet(talks):
    talks("add", talks.recording("a.wav", 200, [(0, 110), (111, 200)]))
    first, second = talks.json("report")["clips"]
    assert 110 < first["seconds"] < 111
    assert first["waiting"] == second["waiting"] == "transcription"


def test_subtitles_that_outlast_the_sound_are_refused(talks):
    media, text = talks.recording("a.wav", 20), talks.subtitles("b.srt", lecture(400))
    assert "ends at 20 s" in talks.refusal("add", media, "--reference", text)
    assert "ends at 20 s" in talks("add", media, "--reference", text, "--whole").stderr


def test_a_folder_of_recordings_takes_the_subtitles_beside_each(talks):
    for name, text in (("a", "We water the plants."), ("b", "花に水をやります。")):
        talks.recording(f"in/{name}.wav", 2)
        talks.subtitles(f"in/{name}.srt", [(text, 0, 1)])
    talks.recording("in/c.wav", 2)
    talks.subtitles("in/c.fr.srt", [("Une traduction.", 0, 1)])

    clips = talks.json("add", talks.root / "in")["clips"]

    assert [(c["language"], c["reference"]) for c in clips] == [
        ("en", "subtitles"),
        ("ja", "subtitles"),
        (None, None),
    ]


def test_a_translation_is_cut_with_the_reference(talks):
    media, cues = talks.recording("a.wav", 200), lecture(200)
    translated = talks.subtitles("ja.srt", [("訳です。", start, end) for _, start, end in cues])
    talks.subtitles("a.srt", cues)
    talks("add", media, "--translation", translated, "--translation-language", "ja")
    for clip in talks.open().clips():
        ours, theirs = clip.reference().transcript, clip.translation()
        assert [cue.start_ms for cue in theirs.cues] == [cue.start_ms for cue in ours.cues]
        assert theirs.language == "ja"


def test_replacing_a_reference_is_asked_for_logged_and_loses_nothing(talks):
    talks.clip("a", "The first text.", "--blind")
    old = (talks.path / "clips/a/reference.jsonl").read_bytes()
    second = talks.write("second.txt", "The second text.")

    assert "--replace" in talks.refusal("add", "--id", "a", "--reference", second)
    assert "unchanged" in talks.clip("a", "The first text.").stdout
    talks("add", "--id", "a", "--reference", second, "--replace", "--by", "Ren")

    clip = talks.open().clip("a")
    [entry] = talks.open().entries("reference replaced", clip="a")
    assert (clip.reference().transcript.text, entry["by"]) == ("The second text.", "Ren")
    assert (clip.folder / entry["kept"]).read_bytes() == old


def test_a_clip_can_be_given_audio_tags_and_a_language_later(talks):
    talks.clip("a", "Hola a todos.", "--tag", "talk")
    talks("add", talks.recording("b.wav", 2), "--id", "a")
    talks("add", "--id", "a", "--tag", "accent", "--language", "es")
    clip = talks.open().clip("a")
    assert (clip.seconds, clip.tags, clip.language) == (2, ("talk", "accent"), "es")
    assert clip.reference().transcript.text == "Hola a todos."


def test_a_table_gives_a_reference_to_each_clip_or_to_none(talks):
    talks.clip("b", "Already here.")
    table = talks.write(
        "refs.csv", 'id,text,speaker,Tags\na,It is one,Ann,"x, y"\nb,Another text,Bo,\n'
    )
    assert "'b' already has a reference" in talks.refusal("add", "--reference", table)
    talks("add", "--reference", table, "--replace")
    assert [(c.language, c.tags) for c in talks.open().clips()] == [("en", ("x", "y")), ("en", ())]
    talks.run("r", {"a": "It is one", "b": "Another"})
    by_speaker = talks.json("report", "r", "--by", "speaker")["by"]["speaker"]
    assert {name: part["total"]["errors"] for name, part in by_speaker.items()} == {
        "Ann": 0,
        "Bo": 1,
    }


def test_a_reference_keeps_its_word_times(talks):
    timed = talks.write("a.ctm", "a 1 0.50 0.25 we\na 1 1.00 0.50 water\n")
    talks("add", "--id", "a", "--reference", timed, "--proofread")
    cues = talks.open().clip("a").reference().transcript.cues
    assert [w for cue in cues for w in cue.words] == [("we", 500, 750), ("water", 1000, 1500)]


@pytest.mark.parametrize("way", [[], ["--blind"]])
def test_automatic_captions_are_no_reference_but_can_be_a_draft(talks, way):
    automatic = talks.write("a.vtt", AUTOMATIC)
    assert "--draft" in talks.refusal("add", "--reference", automatic, *way)
    assert "--draft" in talks.refusal("add", talks.recording("a.wav", 2), *way)
    [clip] = talks.json("add", "--reference", automatic, "--draft")["clips"]
    assert (clip["reference"], clip["waiting"]) == (None, "proofreading")


def test_automatic_captions_beside_a_recording_are_its_draft(talks):
    talks.write("a.vtt", AUTOMATIC)
    talks("add", talks.recording("a.wav", 2), "--draft", "--model", "no-such-model")
    assert talks.open().clip("a").draft().text.endswith("every day")


def test_a_clip_that_nothing_could_be_got_for_does_not_wait_for_transcription(talks):
    caption_set = talks.open()
    with caption_set.writing_run("r", "fetch") as run:
        run.store(caption_set.add_clip("gone").id, status="unavailable")
        run.store(caption_set.add_clip("here").id, captions=Transcript("Some text."))
    assert [clip["waiting"] for clip in talks.json("report")["clips"]] == [None, "transcription"]


@pytest.fixture
def drafted(talks):
    talks("add", "--reference", talks.write("a.vtt", AUTOMATIC), "--draft")
    talks.run("r", {"a": "we water the plants every day"})
    return talks


def assert_unscored(talks):
    score = talks.json("report", "r")
    assert (score["items"], score["total"]["error_rate"]) == ([], None)
    assert [item["reason"] for item in score["unscored"]] == ["its draft has not been proofread"]


@pytest.mark.parametrize("move", [shutil.copy, shutil.move])
@pytest.mark.parametrize("name", ["reference.jsonl", "reference.txt", "reference.srt"])
def test_a_draft_copied_or_renamed_in_its_folder_never_reaches_a_score(drafted, move, name):
    assert_unscored(drafted)
    move(drafted.path / "clips/a/draft.jsonl", drafted.path / "clips/a" / name)
    assert drafted.json("report", "r")["items"] == []
    assert drafted.json("report")["clips"][0]["reference"] is None


@pytest.mark.parametrize("id", ["a", "another"])
def test_a_copy_of_a_draft_is_refused_as_a_reference(drafted, id):
    own = (drafted.path / "clips/a/draft.jsonl").read_bytes()
    copies = [
        drafted.write("human.txt", own),
        drafted.write("edited.jsonl", own.replace(b"every", b"each")),
        drafted.subtitles("human.srt", [("We water the", 0, 1), ("plants, every day.", 1, 2)]),
    ]
    for copy in copies:
        assert "--proofread" in drafted.refusal("add", "--id", id, "--reference", copy)
    assert_unscored(drafted)


def test_a_person_marks_a_draft_proofread(drafted):
    drafted.edit("clips/a/draft.jsonl", '"text": "every day"', '"text": "each day"')
    assert_unscored(drafted)

    drafted("add", "--id", "a", "--proofread", "--by", "Ren")

    clip = drafted.open().clip("a")
    assert (clip.reference().made, clip.reference().by) == ("proofread draft", "Ren")
    assert not clip.has_draft
    assert drafted.json("report", "r")["total"]["substitutions"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give a recording"),
        (["--id", "nobody", "--tag", "x"], "no clip 'nobody'"),
        (["--id", "a", "--proofread"], "no draft"),
        (["--id", "a", "--draft"], "no audio"),
        (["--id", "a", "--draft", "--proofread"], "only one"),
        (["--id", "a", "--language", "klingon"], "not a language code"),
        (["--id", "a", "--tag", " "], "tags must be"),
        (["missing.wav"], "No such file"),
        (["talks/set.toml", "--no-speech"], "cannot be read as audio"),
        (["reference.txt"], "Give it with --reference"),
        (["--id", "a", "--model", "tiny"], "for a --draft"),
        (["--id", "a", "--translation-language", "ja"], "needs --translation"),
        (["--reference", "missing.srt"], "missing.srt"),
    ],
)
def test_bad_input_changes_nothing(talks, monkeypatch, arguments, cause):
    talks.clip("a", "Some text.")
    monkeypatch.chdir(talks.root)
    assert cause in talks.refusal("add", *arguments)


def test_the_overview_shows_coverage_and_what_is_waiting(drafted):
    drafted.clip("b", "花に水をやります。", "--tag", "anime")
    drafted("add", drafted.recording("music.wav", 3), "--no-speech", "--language", "ja")
    drafted.write("talks/clips/broken/clip.toml", "tags = talk")

    overview = drafted.json("report")

    assert [clip["waiting"] for clip in overview["clips"]] == ["proofreading", None, "repair", None]
    japanese = {"language": "ja", "tag": None, "clips": 2, "ready": 2, "ready_seconds": 3}
    assert japanese in overview["languages"]
    assert [(each["tag"], each["language"]) for each in overview["tags"]] == [("anime", "ja")]
    shown = drafted("report").stdout
    assert all(part in shown for part in ("For proofreading: a.", "no speech", "For repair"))
    assert [run["name"] for run in overview["runs"]] == ["r"]


@pytest.mark.parametrize(
    "text",
    [
        "It is done.",
        "Is it?",
        'He said "go."',
        "終わりです。",
        "「行こう！」",
        "好吗？",
        "In 1990. ",
    ],
)
def test_sentence_ends(text):
    assert ends_sentence(text)


@pytest.mark.parametrize(
    "text", ["Ask Dr.", "John F.", "and then...", "Yes. And", "それで、", "3.5"]
)
def test_other_ends(text):
    assert not ends_sentence(text)


def test_without_full_stops_the_cut_falls_in_a_long_pause():
    starts = [*range(0, 140_000, 2_000), *range(143_000, 240_000, 2_000)]
    [cut] = cut_times([Cue("そうですね", start, start + 1_900) for start in starts], 241_000)
    assert 139_900 < cut < 143_000


@given(st.lists(st.tuples(st.integers(-4_000, 90_000), st.integers(300, 40_000), st.booleans())))
def test_no_cut_falls_inside_a_cue_and_no_cue_is_lost(steps):
    cues, time = [], 0
    for number, (gap, length, ends) in enumerate(steps):
        time = max(time + gap, 0)
        cues.append(Cue(f"cue {number}" + "." * ends, time, time + length))
        time += length

    cuts = cut_times(cues, time + 1_000)
    parts = split(Transcript.from_cues(cues), cuts)

    assert all(a < b for a, b in pairwise([0, *cuts, time + 1_000]))
    assert not any(cue.start_ms < cut < cue.end_ms - 100 for cue in cues for cut in cuts)
    assert sorted(c.text for part in parts for c in part.cues) == sorted(c.text for c in cues)
    assert not cues or all(part.cues for part in parts)


def test_word_times_and_alternatives_move_with_their_cue():
    cues = [
        Cue("One.", 0, 900),
        Cue("It is okay.", 5_000, 6_000, "Ann", (Word("It", 5_000, 5_200),)),
    ]
    _, second = split(
        Transcript.from_cues(cues, choices=(Choice(12, 16, ("okay", "ok")),)), [3_000]
    )
    assert second.cues == (Cue("It is okay.", 2_000, 3_000, "Ann", (Word("It", 2_000, 2_200),)),)
    assert second.text[slice(*second.choices[0][:2])] == "okay"


def test_a_recording_takes_the_plain_text_beside_it_unless_it_has_subtitles(talks):
    for name in ("typed", "both", "empty", "other"):
        talks.recording(f"in/{name}.wav", 1)
    for name in ("typed.txt", "both.txt", "other.fr.txt"):
        talks.write(f"in/{name}", "Typed by ear.")
    talks.write("in/empty.txt", "\n")
    talks.subtitles("in/both.srt", [("From subtitles.", 0, 1)])

    warned = talks("add", talks.root / "in", "--language", "en").stderr

    references = {clip.id: clip.reference() for clip in talks.open().clips()}
    texts = {id: each.transcript.text.strip() for id, each in references.items() if each}
    assert texts == {"typed": "Typed by ear.", "both": "From subtitles."}
    assert "empty.txt was not taken" in warned and "other.fr.txt was not taken" in warned


def test_many_clips_are_tagged_at_once_or_none_is(talks):
    for id in ("[a]-01", "[a]-02", "a-01", "b", "c"):
        talks.open().add_clip(id)

    talks("add", "--id", "[A]-*", "--id", "b", "--id", "[a]-0?", "--tag", "accent")
    talks("add", "--id", "*", "--tag", "talk")

    tags = {clip.id: clip.tags for clip in talks.open().clips()}
    assert [id for id in tags if tags[id] == ("accent", "talk")] == ["[a]-01", "[a]-02", "b"]
    assert tags["a-01"] == tags["c"] == ("talk",)
    assert "No clip matches" in talks.refusal("add", "--id", "b", "--id", "z*", "--tag", "x")
    assert "no clip 'd'" in talks.refusal("add", "--id", "b", "--id", "d", "--tag", "x")
    text = talks.write("one.txt", "One text.")
    assert "no transcript" in talks.refusal("add", "--id", "b", "--id", "c", "--reference", text)
    assert "one --id" in talks.refusal("add", talks.recording("a.wav", 1), "--id", "b", "--id", "c")


def test_a_text_typed_after_the_recording_was_cut_warns_of_the_earlier_clips(talks):
    recording = talks.recording("talk.wav", 200)
    talks("add", recording)
    talks.write("talk.txt", "Typed later.")

    assert "left from an earlier cut" in talks("add", recording).stderr


def test_each_row_of_a_mixed_table_keeps_its_language(cli, tmp_path):
    table = tmp_path / "references.csv"
    rows = [
        "id,text",
        "a,the ferry leaves when the tide is high",
        "b,OK",
        "c,潮が満ちたら船が出ます",
    ]
    table.write_text("\n".join(rows), encoding="utf-8")
    cli("init", tmp_path / "set")
    cli("add", tmp_path / "set", "--reference", table)
    cli("import", tmp_path / "set", table, "--name", "same")
    shown = cli("report", tmp_path / "set", "same").output
    assert "(English, fair, 2 items)" in shown
    assert "(Japanese, fair, 1 item)" in shown
