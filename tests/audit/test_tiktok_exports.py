import csv
import json
import subprocess
import sys

import pytest
import xlsxwriter

from capgauge.audit.tiktok import import_export, is_export
from capgauge.errors import InputError
from capgauge.sets.scoring import score_run
from capgauge.transcript import Cue, Transcript

A, B, C = (str(7301234567890123451 + number * 10**9) for number in range(3))
FORMATS = ["json", "jsonl", "csv", "xlsx"]


def exported(id, *lines, **changes):
    url = id and f"https://www.tiktok.com/@someone/video/{id}"
    return {
        "inputIndex": 0,
        "inputUrl": url,
        "videoId": id,
        "videoUrl": url,
        "authorHandle": "someone",
        "durationSeconds": 900,
        "languageCode": "eng-US",
        "text": " ".join(lines),
        "segments": [
            {"startSeconds": number, "endSeconds": number + 0.5, "text": line}
            for number, line in enumerate(lines)
        ],
        "status": "succeeded",
        "statusReason": None,
        "isBillable": bool(lines),
        "scrapedAt": "2026-03-01T09:00:00.000Z",
    } | changes


def flattened(row):
    segments = enumerate(row.get("segments", ()))
    cells = {f"segments/{n}/{key}": value for n, each in segments for key, value in each.items()}
    return {key: value for key, value in row.items() if key != "segments"} | cells


@pytest.fixture
def save(tmp_path):
    def save(rows, format="json", keep=lambda column: True):
        path, flat = tmp_path / f"dataset.{format}", list(map(flattened, rows))
        header = sorted(filter(keep, {key for row in flat for key in row}))
        grid = [header, *([row.get(key) for key in header] for row in flat)]
        if format == "xlsx":
            with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as workbook:
                sheet = workbook.add_worksheet()
                for number, row in enumerate(grid):
                    sheet.write_row(number, 0, row)
        elif format == "csv":
            with path.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file, quoting=csv.QUOTE_ALL).writerows(grid)
        else:
            values = [rows] if format == "json" else rows
            path.write_text("\n".join(map(json.dumps, values)), encoding="utf-8")
        return path

    return save


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_same_run(empty_set, save, cli, format):
    lines = [f"=line {number}, 猫" for number in range(12)]
    rows = [
        exported(A, status="duplicate_input"),
        exported(A, *lines),
        exported(B, status="not_public", statusReason="Private."),
        exported(A, "a later copy"),
        exported(None, status="not_tiktok", inputUrl="https://example.com/"),
        exported(C, text=" "),
    ]
    path = save([row | {"inputIndex": index} for index, row in enumerate(rows)], format)
    document = json.loads(cli("import", empty_set.path, path, "--name", "t", "--json").stdout)
    assert document["summary"] == {
        "inputsReceived": 6,
        "resultRows": 6,
        "billableTranscriptRows": 1,
        "nonBillableResultRows": 5,
        "duplicateVideosSkipped": 2,
        "statusCounts": {"duplicate_input": 2}
        | dict.fromkeys(["succeeded", "not_public", "not_tiktok", "extraction_failed"], 1),
    }
    assert document["rows"][1] == rows[1] | {"inputIndex": 1, "trackOrigin": None}
    run = empty_set.run("t")
    assert empty_set.clip_ids() == run.clip_ids() == [A, B, C]
    assert [cue.text for cue in run.transcript(A).cues] == lines
    assert (run.result(B).reason, run.transcript(B), run.transcript(C)) == ("Private.", None, None)
    assert [row["inputIndex"] for row in run.evidence()] == [0, 3, 4]
    assert run.original().read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("format", "id"),
    [
        ("json", int(A)),
        ("json", float(A)),
        ("json", 7301234567890123000),
        ("json", int(float(A))),
        ("xlsx", float(A)),
        ("csv", "7.30123E+18"),
        ("csv", "7,3E+18"),
        ("csv", "7301234567890120000"),
        ("csv", f"'{A}"),
        ("csv", ""),
    ],
)
def test_an_id_held_as_a_number_comes_back(empty_set, save, format, id):
    path = save([exported(A, "hello", videoId=id, inputUrl="https://vm.tiktok.com/Z1/")], format)
    [row] = import_export(empty_set, path, "t").rows
    assert (row.video_id, row.status) == (A, "succeeded")


@pytest.mark.parametrize("id", ["7.30123E+18", "7301234567890120000", "7301234567890123000"])
def test_a_rounded_id_with_no_link_is_refused(empty_set, save, id):
    path = save([exported(B, "fine"), exported(None, "secret words", videoId=id)], "csv")
    with pytest.raises(InputError, match="line 3: the videoId was rounded") as refusal:
        import_export(empty_set, path, "t")
    assert "secret" not in str(refusal.value)
    assert not empty_set.clip_ids() and not empty_set.run_names()


@pytest.mark.parametrize("id", [B, str(int(A) + 1), "7.9E+18"])
def test_captions_of_another_video_are_not_taken(empty_set, save, id):
    [row] = import_export(empty_set, save([exported(A, "hello", videoId=id)]), "t").rows
    assert (row.video_id, row.status, row.captions) == (A, "extraction_failed", None)


def test_a_spreadsheets_numbers_and_a_note_under_the_table(empty_set, save):
    row = exported(
        A, "hi", segments=[{"startSeconds": "１，５", "endSeconds": "2.5E+00", "text": "hi"}]
    )
    [row] = import_export(empty_set, save([row, {"authorHandle": "Checked"}], "csv"), "t").rows
    assert row.captions.cues == (Cue("hi", 1500, 2500),)


