import os
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

from capgauge.errors import InputError
from capgauge.sets import CaptionSet
from capgauge.transcript import CaptionEvent, Choice, Cue, Transcript, Word

HOSTILE = [
    *("../outside", "..", ".", "", "a/b", "a\\b", "/outside", "C:outside", "a:stream", ".hidden"),
    *("NUL", "con.txt", "COM1", "dot.", "space ", "a\nb", "a\x00b", "a\u202eb", "x" * 300, "a*"),
]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_id_or_name_writes_nothing_anywhere(talks, name):
    talks.clip("a", "Some text.")
    text, media = talks.write("a.txt", "Some text."), talks.recording("a.wav", 1)
    before = set(talks.root.rglob("*"))

    for arguments in (
        ["add", "--id", name, "--reference", text],
        ["add", media, "--id", name],
        ["import", text, "--name", name],
        ["import", text, "--name", "r", "--id", name],
        ["report", name],
        ["accept", name, "--reason", "None"],
    ):
        assert "cannot be a" in talks.refusal(*arguments)
    with pytest.raises(InputError):
        talks.open().clip("a").write_file(name, "text")

    assert set(talks.root.rglob("*")) == before


def test_ids_inside_a_file_cannot_escape_either(talks):
    table = talks.write("t.csv", "id,text\na,Some text\n../../outside,More text\n")
    assert "cannot be a clip id" in talks.refusal("add", "--reference", table)
    talks.clip("a", "Some text.")
    assert talks.json("import", table, "--name", "r")["unmatched"] == ["../../outside"]
    assert not list(talks.root.rglob("outside*"))


@pytest.mark.parametrize("name", ["会議 第1回", "が", "7047596209028074758", "a.b [1]", "-x"])
def test_ordinary_names_work_in_either_unicode_form(talks, name):
    talks.clip(unicodedata.normalize("NFD", name), "Some text.")
    talks("import", talks.write("x.txt", "Some text."), f"--id={name}", f"--name={name}")
    assert [item["id"] for item in talks.json("report", "--", name)["items"]] == [name]


@pytest.mark.parametrize(("first", "second"), [("Talk", "talk"), ("straße", "STRASSE")])
def test_names_that_one_disk_would_confuse_are_refused_on_every_disk(talks, first, second):
    talks.clip(first, "Some text.")
    text = talks.write("x.txt", "Other text.")
    talks("import", text, "--id", first, "--name", first)
    assert "letter case" in talks.refusal("add", "--id", second, "--reference", text)
    assert "letter case" in talks.refusal("import", text, "--id", first, "--name", second)


@pytest.mark.parametrize(
    "name",
    [
        "clips",
        "clips/a",
        "clips/a/earlier",
        "clips/a/reference.jsonl",
        "log.jsonl",
        "runs",
        ".scratch",
    ],
)
def test_nothing_is_written_through_a_link(talks, unavailable, name):
    talks.clip("a", "First text.")
    talks.clip("a", "Second text.", "--replace")
    talks.run("r", {"a": "Text."})
    outside = talks.root / "outside"
    outside.mkdir()
    shutil.move(talks.path / name, outside / "moved")
    try:
        (talks.path / name).symlink_to(outside / "moved")
    except OSError:
        unavailable("this account cannot make links")
    before = {path: path.is_file() and path.read_bytes() for path in outside.rglob("*")}

    text = talks.write("a.txt", "Third text.")
    arguments = (
        ["import", text, "--name", "s"]
        if name == "runs"
        else ["add", "--reference", text, "--replace"]
    )
    assert "is a link" in talks(*arguments, exit=2).stderr

    assert {path: path.is_file() and path.read_bytes() for path in outside.rglob("*")} == before


def test_a_report_cannot_be_written_over_the_set(talks):
    talks.clip("a", "Some text.")
    talks.run("r", {"a": "Some text."})
    for name in ("set.toml", "log.jsonl", "runs/r/run.json", "clips/a/../a/reference.jsonl"):
        assert "own files" in talks.refusal("report", "r", "--csv", talks.path / name)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 2", "format = 3", "Upgrade capgauge"),
        ("format = 2", "", "no format version"),
        ("format = 2", "format = 2\nlanguage = ja", "line 2"),
        ("format = 2", 'format = 2\nlanguage = "Elvish"', "language must be"),
        ('"fair"', '"kind"', "profile must be one of"),
        ('"fair"', '["fair"]', "profile must be one of"),
        ("glossary = []", 'glossary = "Kyoto"', "glossary must be a list"),
        ("clip = 2.0", "clips = 2.0", "Did you mean 'clip'"),
        ("clip = 2.0", 'clip = "2"', "clip must be a number"),
        ("clip = 2.0", "clip = -2", "clip must be a number"),
        ("clip = 2.0", "clip = nan", "clip must be a number"),
    ],
)
def test_a_slip_in_set_toml_is_named(talks, old, new, cause):
    talks.edit("set.toml", old, new)
    line = talks.refusal("report")
    assert cause in line
    assert "set.toml" in line


def test_files_saved_by_a_windows_editor_still_open(talks):
    talks.clip("a", "Some text.", "--tag", "会議")
    talks.baseline({"a": "Some text."})
    before = talks.json("report"), talks.json("check", "old")
    for path, content in talks.contents().items():
        path.write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n").rstrip())
    assert (talks.json("report"), talks.json("check", "old")) == before


