"""Runs of only some clips, the whole-file baseline, and the view of withdrawn text."""

import pytest

from capgauge.audio.decode import load
from capgauge.errors import InputError

SAYS_HELLO = "hear(); print('hello world')"


@pytest.fixture
def varied(rig):
    rig.clip("talk", tags=["talk"])
    rig.clip("song", tags=["music"])
    rig.clip("taipei", "你好", tags=["talk", "music"], language="zh-TW")
    rig.clip("beijing", "你好", language="zh")
    return rig


@pytest.mark.parametrize(
    ("options", "heard"),
    [
        (["--clip", "song", "--clip", "beijing"], {"song", "beijing"}),
        (["--tag", "talk"], {"talk", "taipei"}),
        (["--tag", "talk,music"], {"talk", "song", "taipei"}),
        (["--clip-language", "Chinese"], {"taipei", "beijing"}),
        (["--clip-language", "zh_tw", "--clip-language", "en"], {"talk", "song", "taipei"}),
        (["--tag", "music", "--clip-language", "en"], {"song"}),
    ],
)
def test_filters_choose_the_clips_and_the_report_says_so(varied, options, heard):
    report = varied.bench("part", *varied.command(SAYS_HELLO), *options)
    assert {item["id"] for item in report["items"]} == heard
    assert {each["reason"][:15] for each in report["unscored"]} == {"left out: by --"}
    assert report["partial"] == ["part"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--clip", "tlak"], "Did you mean 'talk'"),
        (["--tag", "talk", "--tag", "musik"], "Did you mean 'music'"),
        (["--clip-language", "ja"], "No clip is in 'ja'"),
        (["--clip", "beijing", "--tag", "talk"], "No clip with audio matches"),
        (["--offline", "--realtime"], "cannot be --realtime"),
        (["--offline", "--setting", "agc=off"], "faster-whisper's defaults"),
        (["--offline", "--command", "cat"], "takes the place"),
    ],
)
def test_options_that_cannot_be_met_leave_no_run(varied, options, cause):
    assert cause in varied("bench", "--name", "r", *options, exit=2).stderr
    assert varied.set.run_names() == []


def test_a_part_never_passes_for_the_whole(varied):
    command = varied.command(SAYS_HELLO)
    assert "partial" not in varied.bench("whole", *command)
    assert "partial" not in varied.bench("all", *command, "--clip-language", "en,zh")
    sweep = varied("bench", "--name", "part", *command, "--tag", "talk", "--gain", "1,2")
    comparison = varied("report", "whole", "part-gain=1", "--markdown")
    for shown in (sweep, comparison):
        assert "part of the set: --tag talk left out 2 clips" in shown.stdout
    varied("accept", "whole", "--reason", "first")
    varied("check", "all")
    for verb, *options in (["check"], ["accept", "--reason", "quicker"]):
        assert "only whole runs" in varied(verb, "part-gain=1", *options, exit=2).stderr


def test_the_offline_run_is_faster_whispers_text_with_the_same_weights(rig, unavailable):
    from faster_whisper import WhisperModel

    from capgauge.live.whisper.cache import model_folder

    try:
        folder = model_folder("tiny")
    except InputError as error:
        unavailable(str(error))
    clip = rig.clip("a", seconds=4)
    rig.clip("b", language="tlh")
    report = rig.bench("whole", "--offline", "--model", "tiny", "--setting", "threads=1")
    model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=1)
    expected = [each.text.strip() for each in model.transcribe(load(clip.audio), "en")[0]]
    assert [event.text for event in rig.events("whole")["a"]] == expected != []
    assert (report["latency"]["mean_lag"], report["latency"]["reading_speed"]) == (None, None)
    assert report["latency"]["cpu_per_audio_second"] > 0
    assert report["unscored"][0]["reason"].startswith("refused: This model does not know")


def test_withdrawn_text_is_counted_listed_and_set_beside_every_final(rig):
    rig.clip("a")
    fickle = """
        import json
        hear()
        said = ("provisional", "well now then hello"), ("final", "Hello"), ("final", "World.")
        for kind, text in said:
            print(json.dumps({"kind": kind, "text": text}))
    """
    latency = rig.bench("r", *rig.command(fickle))["latency"]
    assert latency["withdrawn"] == 3 / 5
    assert [each["final"] for each in latency["clips"]["a"]["revisions"]] == ["Hello", "World."]
    page, heading = rig.root / "r.html", "Finals beside their last provisional text"
    brief = rig("report", "r", "--html", page).stdout
    assert "well now then hello  Hello  well now then" in brief
    assert f"{heading}\n" not in brief
    assert f"{heading}\n" in rig("report", "r", "--all").stdout
    assert heading in page.read_text(encoding="utf-8")
