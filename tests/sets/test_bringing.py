"""Folders and files as people really have them."""

import shutil
from zipfile import ZipFile

import pytest

from capgauge.sets import cutting
from capgauge.sets.cutting import split
from capgauge.transcript import Cue, SetAside, Transcript

TEXTS = {"en": "We water the plants.", "ja": "花に水をやります。"}
CUES = [("One is here.", 0.2, 1), ("Two is here.", 2.5, 3.5), ("Three is here.", 4.5, 5.5)]


@pytest.fixture
def corpus(talks):
    for language, text in TEXTS.items():
        for name in ("a", "b"):
            talks.recording(f"corpus/{language}/{name}.wav", 1)
            talks.subtitles(f"corpus/{language}/{name}.srt", [(text, 0, 1)])
    return talks.root / "corpus"


def test_subfolders_begin_the_ids_of_recordings_and_of_captions(talks, corpus):
    talks("add", corpus)
    talks("import", corpus, "--name", "r")
    items = talks.json("report", "r")["items"]
    assert [(item["id"], item["language"], item["counts"]["errors"]) for item in items] == [
        (f"{language}-{name}", language, 0) for language in TEXTS for name in "ab"
    ]


def test_a_set_inside_the_folder_is_not_added_to_itself(talks, corpus):
    talks("add", talks.root)
    assert "4 clips unchanged\n" in talks("add", talks.root).stdout


def test_with_several_recordings_the_id_begins_each(talks, corpus):
    talks("add", corpus / "en")
    assert "another --id" in talks.refusal("add", corpus / "ja")
    talks("add", corpus / "ja", "--id", "ja")
    assert talks.open().clip_ids() == ["a", "b", "ja-a", "ja-b"]


def test_recordings_of_one_name_never_share_a_reference(talks, corpus):
    assert "'en-a'" in talks.refusal("add", corpus, "--reference", corpus / "en")


@pytest.mark.parametrize(
    ("options", "taken"),
    [(["--language", "en-GB"], True), (["--language", "ja"], False), ([], False)],
)
def test_subtitles_with_a_language_tag_are_taken_only_in_that_language(talks, options, taken):
    talks.subtitles("a.en.srt", [(TEXTS["en"], 0, 1)])
    result = talks("add", talks.recording("a.wav", 1), *options)
    assert talks.open().clip("a").has_reference == taken
    assert ("a.en.srt was not taken" in result.stderr) != taken


@pytest.mark.parametrize(
    ("header", "for_add", "for_import"),
    [
        ("id,reference,hypothesis", [], []),
        ("id,said,shown", ["--reference-column", "said"], ["--hypothesis-column", "shown"]),
    ],
)
def test_one_table_gives_references_and_captions(talks, header, for_add, for_import):
    table = talks.write("both.csv", f"{header}\na,water the plants,water plants\n")
    talks("add", "--reference", table, *for_add)
    talks("import", table, "--name", "r", *for_import)
    total = talks.json("report", "r")["total"]
    assert (total["n"], total["deletions"]) == (3, 1)


@pytest.fixture
def cut(talks, monkeypatch):
    monkeypatch.setattr(cutting, "CLIP_MS", 2_000)
    talks.subtitles("talk.srt", CUES)
    talks("add", talks.recording("talk.wav", 6))
    return talks


def errors(talks):
    return {item["id"]: item["counts"]["errors"] for item in talks.json("report", "r")["items"]}


@pytest.mark.parametrize(("name", "options"), [("Talk.en.srt", []), ("x.srt", ["--id", "talk"])])
def test_captions_of_a_whole_recording_are_cut_as_it_was(cut, name, options):
    cues = [CUES[0], ("Two is near.", 2.5, 3.5), CUES[2], ("Thank you.", 20, 21)]
    cut("import", cut.subtitles(name, cues), "--name", "r", *options)
    assert errors(cut) == {"talk-01": 0, "talk-02": 1, "talk-03": 2}
    ours, theirs = cut.open().clip("talk-02").reference(), cut.open().run("r").transcript("talk-02")
    assert theirs.cues[0].start_ms == ours.transcript.cues[0].start_ms


@pytest.mark.parametrize("deleted", ["talk-01", "talk-02", "talk-03"])
def test_the_captions_of_a_deleted_clip_go_to_no_other(cut, deleted):
    shutil.rmtree(cut.path / "clips" / deleted)
    cut("import", cut.root / "talk.srt", "--name", "r")
    assert list(errors(cut).values()) == [0, 0]


