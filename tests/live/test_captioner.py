import os
import subprocess
import sys
import threading
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from capgauge.audio.chunks import SAMPLE_RATE, rechunk
from capgauge.live import Captioner


def texts(events, kind="final"):
    return [event.text for event in events if event.kind == kind]


def words(numbers):
    return " ".join(f"w{number}" for number in numbers)


def test_provisional_text_grows_and_the_final_replaces_it(caption, say):
    *provisional, final = caption(say(1, range(6), 1), language="en")
    assert (final.kind, final.text, final.language) == ("final", words(range(6)), "en")
    assert (final.start, final.end) == pytest.approx((1, 3.4), abs=0.04)
    assert len(provisional) >= 3
    assert provisional[0].time <= 1.7
    assert all(e.kind == "provisional" and final.text.startswith(e.text) for e in provisional)


def test_an_interval_of_zero_gives_finals_only(caption, say):
    events = caption(say(range(6), 1), settings={"provisional_interval": 0})
    assert [event.kind for event in events] == ["final"]


def test_a_short_pause_ends_only_a_long_segment(caption, say):
    audio = say(range(5), 0.2, range(5, 11), 0.2, range(11, 13), 1, range(13, 15))
    events = caption(audio)
    assert texts(events) == [words(range(11)), words(range(11, 13)), words(range(13, 15))]
    assert [event.segment for event in events if event.kind == "final"] == [0, 1, 2]
    assert len(texts(caption(audio, settings={"cut_after": 10}))) == 2


@pytest.mark.parametrize("longest", [2, 3.3, 5, 12])
def test_speech_with_no_pause_is_cut_with_no_word_lost_or_doubled(caption, say, tones, longest):
    events = caption(say(range(80)), settings={"cut_after": 2, "max_segment": longest})
    assert " ".join(texts(events)) == words(range(80))
    assert max(len(speech.audio) for speech in tones.heard) <= longest * SAMPLE_RATE


def test_a_line_that_is_really_said_twice_is_kept(caption, say):
    assert texts(caption(say(range(11), 0.2, range(9, 11), 1, range(9, 11)))) == [
        words(range(11)),
        "w9 w10",
        "w9 w10",
    ]


def test_silence_and_clicks_never_reach_the_recogniser(caption, say, tones):
    audio = say(20)
    audio[:: SAMPLE_RATE * 2] = 0.9
    assert caption(audio) == []
    assert tones.heard == []


@pytest.mark.parametrize("gain", [0.01, 0.003])
def test_gain_control_makes_quiet_speech_the_same_as_loud(caption, say, gain):
    audio = say(1, range(4), 1, range(4, 8))
    assert caption(audio * gain) == caption(audio)
    assert caption(audio * gain, settings={"agc": False}) == []


def test_speech_is_heard_soon_after_the_volume_is_turned_down(caption, say):
    audio = np.concatenate([say(range(4), 3), say(range(4, 8)) * 0.003])
    assert texts(caption(audio)) == [words(range(4)), words(range(4, 8))]


def test_a_broken_sample_does_no_harm(caption, say):
    audio = say(0.5, range(4))
    audio[[9000, 12000]] = np.nan, np.inf
    assert texts(caption(audio)) == [words(range(4))]


def test_provisional_text_is_withdrawn_if_the_final_has_none(caption, say):
    fickle = SimpleNamespace(transcribe=lambda speech: "" if speech.final else "perhaps")
    events = caption(say(range(4)), fickle)
    assert [(e.kind, e.text) for e in events] == [("provisional", "perhaps"), ("final", "")]


def test_plain_speech_that_gives_no_words_gets_one_notice(caption, say):
    notices, deaf = [], SimpleNamespace(transcribe=lambda speech: "")
    caption(say(range(2), 1, range(8), 1, range(8)), deaf, on_warning=notices.append)
    assert notices == ["No words could be made out in the voice at 2 s."]


def test_the_detector_hears_a_voice_under_a_louder_rumble(caption, say, tones):
    def is_voice(frame):
        return float(np.abs(np.fft.rfft(frame)).argmax() > 10)

    voice = say(1, range(10, 14), 1) * 0.2
    rumble = 0.5 * np.sin(2 * np.pi * 30 * np.arange(len(voice)) / SAMPLE_RATE)
    caption(voice + rumble, detector=is_voice)
    assert tones.heard[-1].voiced == pytest.approx(1.6, abs=0.1)


def test_a_faint_moment_never_reaches_the_recogniser(caption, say):
    def faint(frame):
        return 0.5 * (np.abs(frame).max() > 0.01)

    assert texts(caption(say(range(1), 1, range(1, 5)), detector=faint)) == [words(range(1, 5))]


