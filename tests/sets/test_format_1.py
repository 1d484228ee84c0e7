"""Sets that the first release wrote."""

import json
import re
import shutil
import tarfile

import pytest

from capgauge.sets import CaptionSet


@pytest.fixture
def stored(corpora, tmp_path):
    """The folder that holds the sets `talks` and `study`."""
    with tarfile.open(corpora / "cases" / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path / "stored", filter="data")
    return tmp_path / "stored"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_reading_a_set_opens_all_of_it_and_changes_nothing(cli, stored, tmp_path):
    before = contents(stored)
    talks, study = stored / "talks", stored / "study"

    overview = json.loads(cli("report", talks, "--json").stdout)
    assert (len(overview["clips"]), overview["baseline"]) == (16, "new")
    assert not any(clip["problem"] for clip in overview["clips"])
    assert [each["reason"] for each in overview["history"]] == ["First release", "Fewer errors"]
    assert cli("check", talks, "new").exit_code == 0
    assert cli("check", talks, "old").exit_code == 1
    for arguments in ([talks, "old", "new"], [talks, "live"], [study, "--study"]):
        assert cli("report", *arguments, "--html", tmp_path / "report.html").exit_code == 0

    assert contents(stored) == before


@pytest.mark.parametrize(
    "write",
    [
        lambda talks: talks.log("noted"),
        lambda talks: talks.add_clip("more"),
        lambda talks: talks.clip("bees").update(tags=["insects"]),
        lambda talks: talks.clip("bees").write_file("note.txt", "Loud"),
    ],
)
def test_the_first_write_raises_the_format_and_keeps_the_rest_of_the_settings(stored, write):
    path = stored / "talks" / "set.toml"
    edited = "\ufeff# format = 1 was ours\r\n" + path.read_text().replace("= 1\n", "=1 # x\n", 1)
    path.write_bytes(edited.encode())

    write(CaptionSet(path.parent))

    assert path.read_bytes() == edited.replace("=1 # x", "=2 # x").encode()


def test_its_tolerances_hold_and_its_history_goes_on(cli, stored):
    talks = stored / "talks"
    settings = talks / "set.toml"
    settings.write_text(re.sub(r"(?m)(?<= = )\d+\.\d+$", "inf", settings.read_text()))
    settings.write_text(settings.read_text().replace("flags_count = 3", "flags_count = inf"))
    failures = json.loads(cli("check", talks, "old", "--json").stdout)["failures"]
    assert [each for each in failures if "Loops" not in each] == []

    assert cli("accept", talks, "old", "--reason", "Smaller").exit_code == 0
    assert json.loads(cli("check", talks, "new", "--json").stdout)["baseline"] == "old"


@pytest.mark.parametrize("how", ["imported", "copied"])
def test_its_baseline_cannot_be_swapped(cli, stored, how):
    talks = stored / "talks"
    shutil.rmtree(talks / "runs" / "new")
    if how == "copied":
        shutil.copytree(talks / "runs" / "old", talks / "runs" / "new")
    else:
        cli("import", talks, talks / "runs" / "old" / "original.csv", "--name", "new")

    result = cli("check", talks, "old")

    assert result.exit_code == 2
    assert "the run that was accepted" in result.stderr


def test_a_fork_in_its_history_is_found(cli, stored):
    log = stored / "talks" / "log.jsonl"
    other_branch = json.loads(log.read_text().splitlines()[-1]) | {"run": "live"}
    log.write_text(log.read_text() + json.dumps(other_branch) + "\n")

    assert "forked" in cli("check", log.parent, "new").stderr