def test_clips_that_overlap_are_not_given_half_their_captions(cut):
    cut.open().clip("talk-03").update(source={"start_ms": 3_000})
    assert "overlaps" in cut.refusal("import", cut.root / "talk.srt", "--name", "r")


@pytest.mark.parametrize(
    ("name", "text"), [("talk.txt", "One."), ("talk.jsonl", '{"text": "One"}')]
)
def test_captions_without_times_cannot_be_cut(cut, name, text):
    assert "--whole" in cut.refusal("import", cut.write(name, text), "--name", "r")


def test_clips_that_are_only_numbered_alike_are_no_cut_recording(talks):
    for name in ("talk-01", "talk-02"):
        talks("add", talks.recording(f"{name}.wav", 1), "--no-speech")
    assert "Nothing in" in talks.refusal("import", talks.subtitles("talk.srt", CUES), "--name", "r")


def test_in_a_folder_a_row_number_is_no_clip_id(talks):
    talks.clip("1", TEXTS["en"])
    talks.write("in/1.txt", TEXTS["en"])
    talks.write("in/notes.csv", "text\nA note\nAnother note\n")
    assert talks.json("import", talks.root / "in", "--name", "r")["unmatched"] == ["notes.csv"]


def test_texts_in_an_encoding_that_had_to_be_named_can_be_held_identical(talks):
    talks.clip("a", "café crème brûlée")
    for name, encoding in (("old", "mac_roman"), ("new", "cp850")):
        text = talks.write("a.txt", "café crème brûlée".encode(encoding))
        talks("import", text, "--name", name, "--encoding", encoding)
    talks("accept", "old", "--reason", "To start from")
    assert talks.json("check", "new", "--identical")["differences"] == {}


def test_captions_without_events_have_no_latency(talks):
    talks.clip("a", TEXTS["en"])
    talks.run("r", {"a": TEXTS["en"]})
    assert talks.json("report", "r")["latency"] is None


def test_how_a_text_was_read_is_kept_and_reaches_the_page_and_the_workbook(talks):
    turns = (
        "Imani Cole  0:01\nWe water it.\n\nRen Okada  0:04\nEvery day.\n\nImani Cole  0:07\nYes.\n"
    )
    talks.clip("a", turns)
    table = talks.write("new.csv", "clip_id,hypothesis\na,We water it every day yes\n")
    talks("import", table, "--name", "new")
    page, book = talks.root / "a.html", talks.root / "a.xlsx"

    talks("report", "new", "--html", page, "--xlsx", book)

    with ZipFile(book) as archive:
        sheets = "".join(archive.read(name).decode() for name in archive.namelist())
    for shown in (page.read_text(encoding="utf-8"), sheets):
        assert "column “hypothesis”, ids from “clip_id”" in shown
        assert "words as labels" in shown
        assert "Ren Okada" in shown


def test_what_was_set_aside_goes_to_the_clip_that_it_was_in():
    asides = SetAside("repeat", "One.", 2.0), SetAside("repeat", "Two.", 12.5)
    whole = Transcript.from_cues(
        [Cue("One.", 0, 3000), Cue("Two.", 11_000, 14_000)], set_aside=asides
    )

    first, second = split(whole, [10_000])

    assert (first.set_aside, second.set_aside) == (asides[:1], (SetAside("repeat", "Two.", 2.5),))


def test_a_table_is_imported_only_where_its_rows_and_column_are_beyond_doubt(cli, tmp_path):
    def imported(reference, captions):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        cli("init", folder)
        for name, content in {"ref.csv": reference, "hyp.csv": captions}.items():
            (folder / name).write_text(content)
        cli("add", folder, "--reference", folder / "ref.csv")
        result = cli("import", folder, folder / "hyp.csv", "--name", "run")
        return result.stderr if result.exit_code else "stored"

    rows = "text\ncast off\nhold fast"
    assert imported(rows, rows) == "stored"
    assert "has no ids" in imported("id,text\n2,cast off\n1,hold fast", rows)
    assert "has no ids" in imported(rows, "text\nhold fast")
    in_turn = "take,text\nx,cast off\ny,hold fast", "take,text\ny,hold fast\nx,cast off"
    assert "another order" in imported(*in_turn)
    copied = "id,text\na,cast off\nb,hold fast", "id,text,mine\na,cast off,zzz\nb,hold fast,zzz"
    assert "repeats the references" in imported(*copied)