@pytest.mark.parametrize(
    ("language", "script", "expected"),
    [
        ("zh", "simplified", "这个软件很简单"),
        ("zh", "traditional", "這個軟件很簡單"),
        ("zh-TW", "simplified", "這個軟件很簡單"),
        ("zh_Hans", "traditional", "这个软件很简单"),
        ("ja", "simplified", "這個软件很簡单"),
    ],
)
def test_chinese_keeps_to_one_script(caption, say, language, script, expected):
    mixed = SimpleNamespace(transcribe=lambda speech: "這個软件很簡单")
    events = caption(say(range(4)), mixed, language=language, settings={"chinese_script": script})
    assert {event.text for event in events} == {expected}


class Held:
    """A recogniser that does not answer until it is released."""

    def __init__(self, recogniser):
        self.recogniser = recogniser
        self.called, self.released = threading.Event(), threading.Event()

    def transcribe(self, speech):
        self.called.set()
        assert self.released.wait(30)
        return self.recogniser.transcribe(speech)


def caption_under_load(start, say, tones, lines):
    held = Held(tones)
    captioner, events = start(held, realtime=True, settings={"max_backlog": 8})
    audio = say(*[part for n in range(lines) for part in (range(4 * n, 4 * n + 4), 1)])
    captioner.feed(audio[:SAMPLE_RATE])
    assert held.called.wait(30)
    for chunk in rechunk([audio[SAMPLE_RATE:]]):
        captioner.feed(chunk)
    held.released.set()
    captioner.finish()
    return captioner, events


def test_under_load_provisional_passes_are_shed_first(start, say, tones):
    captioner, events = caption_under_load(start, say, tones, lines=3)
    assert " ".join(texts(events)) == words(range(12))
    assert [speech.final for speech in tones.heard] == [False, True, True, True]
    assert [speech.hurried for speech in tones.heard] == [False, True, True, False]
    assert captioner.dropped_seconds == 0


def test_under_more_load_the_oldest_audio_is_dropped_and_counted(start, say, tones):
    captioner, events = caption_under_load(start, say, tones, lines=10)
    dropped = [event for event in events if event.kind == "dropped"]
    assert [event.segment for event in dropped] == list(range(7))
    assert captioner.dropped_seconds == pytest.approx(sum(e.end - e.start for e in dropped))
    assert captioner.dropped_seconds == pytest.approx(7 * 1.6, abs=0.4)
    assert texts(events) == ["", *(words(range(4 * n, 4 * n + 4)) for n in range(7, 10))]
    assert [event.time for event in events] == sorted(event.time for event in events)


def test_finish_waits_for_a_slow_last_segment(start, say, tones):
    held = Held(tones)
    captioner, events = start(held, realtime=True, settings={"provisional_interval": 0})
    captioner.feed(say(range(3)))
    threading.Timer(0.5, held.released.set).start()
    captioner.finish()
    assert texts(events) == [words(range(3))]


@pytest.mark.parametrize("realtime", [False, True])
def test_an_error_on_a_worker_reaches_the_caller(caption, say, tones, realtime):
    with pytest.raises(ZeroDivisionError):
        caption(say(range(4)), SimpleNamespace(transcribe=lambda _: 1 / 0), realtime=realtime)
    failing = Captioner(tones, lambda _: 1 / 0, realtime=realtime, detector=lambda _: 1.0)
    with pytest.raises(ZeroDivisionError), failing:
        failing.feed(say(range(4)))
        failing.finish()
    assert not [t for t in threading.enumerate() if t.name == "capgauge-recognition"]


def test_a_closed_captioner_is_silent_and_takes_no_more(start, say):
    captioner, events = start(settings={"provisional_interval": 0})
    captioner.feed(say(range(4)))
    captioner.close()
    with pytest.raises(RuntimeError, match="closed"):
        captioner.feed(say(1))
    assert events == []


def test_memory_does_not_grow(start, say):
    captioner, events = start(SimpleNamespace(transcribe=lambda speech: "words"))
    minute = list(rechunk([say(range(70), 20, range(25), 2)]))
    held = []
    tracemalloc.start()
    for _ in range(4):
        for chunk in minute:
            captioner.feed(chunk)
        events.clear()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[-1] - held[1] < 30_000


def test_importing_loads_no_speech_runtime():
    code = "import sys; from capgauge.live import *; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"ctranslate2", b"onnxruntime", b"faster_whisper", b"av"} & set(loaded.split())


def test_the_voice_detector_starts_no_telemetry(tmp_path):
    """ONNX Runtime's uploader, once started, keeps its session and its queue in these folders."""
    folders = dict.fromkeys(["TMPDIR", "HOME", "XDG_CACHE_HOME"], str(tmp_path))
    environment = os.environ | folders
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    code = """
import os, sys
from capgauge.live.vad import Silero
assert "onnxruntime" not in sys.modules and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
Silero()
"""
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
