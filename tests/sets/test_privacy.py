import pytest

from capgauge.sets.privacy import bare_value, program_name, shareable, without_folders, without_keys


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("./caption --key hunter2", "caption"),
        ("  '/opt/my tools/caption' hunter2", "caption"),
        (r"/opt/my\ tools/caption hunter2", "caption"),
        (r'"C:\Program Files\caption.exe" /key:hunter2', "caption.exe"),
        ("env KEY=hunter2 caption", "env"),
        ("KEY=hun/ter2 caption", "KEY=…"),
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
        ("in [/a/b/one.txt], `/c/two.txt` or:/d/e", "in [one.txt], `two.txt` or:e"),
        ("and/or 3 / 4 at https://example.com/a/b", "and/or 3 / 4 at https://example.com/a/b"),
    ],
)
def test_a_message_keeps_only_the_names_of_files(message, shared):
    assert without_folders(message) == shared


def test_settings_are_shared_without_paths_or_passwords():
    settings = {"model": "/tuned/", "server": "https://k3y.example/k3y/v1", "other": "org/model"}
    shared = shareable(settings)
    assert [shared[key] for key in settings] == ["tuned", "another machine", "org/model"]
    assert shareable(shared) == shared != shareable(settings | {"model": "/old/tuned/"})
    assert shareable({"server": "http://127.0.0.1:80"})["server"] == "this machine"
    assert [bare_value(text) for text in ("org/model", "/ka/")] == ["org/model", "/ka/"]


@pytest.mark.parametrize(
    ("command", "message", "shared"),
    [
        ("cap --api-key sk-12345678", "bad --api-key sk-12345678!", "bad --api-key […]!"),
        ("cap --key=sk-1234567890abc", "'sk-123456789…' is cut", "'[…]…' is cut"),
        ("cap -phunter2", "wrong: hunter2", "wrong: […]"),
        ("cap 'p@ss=w:rd'", "wrong: p@ss=w:rd", "wrong: […]"),
        ("cap wss://h/?k=abcdef&x=1", "401 for abcdef", "401 for […]"),
        ("sh -c 'cap --quietly \"Bearer abcdef\"'", "--quietly abcdef", "--quietly […]"),
        (f"captioner '{__file__}'", "captioner test_privacy.py", "captioner test_privacy.py"),
    ],
)
def test_arguments_are_masked_where_a_message_quotes_them(command, message, shared):
    assert without_keys(message, {"command": command}) == shared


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
