import io
import signal
import subprocess
import threading
import wave
from pathlib import Path

import numpy as np
import pytest

from capgauge.audio.chunks import silence, to_pcm
from capgauge.audio.decode import write_flac
from capgauge.formats import read
from capgauge.live.event_log import final_cues, parse_events, read_events
from capgauge.overlay.feeder import Feeder

COUNTER = ("--model", "counting_recogniser:Counter", "--language", "en")


@pytest.fixture(autouse=True)
def in_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def two_lines(speech):
    """The second is still being spoken when the sound ends."""
    words = speech("en/audiobook", 2)
    return np.concatenate([words, silence(2), words])


def saved(path):
    [transcript] = read(path).values()
    return [cue.text for cue in transcript.cues]


def test_a_file_is_captioned_to_the_terminal_and_saved(cli, two_lines):
    write_flac(Path("talk.flac"), [two_lines])
    result = cli("live", *COUNTER, "--input", "talk.flac", "--save", "talk.srt", "--events", "log")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "Line 1.\nLine 2.\n", "")
    assert saved("talk.srt") == ["Line 1.", "Line 2."]
    assert {event.kind for event in read_events(Path("log"))} == {"provisional", "final"}


@pytest.mark.parametrize("option", [["--json"], ["--events", "-"]])
def test_pcm_goes_in_and_only_events_come_out(cli, two_lines, option):
    result = cli("live", *COUNTER, "--input", "-", *option, input=to_pcm(two_lines))
    cues = final_cues(parse_events(result.stdout.splitlines(), "output"))
    assert [cue.text for cue in cues] == ["Line 1.", "Line 2."]


@pytest.mark.parametrize(
    ("ending", "code", "lines"),
    [
        ("SIGINT", 130, ["Line 1.", "Line 2."]),
        ("SIGTERM", 130, ["Line 1.", "Line 2."]),
        ("SIGKILL", -9, ["Line 1."]),
    ],
)
def test_saved_captions_are_whole_however_it_ends(start_live, two_lines, ending, code, lines):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    live = start_live(*COUNTER, "--input", "-", "--json", "--save", "talk.vtt", **pipes)
    live.stdin.write(to_pcm(two_lines))
    live.stdin.flush()
    next(event for event in parse_events(live.stdout, "output") if event.segment == 1)
    live.send_signal(getattr(signal, ending))
    assert live.wait() == code
    assert b"Traceback" not in live.stderr.read()
    assert saved("talk.vtt") == lines


@pytest.mark.parametrize(("rate", "code", "said"), [(16_000, 0, "Line 2."), (44_100, 2, "ffmpeg")])
def test_a_piped_file_is_refused_unless_its_samples_are_right(cli, two_lines, rate, code, said):
    piped = io.BytesIO()
    with wave.open(piped, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(to_pcm(two_lines))
    result = cli("live", *COUNTER, "--input", "-", input=piped.getvalue())
    assert result.exit_code == code
    assert said in result.output


def test_a_pause_feeds_silence(wait_for):
    class Captioner:
        def feed(self, chunk):
            heard.append(chunk.max())

        def finish(self):
            heard.append("finished")

    def chunks():
        started.wait()
        for paused in (False, True, False):
            feeder.paused = paused
            yield np.ones(10, np.float32)

    heard, started = [], threading.Event()
    feeder = Feeder(chunks(), Captioner())
    started.set()
    wait_for(lambda: feeder.ended)
    feeder.finish()
    assert heard == [1, 0, 1, "finished"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--input absent.mp4", "absent.mp4"),
        ("--input - --device usb", "not both"),
        ("--input - --save talk.txt", ".srt or .vtt"),
        ("--input - --save absent/talk.srt", "talk.srt"),
        ("--input - --save talk.srt --events talk.srt", "two names"),
        ("--input - --setting vad=2", "no setting"),
        ("--input - --translate-to ja", "only into English"),
        ("--input - --translate-to ../x", "Give a code"),
        ("--input - --translate-to en --translation-model qwen", "Add --server"),
        ("--input - --server http://localhost", "--translate-to"),
        ("--input - --translate-to en --save talk.srt", "cannot translate"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_no_file(cli, tmp_path, arguments, complaint):
    result = cli("live", *COUNTER, *arguments.split())
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())
