import csv
import errno
import io
import json
import re
import tempfile
import zipfile

import pytest
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

import capgauge
from capgauge.cli.outputs import Outputs, show
from capgauge.reports import spreadsheets
from capgauge.reports.markdown import escaped
from capgauge.reports.reading import difference_texts, plain_reading
from capgauge.reports.report import Report
from capgauge.reports.sections import Dot, Plot, Point, Rate, Scatter, Section, Table

CONTROL_CODES = {"\x1b", "\x07", "\u202e"}


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def test_a_comparison_on_a_terminal(cli, talks):
    output = cli("compare", *talks, "--by", "tag").stdout
    assert output.startswith("“new” is better than “old”")
    for part in (
        "12 of 12",
        "By tag",
        "Where each system wins most",
        "fifty → fifteen",
        "Signature",
    ):
        assert part in output


def test_json_has_the_names_and_figures_of_python(cli, talks):
    document = json.loads(cli("compare", *talks, "--json", "--by", "speaker").stdout)
    reference, old, new = map(capgauge.read, talks)
    result = capgauge.compare(reference, {"old": old, "new": new})
    [pair] = document["pairs"]
    for name in ("a", "b", "difference", "p_value", "verdict"):
        assert pair[name] == getattr(result.pairs[0], name)
    assert document["systems"]["old"]["total"] == result.systems["old"].total.as_dict()
    assert document["systems"]["old"]["interval"] == list(result.systems["old"].interval)
    assert document["systems"]["old"]["analysis"]["worst_sentences"][0]["id"] == "platform"
    assert document["by"]["speaker"]["Lena"]["compared"] == 2


def test_brief_json_has_no_alignments(cli, talks):
    document = json.loads(cli("score", *talks[:2], "--json", "--brief").stdout)
    assert document["items"][0]["alignment"] is None


@pytest.mark.parametrize("options", [[], ["--json"], ["--markdown"]])
def test_control_codes_never_reach_standard_output(cli, hostile, options):
    output = cli("compare", *hostile, *options).stdout
    assert "[2J" in output
    assert not CONTROL_CODES & set(output)


def test_markdown_renders_users_text_as_text(cli, hostile):
    parser = MarkdownIt().enable("table")
    html = parser.render(cli("compare", *hostile, "--markdown").stdout)
    assert "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;" in html
    assert "| [link](https://example.com) **bold**" in html
    assert not re.search(r"<(img|a|script|r)\b|@octocat|#1", html)


@pytest.mark.parametrize("text", ["1. one", "- dash", "_a_ b_c", "`x` ~~y~~ \\", "<!-- -->", "+"])
def test_escaped_markdown_reads_back_the_same(text):
    _, inline, _ = MarkdownIt().enable("strikethrough").parse(escaped(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_no_cell_is_a_formula(cli, hostile, tmp_path):
    table, book = tmp_path / "out.csv", tmp_path / "out.xlsx"
    cli("compare", *hostile, "--csv", table, "--xlsx", book)
    cells = [cell for row in csv_rows(table) for cell in row.values()]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell) or CONTROL_CODES & set(cell)]
    ids = [row[0] for row in sheets(book)["Items"]]
    assert {"=1+1", "<r><t>raw</t></r>"} <= set(ids)
    with zipfile.ZipFile(book) as archive:
        assert not any(re.search(b"<f>|<hyperlink", archive.read(n)) for n in archive.namelist())


def test_ids_stay_text_and_unscored_items_have_no_figures(cli, tmp_path):
    (tmp_path / "r.csv").write_text("id,text\n7047596209028074758,a b\n007,c d\n1e5,e f\n")
    (tmp_path / "h.csv").write_text("id,text\n7047596209028074758,a\n007,c d\n")
    table, book = tmp_path / "out.csv", tmp_path / "out.xlsx"
    cli("score", tmp_path / "r.csv", tmp_path / "h.csv", "--csv", table, "--xlsx", book)
    assert [(row["id"], row["error_rate"], row["unscored"]) for row in csv_rows(table)] == [
        ("7047596209028074758", "0.5", ""),
        ("007", "0.0", ""),
        ("1e5", "", "no hypothesis"),
    ]
    assert [row[0] for row in sheets(book)["Items"][1:]] == ["7047596209028074758", "007", "1e5"]


