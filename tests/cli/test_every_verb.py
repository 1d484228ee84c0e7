"""What holds for every verb: no file is lost, and no option is dropped."""

import csv
import shutil
from pathlib import Path
from zipfile import ZipFile

import click
import pytest

from capgauge.cli import VERBS, main
from capgauge.reports.own_files import is_own_output, sealed

TALKS = Path(__file__).parents[2] / "examples" / "talks"
SCORE = ("score", TALKS / "reference.csv", TALKS / "old.csv")


@pytest.mark.parametrize("option", ["--csv", "--xlsx", "--html"])
def test_a_forgotten_file_name_does_not_cost_the_references(cli, tmp_path, option):
    reference = Path(shutil.copy(TALKS / "reference.csv", tmp_path))
    systems = [
        TALKS / "old.csv",
        TALKS / "new.csv",
        shutil.copy(TALKS / "new.csv", tmp_path / "c.csv"),
    ]

    result = cli("compare", option, reference, *systems)

    assert (result.exit_code, result.stdout) == (2, "")
    assert "not replaced" in result.stderr
    assert reference.read_bytes() == (TALKS / "reference.csv").read_bytes()


@pytest.mark.parametrize("options", [["--csv"], ["--tokens", "--csv"], ["--xlsx"], ["--html"]])
def test_an_empty_file_and_an_earlier_output_are_replaced(cli, tmp_path, options):
    path = tmp_path / "out"
    path.touch()
    assert cli(*SCORE, *options, path).exit_code == 0
    first = path.read_bytes()
    assert cli(*SCORE[:2], TALKS / "new.csv", *options, path).exit_code == 0
    assert b"" != first != path.read_bytes()


def test_an_output_that_a_person_has_worked_in_is_theirs(cli, tmp_path):
    table, book, page = (tmp_path / name for name in ("a.csv", "a.xlsx", "a.html"))
    cli(*SCORE, "--csv", table, "--xlsx", book)
    rows = list(csv.reader(table.read_text("utf-8-sig").splitlines()))
    with table.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([*row, "my note"] for row in rows)
    with ZipFile(book) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(book, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(b"bees", b"my note"))
    page.write_text("<!doctype html>\n<title>Notes on capgauge</title>")

    for path in (table, book, page):
        before = path.read_bytes()
        assert cli(*SCORE, f"--{path.suffix[1:]}", path).exit_code == 2
        assert path.read_bytes() == before


def test_sealed_text_is_ours_until_it_is_edited(tmp_path):
    path, text = tmp_path / "methods.txt", sealed("We checked 20 videos.\n")
    for content in (text, text.replace(b"20", b"21"), text + b"More.", b"Intro. " + text):
        path.write_bytes(content)
        assert is_own_output(path) == (content == text)


@pytest.mark.parametrize("verb", VERBS)
def test_an_option_that_takes_one_value_is_not_given_two(cli, verb):
    options = main.get_command(click.Context(main), verb).params
    for option in options:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            name = option.opts[0]
            result = cli(verb, name, "1", f"{name}=2")
            assert result.exit_code == 2
            assert f"{name} is given 2 times" in result.stderr
    assert cli(verb, "--help", "--help").exit_code == 0
