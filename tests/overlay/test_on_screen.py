"""The real command on a real X server, with real speech through a real sound server."""

import json
import signal
import subprocess

import numpy as np
import pytest

from capgauge.audio.chunks import to_pcm

COUNTER = ("--model", "counting_recogniser:Counter", "--language", "en")


def a_dark_spot(screen):
    ys, xs = np.nonzero(screen.pixels().max(axis=2) < 60)
    return (int(xs[len(xs) // 2]), int(ys[len(ys) // 2])) if len(xs) > 1000 else None


@pytest.mark.parametrize(
    ("clip", "language", "words"),
    [
        ("en/audiobook", "en", "with which we are at present concerned"),
        ("ja/voices-1", "ja", "日曜日も"),
        ("zh/taiwan-1", "zh-TW", "每一百個"),
    ],
)
def test_what_the_computer_plays_reaches_the_overlay(
    speech, program, sound_server, screen, start_live, wait_for, clip, language, words
):
    live = start_live("--model", "base", "--language", language)

    def painted(style):
        assert live.poll() is None
        rows = [row.partition(": ") for row in live.painted()]
        return " ".join(text for kind, _, text in rows if kind == style)

    wait_for(lambda: painted("notice") and sound_server.control("list", "short", "source-outputs"))
    play = [program("paplay"), "--raw", "--rate=16000", "--channels=1", "--format=s16le"]
    subprocess.run(play, input=to_pcm(speech(clip, 7)), check=True)
    wait_for(lambda: words in painted("final"))
    assert painted("provisional")
    live.send_signal(signal.SIGINT)
    assert live.wait() == 130


@pytest.mark.parametrize("compositor", [False, True])
def test_captions_stay_above_a_full_screen_window_and_let_clicks_through(
    corpora, program, screen, start, start_live, wait_for, compositor
):
    if compositor:
        start(program("xcompmgr"))
    live = start_live(*COUNTER, "--input", corpora / "data/speech/en/audiobook.flac")
    wait_for(live.painted)
    clicks = screen.fill_with_white_window()

    x, y = wait_for(lambda: a_dark_spot(screen))
    screen.mouse("mousemove", x, y, "click", 1)
    assert wait_for(lambda: clicks.exists() and clicks.read_text()) == f"{x} {y}"
    wait_for(lambda: a_dark_spot(screen))
    pixels = screen.pixels()
    assert (pixels.min(axis=2) == 255).mean() > 0.85
    assert (pixels.min() > 0) == compositor  # the white shows through


def test_arranging_takes_the_mouse_and_is_remembered(screen, start_live, wait_for, tmp_path):
    clicks = screen.fill_with_white_window()
    start_live(*COUNTER, "--input", "-", "--realtime", "--arrange", stdin=subprocess.PIPE)
    wait_for(lambda: screen.pixels()[660, 900].min() < 255)

    screen.mouse("mousemove", 900, 660, "mousedown", 1, "mousemove", 800, 360, "mouseup", 1)
    stored = tmp_path / "config" / "capgauge" / "overlay.json"
    wait_for(stored.exists)
    place = json.loads(stored.read_text())
    assert (place["left"], place["bottom"]) == (256 - 100, 674 - 300)
    assert not clicks.exists()

    screen.mouse("click", "--repeat", 2, "--delay", 50, 1)
    wait_for(lambda: screen.pixels()[360, 800].min() == 255)
    screen.mouse("click", 1)
    wait_for(clicks.exists)


def test_a_display_that_does_not_answer_falls_back_to_the_terminal(
    speech, start_live, monkeypatch, tmp_path
):
    monkeypatch.setenv("DISPLAY", "not a display")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    live = start_live(*COUNTER, "--input", "-", **pipes)
    output, errors = live.communicate(to_pcm(speech("en/audiobook", 3)))
    assert (live.returncode, output) == (0, b"Line 1.\n")
    assert b"captions go to the terminal" in errors
