"""Sets that the first release wrote."""

import json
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
