from dataclasses import asdict, fields
from pathlib import Path

import pytest
import tomli_w

from capgauge.errors import InputError
from capgauge.live import Settings


def test_strings_override_the_file_which_overrides_the_defaults(tmp_path):
    path = tmp_path / "live.toml"
    path.write_text("window = 30\r\nvad_threshold = 0.5\r\n", encoding="utf-8-sig")
    settings = Settings.load(path, ["VAD-threshold = 0.3", "agc=Off", "chinese_script=Traditional"])
    assert settings == Settings(
        window=30.0, vad_threshold=0.3, agc=False, chinese_script="traditional"
    )


def test_saved_settings_load_again(tmp_path):
    settings = Settings(agc=False, cut_after=10, beam_size=2)
    (tmp_path / "live.toml").write_text(tomli_w.dumps(asdict(settings)))
    assert Settings.load(tmp_path / "live.toml") == settings


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("agc", "KEY=VALUE"),
        ("vad_treshold=0.3", "Did you mean vad_threshold"),
        ("x=1", "The settings are agc, "),
        ("agc=maybe", "true or false"),
        ("vad_threshold=40", "from 0.01 to 0.99"),
        ("window=nan", "from 0 to 30"),
        ("window=", "from 0 to 30"),
        ("beam_size=1.5", "whole number"),
        ("device=tpu", "one of auto, cpu, cuda"),
        ("cut_after=20", "max_segment"),
    ],
)
def test_a_bad_setting_says_what_is_wanted(override, message):
    with pytest.raises(InputError, match=message):
        Settings.load(None, [override])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"agc: true", "not valid TOML"),
        ("agc = true".encode("utf-16"), "UTF-8"),
        (b"window = true", "window must be a number"),
        (b"[live]\nagc = true", "no setting 'live'"),
    ],
)
def test_a_bad_file_says_what_is_wrong(tmp_path, content, message):
    if content:
        (tmp_path / "live.toml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Settings.load(tmp_path / "live.toml")


def test_the_manual_gives_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs/live-pipeline.md").read_text(encoding="utf-8")
    rows = [line.replace("`", "").split("|")[1:3] for line in manual.splitlines() if "| `" in line]
    names = {setting.name for setting in fields(Settings)}
    stated = {name.strip(): default for name, default in rows if name.strip() in names}
    assert set(stated) == names
    assert Settings().changed(stated) == Settings()