def test_token_rows_add_up_to_the_total(cli, talks, tmp_path):
    result = cli("score", *talks[:2], "--json", "--csv", tmp_path / "out.csv", "--tokens")
    total, rows = json.loads(result.stdout)["total"], csv_rows(tmp_path / "out.csv")
    for name in ("n", "substitutions", "deletions", "insertions"):
        assert sum(int(row[name]) for row in rows) == total[name]
    assert ("substitution", "Neither", "Either") in [
        (row["kind"], row["reference"], row["hypothesis"]) for row in rows
    ]


def test_what_passes_excels_limits_is_carried_over_or_marked(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_SHEET_ROWS", 3)
    texts = ["x" * 40_000, "b", "c", "d", "e"]
    (tmp_path / "out.xlsx").write_bytes(spreadsheets.workbook(Report(capgauge.score(texts, texts))))
    book = sheets(tmp_path / "out.xlsx")
    rows = [row for name in ("Items", "Items 2", "Items 3") for row in book[name][1:]]
    assert [row[0] for row in rows] == list("12345")
    assert "cut to fit a cell" in rows[0][book["Items"][0].index("reference")]


def test_a_callers_section_reaches_every_output(tmp_path, capsys):
    blocks = [
        "Slow <today>",
        Table(["Clip", "Lag"], [["a", 1.25]]),
        Plot([Dot("tagged", 0.1, (0.05, 0.2))], "History"),
        Scatter("Lag", "Rate", [Point("run", 1, Rate(0.1)), Point("again", 2, Rate(0))], True),
    ]
    result, sections = capgauge.score("a b", "a"), [Section("Latency", blocks, {"lag": 1.25})]
    page, book = tmp_path / "out.html", tmp_path / "out.xlsx"
    for outputs in (Outputs(html=page, xlsx=book), Outputs(markdown=True), Outputs(json=True)):
        show(result, outputs, sections=sections)
        assert "1.25" in capsys.readouterr().out
    assert sheets(book)["Latency"] == [["Clip", "Lag"], ["a", 1.25]]
    assert all(
        part in page.read_text("utf-8") for part in ("Slow &lt;today&gt;", "tagged", "again")
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--csv", "new.csv"], "is one of the inputs"),
        (["--html", "sub/../reference.csv"], "is one of the inputs"),
        (["--terms", "terms.txt", "--csv", "terms.txt"], "is one of the inputs"),
        (["--html", "nowhere/out.html"], "there is no folder"),
        (["--html", "out", "--csv", "out"], "a file of their own"),
        (["--csv", "-"], "need a file's name"),
        (["--json", "--markdown"], "Choose one"),
        (["--tokens"], "needs --csv"),
        (["--by", "accent", "--csv", "out"], "No item has a column named 'accent'"),
        (["--cluster-by", "accent", "--csv", "out"], "No item has a column named 'accent'"),
    ],
)
def test_bad_options_change_nothing(cli, talks, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    files = {path.name: path.read_bytes() for path in talks} | {"terms.txt": b"Marisol"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    result = cli("compare", *(path.name for path in talks), *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == files


def test_a_file_inside_an_input_folder_is_not_overwritten(cli, tmp_path):
    for side in ("ref", "hyp"):
        (tmp_path / side).mkdir()
        (tmp_path / side / "a.txt").write_text("one two")
        (tmp_path / side / f"{side}-only.txt").write_text("one two")
    for name in ("ref/a.txt", "ref/ref-only.txt", "hyp/hyp-only.txt"):
        result = cli("score", tmp_path / "ref", tmp_path / "hyp", "--csv", tmp_path / name)
        assert (result.exit_code, (tmp_path / name).read_text()) == (2, "one two")


@pytest.mark.parametrize(
    "rows",
    [
        "1,en,,thanks,\n2,en,,,",
        "1,en,a b,a b,a b\n2,en,c,c,c",
        "1,en,a b,a,b\n2,ja,みずをたす,みず,みずをだす\n3,zh,,你好,",
    ],
    ids=["only silence", "no errors", "three languages"],
)
@pytest.mark.parametrize("options", [[], ["--json"], ["--markdown", "--top", "0"], ["--all"]])
def test_unusual_results_can_be_shown_in_every_way(cli, tmp_path, rows, options):
    (tmp_path / "t.csv").write_text(f"id,language,reference,x,y\n{rows}\n", encoding="utf-8")
    files = [part for kind in ("html", "csv", "xlsx") for part in (f"--{kind}", tmp_path / kind)]
    columns = ["--hypothesis-column", "x", "--hypothesis-column", "y"]
    for verb, systems in (("compare", columns), ("score", columns[:2])):
        result = cli(verb, tmp_path / "t.csv", *systems, *files, *options, "--by", "language")
        assert result.exit_code == 0
        assert "nan" not in result.stdout.lower()


def test_a_result_is_never_called_usable_without_its_flags():
    said = "we do not want to go there " + "and it is a long way " * 5
    _, usable = plain_reading(capgauge.score(said, said.replace("not ", "")), "It")
    assert "above that range" in usable
    assert "1 negation" in usable


def test_results_display_in_a_notebook_as_text():
    score = capgauge.score({"<b>id": "we do not go"}, {"<b>id": "we do go"})
    assert all(part in score._repr_html_() for part in ("75.0%", "negation", "&lt;b&gt;id"))
    comparison = capgauge.compare(["a b"], {"<i>": ["a"], "y": ["a b"]})
    assert all(part in comparison._repr_html_() for part in ("too few items", "&lt;i&gt;"))


def test_illustrate_labels_its_examples_and_works_them_out(cli):
    output = cli("illustrate", "--accuracy", "90%,0.5").stdout
    assert "90.0% accuracy (made up)" in output
    assert re.search(r"\(N − D − S − I\) / N = \(20 − \d − \d − \d\) / 20 = 50.0%", output)
    assert "85–90% literal accuracy" in output


def test_illustrate_says_when_it_can_only_come_near(cli):
    arguments = "illustrate", "one two three \x1b[2Jfour", "--accuracy", "95"
    output = cli(*arguments).stdout
    assert "as near 95.0% as it can come" in output
    assert "\x1b" not in output
    [example] = json.loads(cli(*arguments, "--json").stdout)["examples"]
    assert (example["wanted"], example["counts"]["errors"]) == (0.95, 1)


@pytest.mark.parametrize("accuracy", [["high"], ["150"], ["nan"], ["80", "90"]])
def test_illustrate_refuses_what_is_no_accuracy(cli, accuracy):
    assert cli("illustrate", "--accuracy", *accuracy).exit_code == 2


def test_a_narrow_interval_gets_more_digits():
    reference = ["a b c d e f g h i j"] * 20_000
    worse = ["a b c d e f g h i"] * 100 + reference[100:]
    [pair] = capgauge.compare(reference, {"x": reference, "y": worse}, profile="raw").pairs
    assert difference_texts(pair) == ("-0.050", "-0.060 to -0.040")


def test_a_caption_that_stands_for_several_accuracies_is_shown_once(cli):
    assert cli("illustrate", "water it").stdout.count("accuracy (made up)") == 1


def test_a_full_disk_under_a_workbook_is_an_os_error_and_leaves_nothing(monkeypatch, tmp_path):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(zipfile.ZipFile, "write", fill)
    with pytest.raises(OSError, match="No space left"):
        spreadsheets.sheets_workbook([("Items", [("id",), ("a",)])])
    assert not list(tmp_path.iterdir())


def test_a_column_is_wide_enough_for_a_long_id():
    book = spreadsheets.sheets_workbook([("Items", [("id",), ("7" * 19,)])])
    sheet = zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml").decode()
    assert int(re.search(r'<col [^>]*width="(\d+)', sheet)[1]) > 19


def test_the_plain_reading_names_only_the_flags_that_were_raised():
    reading = plain_reading(capgauge.score("明日は行けない", "明日は行けた"), "It")
    assert list(reading)[-1].endswith("changed: 1 negation.")
