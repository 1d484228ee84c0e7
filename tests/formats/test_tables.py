import json

import pytest

from capgauge.errors import InputError
from capgauge.formats import read
from capgauge.formats.ids import restore_id
from capgauge.formats.rows import read_rows

EXPECTED = {"007": "None", "8": "yes, NA", "9": ""}
URL = "https://www.tiktok.com/@x/video/7047612345678901234"


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n007,None\n8,"yes, NA"\n9,',
        "\ufeffID;Transcript\r\n007;None\r\n8;yes, NA\r\n9;\r\n",
        "sep=|\nid|text\n007|None\n8|yes, NA\n9|",
        "Text\tUtterance ID\nNone\t007\nyes, NA\t8\n\t9",
        'Results, by id\nFile,results.csv\n\nid,text\n\n007,None\n,\n8,"yes, NA"\n9,\n\n',
        "Transcript;;\n;;\nid;text;\n007;None;\n8;yes, NA;\nid;text;\n9;;",
        '"id", "text"\n"007", "None"\n"8", "yes, NA"\n"9", ""',
        '```\nid,text\n007,None\n8,"yes, NA"\n9,\n```',
        "007\tNone\n8\tyes, NA\n9\t",
    ],
)
def test_a_table_as_people_save_it(parse, content):
    found = parse("a.csv", content)
    assert {id: transcript.text for id, transcript in found.items()} == EXPECTED
    assert not found["8"].source.warnings
    assert not found["8"].source.is_document


def test_a_workbook(parse, xlsx):
    rows = [["Results"], [], ["ID", "Text"], ["007", "None"], [], [8, "yes, NA"], [9]]
    found = parse("a.xlsx", xlsx([["Read me first"]], rows))
    assert {id: transcript.text for id, transcript in found.items()} == EXPECTED


def test_a_second_sheet_of_texts_is_reported(document, xlsx):
    rows = [["id", "text"], ["a", 1.5]]
    transcript = document("a.xlsx", xlsx(rows, rows))
    assert transcript.text == "1.5"
    assert "not 'Sheet2'" in transcript.source.warnings[0]


def test_a_workbook_cannot_expand_without_bound(parse, xlsx):
    with pytest.raises(InputError, match="span over"):
        parse("a.xlsx", xlsx({0: ["text"], 1_000_000: [None] * 16_000 + ["far"]}))
    with pytest.raises(InputError, match="gigabyte"):
        parse("a.xlsx", xlsx([["a" * 32_000] * 100] * 400))


def test_quotation_marks_in_tsv_are_speech(texts):
    content = 'id\ttext\na\t"well\nb\tyes" he said\nc\t"say ""no"""\nd\t"Go," I said, "go"'
    expected = {"a": '"well', "b": 'yes" he said', "c": 'say "no"', "d": '"Go," I said, "go"'}
    assert texts("a.tsv", content) == expected


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t")])
def test_a_cell_can_be_long_and_hold_lines(texts, name, separator):
    text = "one\n\n" + "two " * 50_000 + "three"
    content = f'id{separator}text\na{separator}"{text}"\nb{separator}x'
    assert texts(name, content) == {"a": text, "b": "x"}


@pytest.mark.parametrize(
    ("row", "text"),
    [("a,yes, no", "yes, no"), ('a,"yes', '"yes'), ("a", ""), ('a,"no" I', '"no" I')],
)
def test_a_damaged_row_is_recovered_and_reported(parse, row, text):
    found = parse("a.csv", f"id,text\n\n{row}\nb,fine\n")
    assert (found["a"].text, found["b"].text) == (text, "fine")
    assert found["a"].source.warnings[0].startswith("a.csv, line 3: ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,id\nyes, no,a", "line 2: the row has 3 cells under 2 headers"),
        ("id,text\na,x\n\na,y", 'line 4: the id "a" is a duplicate of line 2'),
        ("n,said\n1,x", "The columns are: 'n', 'said'. Pick with --text-column"),
        ("id,ref,hyp\n1,x,y", "several columns hold text"),
        ("id,text\n7.0476E+18,x", "line 2: a spreadsheet has rounded the id"),
    ],
)
def test_refusals(parse, content, message):
    with pytest.raises(InputError, match=message):
        parse("a.csv", content)


def test_columns_can_be_named(texts):
    assert texts("a.csv", "T\nn;said\nx;y", id_column="N", text_column="Said") == {"x": "y"}


