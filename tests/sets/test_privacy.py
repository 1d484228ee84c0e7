import pytest

from capgauge.sets.privacy import bare_value, program_name, shareable, without_folders


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("./caption --key hunter2", "caption"),
        ("  '/opt/my tools/caption' hunter2", "caption"),
        (r"/opt/my\ tools/caption hunter2", "caption"),
        (r'"C:\Program Files\caption.exe" /key:hunter2', "caption.exe"),
        ("env KEY=hunter2 caption", "env"),
    ],
)
def test_a_command_is_shared_as_its_program(command, name):
    assert program_name(command) == name


@pytest.mark.parametrize(
    ("message", "shared"),
    [
        ('File "/home/Ren Okada/app/main.py", line 3', 'File "main.py", line 3'),
        (r"No such file: 'C:\\Users\\ren\\model.bin'", "No such file: 'model.bin'"),
        ("copy /a/b/one.txt to /c/two.txt", "copy one.txt to two.txt"),
        ("and/or 3 / 4 at https://example.com/a/b", "and/or 3 / 4 at https://example.com/a/b"),
    ],
)
def test_a_message_keeps_only_the_names_of_files(message, shared):
    assert without_folders(message) == shared


def test_settings_are_shared_without_paths_or_passwords():
    settings = {"model": "/home/ren/tuned/", "server": "http://ren:pw@localhost:80/v1?key=k"}
    assert shareable(settings) == {"model": "tuned", "server": "http://localhost:80"}
    assert [bare_value(text) for text in ("org/model", "/ka/")] == ["org/model", "/ka/"]


def test_a_set_stores_no_path_of_this_machine(talks):
    folder = talks.root / "sound"
    rows = f"id,audio,notes,text\na,a.wav,{folder}/a.md,We water it.\n"
    talks("add", "--reference", talks.write("references.csv", rows))
    talks("import", talks.write("captions.csv", rows), "--name", "old")
    with talks.open().writing_run("new", "bench") as run:
        run.store("a", status="crashed", reason=f"no {folder}/x", error_output=f"in {folder}/y")

    stored = {path: data for path, data in talks.contents().items() if path.stem != "original"}
    assert not [path for path, data in stored.items() if str(talks.root).encode() in data]
    assert talks.json("report", "new")["unscored"][0]["reason"] == "crashed: no x"