def test_a_success_outranks_an_earlier_failure(empty_set, save):
    rows = [exported(A, status="blocked_or_challenged"), exported(A, "hello")]
    import_export(empty_set, save(rows), "t")
    assert empty_set.run("t").transcript(A).text == "hello"


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_segments_that_were_cut_off_lose_no_words(empty_set, save, format):
    def keep(column):
        return "/" not in column or int(column.split("/")[1]) < 660

    lines = [f"word{number}" for number in range(700)]
    summary = import_export(empty_set, save([exported(A, *lines)], format, keep), "t")
    *timed, rest = empty_set.run("t").transcript(A).cues
    assert [cue.text for cue in timed] == lines[:660]
    assert rest == Cue(" ".join(lines[660:]), 659_500, 900_000)
    assert "do not add up" in summary.warnings[0]


def test_the_text_outranks_segments_that_a_spreadsheet_changed(empty_set, save):
    row = exported(A, "agent", "7", "1-Feb", "price", text="agent 007 1/2 price")
    import_export(empty_set, save([row], "csv"), "t")
    assert empty_set.run("t").transcript(A).cues == (
        Cue("agent", 0, 500),
        Cue("007 1/2", 500, 3000),
        Cue("price", 3000, 3500),
    )


def test_segments_outrank_a_text_that_overflowed_its_cell(empty_set, save):
    lines = ["la " * 400 + "end"] * 30
    row = exported(A, *lines, text=" ".join(lines)[:32_767])
    import_export(empty_set, save([row], "xlsx"), "t")
    assert [cue.text for cue in empty_set.run("t").transcript(A).cues] == lines


def test_translations_and_failures_are_unscored(empty_set, save):
    said = {A: "今日はいい天気ですね", B: "we did not go", C: "we did not go"}
    rows = [
        exported(A, "It is a fine day today"),
        exported(B, "we did go", languageCode="?"),
        exported(C, status="no_public_captions"),
    ]
    import_export(empty_set, save(rows), "t")
    for id, text in said.items():
        empty_set.clip(id).set_reference(Transcript(text), "blind")
    empty_set.change_settings(language="en")
    score = score_run(empty_set, empty_set.run("t"))
    reasons = {each.id: each.reason for each in score.unscored}
    assert "translation" in reasons[A] and reasons[C] == "no_public_captions"
    assert score.total.error_rate == 0.25


def test_an_interrupted_import_resumes(empty_set, save, monkeypatch):
    path = save([exported(A, "hello"), exported(None, status="invalid_input")])
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("capgauge.sets.RunWriter.finish", lambda *_, **__: sys.exit())
        import_export(empty_set, path, "t")
    import_export(empty_set, path, "t")
    assert empty_set.run("t").finished and len(empty_set.run("t").evidence()) == 1


@pytest.mark.parametrize(
    ("row", "keep", "message"),
    [
        (exported(A, "hi", status="secret words"), bool, "status is missing or damaged"),
        (exported("../up", "hi"), bool, "videoId is missing or damaged"),
        (exported(A, "hi"), lambda column: "text" not in column, "no text column"),
        (exported(A, "hi"), lambda column: column != "status", "no export of TikTok"),
    ],
)
def test_a_damaged_export_is_refused(empty_set, save, row, keep, message):
    with pytest.raises(InputError, match=message) as refusal:
        import_export(empty_set, save([row], "csv", keep), "t")
    assert "secret" not in str(refusal.value) and not empty_set.run_names()


def test_a_failure_of_an_unknown_kind_is_kept(empty_set, save):
    summary = import_export(
        empty_set, save([exported(A, "hi"), exported(B, status="Timeout")]), "t"
    )
    assert summary.as_dict()["statusCounts"] == {"succeeded": 1, "timeout": 1}


def test_other_tables_are_no_exports(save, tmp_path):
    assert not is_export(save([{"video_id": "talk-1", "status": "done", "text": "hi"}], "csv"))
    assert not is_export(tmp_path)
    assert is_export(save([{"Video ID": A, "Status": "Succeeded", "Text": "hi"}], "csv"))


def test_importing_needs_no_yt_dlp(empty_set, save):
    program = "import sys; sys.modules['yt_dlp'] = None; from capgauge.cli import main; main()"
    arguments = ["import", empty_set.path, save([exported(A, "hello")]), "--name", "t"]
    subprocess.run([sys.executable, "-c", program, *arguments], check=True)
    assert empty_set.run("t").transcript(A).text == "hello"


@pytest.mark.parametrize(("kept", "starts"), [(None, [0, 1000]), (50, [])])
def test_segments_in_one_cell_keep_their_times_unless_cut_short(empty_set, tmp_path, kept, starts):
    row = exported(A, "one line", "and another")
    row["segments"] = json.dumps(row["segments"])[:kept]
    with (path := tmp_path / "dataset.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row, row.values()])
    (imported,) = import_export(empty_set, path, "tiktok").rows
    assert imported.captions.text.split() == ["one", "line", "and", "another"]
    assert [cue.start_ms for cue in imported.captions.cues] == starts


def test_an_empty_export_says_so(empty_set, save):
    path = save([])
    assert is_export(path)
    with pytest.raises(InputError, match="the export has no rows"):
        import_export(empty_set, path, "tiktok")
