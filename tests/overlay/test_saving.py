import pytest

from capgauge.errors import InputError
from capgauge.formats import read
from capgauge.formats.writing import to_srt, to_webvtt
from capgauge.live.event_log import final_cues, read_events
from capgauge.overlay.saving import saving
from capgauge.transcript import CaptionEvent, Cue

EVENTS = [
    CaptionEvent("final", 0, "1 <b> --> 2\n\n晴れ", 0, 2),
    CaptionEvent("translation", 0, None, 0, 2),
    CaptionEvent("provisional", 1, "uh", 2, 3),
    CaptionEvent("final", 1, "", 2, 3),
    CaptionEvent("final", 2, "はい", 3600, 3601.5),
    CaptionEvent("translation", 2, "Yes", 3600, 3601.5),
]


@pytest.mark.parametrize(("ending", "written"), [(".srt", to_srt), (".VTT", to_webvtt)])
def test_files_are_complete_before_they_are_closed(tmp_path, ending, written):
    with saving(tmp_path / f"talk{ending}", tmp_path / "log", "en") as listeners:
        for event in EVENTS:
            for listener in listeners:
                listener(event)
        assert (tmp_path / f"talk{ending}").read_text("utf-8") == written(final_cues(EVENTS))
        assert (tmp_path / f"talk.en{ending}").read_text() == written(
            [Cue("Yes", 3_600_000, 3_601_500)]
        )
        assert read_events(tmp_path / "log") == EVENTS


@pytest.mark.parametrize("taken", ["talk.vtt", "talk.en.vtt", "log"])
def test_an_earlier_file_is_left_alone_and_no_other_left_behind(tmp_path, taken):
    (tmp_path / taken).write_text("mine")
    refused = pytest.raises(InputError, match=f"{taken} already exists")
    with refused, saving(tmp_path / "talk.vtt", tmp_path / "log", "en"):
        pass
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {taken: "mine"}


def test_a_file_that_got_no_captions_may_be_used_again(tmp_path):
    for _ in range(2):
        with saving(tmp_path / "talk.vtt"):
            pass
    assert (tmp_path / "talk.vtt").read_text() == "WEBVTT\n\n"


def test_a_full_disk_leaves_whole_cues(tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "talk.srt"
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match=r"talk\.srt"), saving(path) as [save]:
        save(EVENTS[4])
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 10, limits[1]))
        try:
            save(EVENTS[4])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_text("utf-8") == to_srt(final_cues(EVENTS[4:]))


def test_the_translated_track_has_lines_spoken_in_its_language_in_their_place(tmp_path):
    def event(kind, segment, text, language):
        return CaptionEvent(kind, segment, text, segment, segment + 1, language=language)

    with saving(tmp_path / "talk.srt", translated_into="en") as listeners:
        for each in [
            event("final", 0, "Ready?", "en"),
            event("final", 1, "はい。", "ja"),
            event("final", 2, "", "ja"),
            event("final", 3, "唔該。", "yue"),
            event("final", 4, "Good.", "en"),
            event("translation", 1, "Yes.", "en"),
            event("translation", 3, None, "en"),
        ]:
            for listener in listeners:
                listener(each)
    [english] = read(tmp_path / "talk.en.srt").values()
    assert [cue.text for cue in english.cues] == ["Ready?", "Yes.", "Good."]
