"""Inputs that once gave a wrong figure, run as a user would."""

import json
import shutil

import pytest

REFUSED = None


@pytest.mark.parametrize(
    ("folder", "arguments", "expected"),
    [
        ("col-reference-as-hypothesis", "ref.csv hyp.csv", REFUSED),
        ("col-correct", "t.csv", (1, 7)),
        ("col-asr-names-system", "t.csv", REFUSED),
        ("id-name-column", "ref.csv hyp.csv", (0, 7)),
        ("id-against-row-numbers", "ref.csv hyp.csv", REFUSED),
        ("sniff-lines-as-kaldi", "ref.txt hyp.txt --lines", (1, 12)),
        ("refused-prose", "ref.txt hyp.txt", (0, 9)),
        ("refused-headerless-tsv", "a.tsv a.tsv", REFUSED),
        ("annot-sentence-in-parens", "ref.txt hyp.txt", (6, 11)),
        ("annot-hyp-hides", "ref.txt hyp.txt", (6, 2)),
        ("label-steps", "ref.txt hyp.txt", (0, 13)),
        ("label-same-text", "ref.srt hyp.txt", (0, 25)),
        ("label-after-timestamp", "ref.txt hyp.txt", (0, 7)),
        ("label-otter", "ref.txt hyp.txt", (0, 6)),
        ("times-under-title", "ref.txt hyp.txt", (0, 6)),
        ("rolling-hides-loop", "ref.txt hyp.vtt", (38, 6)),
        ("rolling-drill", "ref.srt hyp.txt --keep-repeats", (0, 19)),
        ("lang-english-as-japanese", "ref.txt hyp.txt", (1, 8)),
        ("lang-kanji-only", "ref.txt hyp.txt", (0, 29)),
        ("glossary-one-line", "ref.txt hyp.txt --terms terms.txt", (1, 5)),
        ("memory-far-cell", "far.xlsx", REFUSED),
    ],
)
def test_errors_and_n(cli, corpora, monkeypatch, folder, arguments, expected):
    monkeypatch.chdir(corpora / "cases/faults" / folder)
    result = cli("score", *arguments.split(), "--json")
    total = None if result.exit_code == 2 else json.loads(result.stdout)["total"]
    assert (total and (total["errors"], total["n"])) == expected


@pytest.mark.parametrize(
    ("folder", "reference", "exit_code"),
    [
        ("col-gate-passes", "old.csv", 2),
        ("gate-bracketed-invention", "ref.csv", 1),
        ("gate-mg-to-g", "ref.csv", 1),
    ],
)
def test_a_worse_run_does_not_pass(
    cli, corpora, tmp_path, monkeypatch, folder, reference, exit_code
):
    monkeypatch.chdir(shutil.copytree(corpora / "cases/faults" / folder, tmp_path / "case"))
    cli("init", "set")
    cli("add", "set", "--reference", reference)
    for run in ("old", "new"):
        cli("import", "set", f"{run}.csv", "--name", run)
    cli("accept", "set", "old", "--reason", "first")
    result = cli("check", "set", "new")
    assert result.exit_code == exit_code
    assert ("Hypothesis new: new.csv, CSV, column “text”" in result.stdout) == (exit_code == 1)


def test_every_output_says_how_each_side_was_read(cli, tmp_path, monkeypatch):
    from python_calamine import CalamineWorkbook

    monkeypatch.chdir(tmp_path)
    rows = "clip,truth,hyp\na,OLA: We do not sail today. [gulls cry],we do sail today\n"
    (tmp_path / "t.csv").write_bytes(rows.encode("utf-16"))
    line = (
        "Reference: t.csv, CSV, column “truth”, ids from “clip”, UTF-16, English; "
        "set aside 2 words as annotations, 1 word as labels."
    )
    printed = cli("score", "t.csv", "--all", "--html", "r.html", "--xlsx", "r.xlsx").stdout
    book = CalamineWorkbook.from_path("r.xlsx")
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    cells = str([sheet.to_python() for sheet in sheets])
    page = (tmp_path / "r.html").read_text("utf-8")
    markdown = cli("score", "t.csv", "--markdown").stdout.replace("\\", "")
    for output in (" ".join(printed.split()), page, cells, markdown):
        assert line in output
        assert output.count("[gulls cry]")
    document = json.loads(cli("score", "t.csv", "--json").stdout)
    assert document["set_aside"]["reference"] == {"label": 1, "annotation": 2}
    assert document["sources"]["hypothesis"][0]["column"] == "hyp"
