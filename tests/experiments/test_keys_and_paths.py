"""What a bench was given stays on its machine: sets are committed, and reports are sent round."""

import json
import sys
import zipfile

import pytest

from capgauge.experiments.bench import bench
from capgauge.experiments.grid import Grid

KEY = "sk-0123456789abcdefghijklmnopqrstuvwxyz0123456789"
CARELESS = """
    hear()
    if clip == "crashes":
        raise SystemExit(f"{__file__} refused {sys.argv[2]}")
    print({"quotes": '{"k": ' + sys.argv[2][:30], "echoes": sys.argv}.get(clip, "hello world"))
"""


def every_output(rig, *runs):
    page, book, table = (rig.root / f"out.{kind}" for kind in ("html", "xlsx", "csv"))
    files = "--html", page, "--xlsx", book, "--csv", table
    forms = files, ["--json"], ["--markdown"], ["--all"]
    texts = [rig("report", *runs, *form).stdout for form in forms]
    with zipfile.ZipFile(book) as archive:
        texts += [archive.read(name).decode() for name in archive.namelist()]
    return "".join([*texts, *(path.read_text(encoding="utf-8") for path in (page, table))])


def stored(rig):
    files = (path for path in (rig.set.path / "runs").rglob("*") if path.is_file())
    return "".join(path.read_text(encoding="utf-8") for path in files)


def leaks(rig, text):
    return [secret for secret in (KEY[:12], str(rig.root), sys.executable) if secret in text]


def test_a_commands_key_and_paths_reach_neither_the_set_nor_any_output(rig):
    for id in ("good", "crashes", "quotes", "echoes"):
        rig.clip(id, seconds=0.5)
    option, line = rig.command(CARELESS)
    commands = option, f"{line} --api-key {KEY}", option, f"{line} --api-key {KEY}2"
    told = rig("bench", "--name", "s", *commands).output
    assert "captioner 1.py refused […]" in told
    assert "s-command=2  " in told  # the program's name would not tell the rows apart
    outputs = every_output(rig, "s-command=1") + every_output(rig, "s-command=1", "s-command=2")
    assert leaks(rig, told + stored(rig) + outputs) == []
    assert len(rig.json("report", "s-command=1")["unscored"]) == 3


def test_a_models_folder_and_a_servers_address_are_not_kept(rig):
    rig.clip("a", seconds=0.5)
    server = "--server", f"http://127.0.0.1:1/{KEY}/v1", "--translate-to", "en"  # never asked
    model = "--model", "experiments.recognisers:checksum"
    rig.bench("r", *model, *server, "--translation-model", rig.root / "chat.gguf")
    text = stored(rig) + every_output(rig, "r")
    assert (leaks(rig, text), "127.0.0.1" in text, "chat.gguf" in text) == ([], False, True)


def begin_in_format_1(rig, line):
    [recipe] = Grid(commands=[line]).recipes("r").values()
    settings, versions = recipe.described(), recipe.versions()
    with rig.set.writing_run("r", "bench", settings=settings, versions=versions) as run:
        run.store("old", status="bad output", audio_sha256=rig.set.clip("old").audio_sha256())
    result = run.folder / "clips" / "old" / "result.json"
    kept = {"reason": f"'{rig.root}/x {KEY[:20]}…' is not JSON", "details": {"language": "en"}}
    result.write_text(json.dumps(json.loads(result.read_text()) | kept))


def begin_today(rig, line):
    def interrupt(message):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bench(rig.set, Grid(commands=[line]).recipes("r"), on_warning=interrupt)


@pytest.mark.parametrize("begin", [begin_in_format_1, begin_today])
def test_a_run_resumes_only_with_the_same_command_and_shows_none_of_it(rig, begin):
    rig.clip("old", seconds=0.5), rig.clip("z", seconds=0.5)
    option, line = rig.command("hear(); print('hello world'); sys.exit(clip == 'old')")
    line += f" --key {KEY}"
    begin(rig, line)
    assert "another command" in rig("bench", "--name", "r", option, line + "2", exit=2).stderr
    assert [item["id"] for item in rig.bench("r", option, line)["items"]] == ["z"]
    rig("accept", "r", "--reason", "first")
    assert leaks(rig, every_output(rig, "r") + rig("check", "r", "--json").output) == []