@pytest.mark.parametrize(
    "name",
    [
        *("clips/a/clip.toml", "clips/a/reference.jsonl", "log.jsonl", "runs/old/run.json"),
        *("runs/old/clips/a/result.json", "runs/old/clips/a/captions.jsonl"),
    ],
)
@pytest.mark.parametrize(
    "damage", [b"<<<<<<< HEAD\n", b"\xff\xfe\xfd\n", b"[]\n", b'{"text": 1}\n']
)
def test_a_damaged_file_is_bad_input_and_never_a_figure(talks, name, damage):
    talks.clip("a", "Some text.")
    talks.baseline({"a": "Some text."})
    (talks.path / name).write_bytes(damage)
    line = talks.refusal("check", "old")
    assert Path(name).name in line or (name == "log.jsonl" and "no baseline" in line)


def test_a_set_checks_the_same_after_a_trip_through_git(talks, cli, program):
    talks.clip("会議", "Some text.")
    talks.baseline({"会議": "Some\ntest.\n"})
    git = [program("git"), "-c", "core.autocrlf=true", "-C", talks.path]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "add", "."], check=True, capture_output=True)
    subprocess.run([*git, "checkout-index", "-a", "--prefix=../clone/"], check=True)

    clone = talks.root / "clone"
    assert cli("check", clone, "old").stdout == talks("check", "old").stdout
    assert CaptionSet(clone).run("old").original("会議").read_bytes() == b"Some\ntest.\n"
    assert not (clone / ".scratch").exists()


def test_init_overwrites_nothing(talks, cli):
    assert "already" in talks.refusal("init")
    talks.write("project/runs/mine.txt", "Mine.")
    assert cli("init", talks.root / "project").exit_code == 2
    assert cli("init", talks.root / "new", "--profile", "kind").exit_code == 2
    assert not (talks.root / "new").exists()
    assert "is not a set" in cli("report", talks.root / "project").stderr


def test_settings_read_back_and_a_change_keeps_the_rest(tmp_path):
    study = {"question": 'Is "水" heard?\n', "sample": {"seed": 7}}
    made = CaptionSet.create(tmp_path, language="ja", glossary=("京都",), study=study)
    made.change_settings(profile="plain")
    settings = CaptionSet(tmp_path).settings
    assert (settings.language, settings.profile) == ("ja", "plain")
    assert (settings.glossary, settings.study) == (("京都",), study)


def test_a_text_reads_back_whole(talks):
    cues = [Cue('a\u2028b\n"c" \ud800', 0, 5, "Ann", (Word("a", 0, 1),)), Cue("")]
    for number, text in enumerate(
        [
            Transcript.from_cues(cues, choices=(Choice(0, 1, ("a", "")),), columns={"x": "y"}),
            Transcript("One.\n\nTwo.", language="en"),
            Transcript(""),
        ]
    ):
        assert talks.open().add_clip(str(number), reference=text).reference().transcript == text


@pytest.mark.parametrize("kept", range(1, 70, 4))
def test_a_torn_last_line_of_the_log_is_dropped(talks, kept):
    caption_set, log = talks.open(), talks.path / "log.jsonl"
    caption_set.log("first")
    whole = log.read_bytes()
    caption_set.log("torn", note="日本語の長い文です")
    os.truncate(log, len(whole) + kept)

    assert [entry["action"] for entry in caption_set.entries()] == ["first"]
    caption_set.log("third")
    assert [entry["action"] for entry in caption_set.entries()] == ["first", "third"]


def test_a_whole_last_line_without_its_line_feed_is_kept(talks):
    talks.write("talks/log.jsonl", '{"action": "typed"}')
    talks.open().log("next")
    assert [entry["action"] for entry in talks.open().entries()] == ["typed", "next"]


def test_a_run_resumes_only_as_it_was_begun_and_is_then_sealed(talks):
    caption_set, events = talks.open(), [CaptionEvent("final", 0, "Hello", 0, 1)]
    with caption_set.writing_run("r", "bench", settings={"gain": (1, 2)}) as run:
        run.store("a", events=events, audio_sha256="ab", details={"cpu": 0.5})
        run.store("b", status="blocked", error_output="403")
        run.add_evidence({"input": "not a link"})
        with pytest.raises(InputError, match="Another capgauge command"):
            talks.open().writing_run("R", "bench").__enter__()
    with pytest.raises(InputError, match="another gain"):
        caption_set.writing_run("r", "bench", settings={"gain": 3}).__enter__()
    with caption_set.writing_run("r", "bench", settings={"gain": (1, 2)}) as run:
        assert (run.clip_ids(), run.error_output("b")) == (["a", "b"], "403")
        run.store("b", captions=Transcript("Hi"), original=(".vtt", b"\xff raw"))
        run.finish(rows=3)
        with pytest.raises(InputError, match="never overwritten"):
            run.store("a", events=[])

    run = caption_set.run("r")
    assert (run.events("a"), run.result("a").details) == (events, {"cpu": 0.5})
    assert (run.error_output("b"), run.original("b").read_bytes()) == ("", b"\xff raw")
    assert (run.evidence(), run.summary) == ([{"input": "not a link"}], {"rows": 3})
    with pytest.raises(InputError, match="never overwritten"):
        caption_set.writing_run("r", "bench", settings={"gain": (1, 2)}).__enter__()


def test_touching_one_clip_of_a_thousand_opens_no_other(talks, monkeypatch):
    talks.clip("mine", "Some text.")
    for number in range(1000):
        shutil.copytree(talks.path / "clips/mine", talks.path / f"clips/other-{number}")
    opened, real_open = [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: opened.append(path) or real_open(path, *a, **k)
    )

    talks.clip("mine", "Other text.", "--replace")
    talks.clip("new", "More text.")

    assert {path.parent.name for path in opened if path.parent.parent.name == "clips"} == {
        "mine",
        "new",
    }