def test_one_column(texts):
    content = 'text\nyes, no\n""\n\ntext\nid\n'
    assert texts("a.csv", content) == {"1": "yes, no", "2": "", "3": "text", "4": "id"}


def test_other_columns_stay(write):
    path = write("a.csv", "id,Speaker,lang,file,text\na,Ann,ja-JP,wav/x.wav,雨\nb,Bo,,,x")
    first, second = read(path).values()
    assert (first.language, second.language) == ("ja", None)
    assert first.columns["Speaker"] == "Ann"
    assert first.columns["audio"] == str(path.parent / "wav/x.wav")


def test_timed_rows_are_one_document(document):
    assert document("a.tsv", "start\tend\ttext\n0\t1500\tyes").cues[0][:3] == ("yes", 0, 1500)
    assert document("a.csv", "Start;End;Text\n0:01;2,5;yes").cues[0][:3] == ("yes", 1000, 2500)
    content = (
        '[{"text": "yes", "start": 1, "duration": 2}, {"text": "no", "start": 3, "duration": 1}]'
    )
    assert document("a.json", content).cues[1][:3] == ("no", 3000, 4000)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("7.0476E+18", "7047612345678901234"),
        ("7,04761e+18", "7047612345678901234"),
        ("7047612345678900000", "7047612345678901234"),
        ("7.1E+17", None),
        ("7047612345678999990", "7047612345678999990"),
        ("12", "12"),
    ],
)
def test_rounded_ids(cell, expected):
    assert restore_id(cell, ["x", URL]) == expected


def test_a_long_number_in_a_workbook_is_restored(texts, xlsx):
    content = xlsx([["videoId", "url", "text"], [7047612345678901234, URL, "yes"]])
    assert texts("a.xlsx", content) == {"7047612345678901234": "yes"}


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    ("records", "ids"),
    [
        ([{"audio_filepath": "/x/a.wav"}, {"audio_filepath": "/x/b.wav"}], ["a", "b"]),
        ([{"audio_filepath": "x/a.wav"}, {"audio_filepath": "y/a.wav"}], ["x/a.wav", "y/a.wav"]),
        ([{"audio_filepath": "a.wav", "offset": at} for at in (0.0, 1.5)], ["a@0", "a@1.5"]),
        ([{"audio": {"path": "a.mp3", "array": [0]}}, {"audio": {"path": "b.mp3"}}], ["a", "b"]),
        ([{"id": 7047612345678901234}, {"id": 1.10}], ["7047612345678901234", "1.1"]),
        ([{}, {}], ["1", "2"]),
    ],
)
def test_manifests(texts, records, ids):
    records = [record | {"text": "yes"} for record in records]
    for name, content in (("a.jsonl", jsonl(*records)), ("a.json", json.dumps(records))):
        assert texts(name, content) == dict.fromkeys(ids, "yes")


def test_a_damaged_manifest_names_the_line(parse):
    good = jsonl({"id": "a", "text": "x"})
    with pytest.raises(InputError, match="line 2: this is not valid JSON"):
        parse("a.jsonl", good + '{"id": "b", "text": "cut\n' + good)
    assert "line 2" in parse("a.jsonl", good + '{"id": "b"}')["b"].source.warnings[0]
    for depth in (200, 100_000):
        with pytest.raises(InputError, match="nested over 100"):
            parse("a.jsonl", '{"a":' * depth + "1" + "}" * depth)


def test_half_a_surrogate_pair_is_replaced(texts):
    content = r'{"id": "a", "text": "\ud83d\ude00 \ud83d \\ud83d"}'
    assert texts("a.jsonl", content) == {"a": "😀 \ufffd \\ud83d"}


def test_texts_by_id(texts):
    assert texts("a.json", '{"u1": "yes", "u2": ""}') == {"u1": "yes", "u2": ""}
    with pytest.raises(InputError, match="duplicate"):
        texts("a.json", '{"u1": "yes", "u1": "no"}')


def test_raw_rows(write):
    table = read_rows(write("a.csv", "Glossary\n\nTerm;Also\nNASA;nasa\n"), known=["term"])
    assert (table.header, table.rows, list(table.lines)) == (
        ["Term", "Also"],
        [["NASA", "nasa"]],
        [4],
    )
    table = read_rows(write("a.json", '[{"segments": [{"text": "a"}], "ok": true, "n": null}]'))
    assert (table.header, table.rows) == (["segments/0/text", "ok", "n"], [["a", "true", ""]])
