import errno
import os

import pytest

from capgauge.files import write_whole


@pytest.fixture
def held_open(monkeypatch, tmp_path):
    """A file that Windows refuses to replace so many times, as while another program has it."""

    def hold(times):
        refusals, replace = iter(range(times)), os.replace

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied", str(source))
            replace(source, target)

        (tmp_path / "table.csv").write_text("old")
        monkeypatch.setattr(os, "replace", refusing)
        monkeypatch.setattr("time.sleep", lambda _: None)
        return tmp_path / "table.csv"

    return hold


def test_a_file_that_is_open_for_a_moment_is_replaced(held_open):
    write_whole(path := held_open(3), "new")
    assert path.read_text() == "new"


def test_a_file_that_stays_open_is_named_and_left_as_it_was(held_open):
    with pytest.raises(PermissionError, match="close it there") as raised:
        write_whole(path := held_open(1000), "new")
    assert raised.value.filename == str(path)
    assert {each.name: each.read_text() for each in path.parent.iterdir()} == {"table.csv": "old"}
