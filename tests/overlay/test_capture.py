import json
import os
import signal
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from capgauge.audio import capture as capture_module
from capgauge.audio.capture import Device, capture, choose_device, list_devices
from capgauge.audio.chunks import CHUNK_SAMPLES, CHUNK_SECONDS
from capgauge.errors import InputError
from capgauge.files import write_whole

DEVICES = [
    Device("hdmi.monitor", "Monitor of HDMI", is_loopback=True, is_default=False),
    Device("usb.monitor", "Monitor of USB Audio", is_loopback=True, is_default=True),
    Device("usb", "USB Audio", is_loopback=False, is_default=False),
]
MICROPHONE_HERTZ = 3000


def pitch(chunk):
    assert chunk.shape == (CHUNK_SAMPLES,)
    return round(np.abs(np.fft.rfft(chunk)).argmax() / CHUNK_SECONDS) if chunk.any() else None


def listen_until(chunks, hertz):
    """Every pitch heard on the way."""
    heard = []
    for chunk in islice(chunks, 600):
        heard.append(pitch(chunk))
        if heard[-1] == hertz:
            return heard
    pytest.fail(f"never heard {hertz}, only {set(heard)}")


def plug_in_microphone(server):
    server.control(
        "load-module", "module-sine-source", "source_name=mic", f"frequency={MICROPHONE_HERTZ}"
    )
    server.control("set-default-source", "mic")


@pytest.mark.parametrize(
    ("wanted", "found"),
    [(None, "usb.monitor"), ("usb", "usb"), ("usb audio", "usb"), ("Hdmi", "hdmi.monitor")],
)
def test_a_device_is_chosen_by_id_name_or_part(wanted, found):
    assert choose_device(DEVICES, wanted).id == found


@pytest.mark.parametrize(
    ("wanted", "complaint"), [("monitor", "matches 2"), ("jack", "No device"), (" ", "No device")]
)
def test_an_unclear_device_is_refused(wanted, complaint):
    with pytest.raises(InputError, match=complaint):
        choose_device(DEVICES, wanted)


@pytest.mark.parametrize(("platform", "advice"), [("darwin", "BlackHole"), ("win32", "--device")])
def test_a_microphone_never_stands_in_for_the_loopback(monkeypatch, platform, advice):
    monkeypatch.setattr("sys.platform", platform)
    with pytest.raises(InputError, match=advice):
        choose_device(DEVICES[2:], None)


def test_no_sound_server_is_one_clear_line(cli, program):
    program("pulseaudio")
    result = cli("live")
    assert result.exit_code == 2
    assert "no sound server answers. Start PulseAudio or PipeWire" in result.stderr


def test_devices_are_listed(cli, sound_server):
    plug_in_microphone(sound_server)
    listed = json.loads(cli("live", "--list-devices", "--json").stdout)
    assert [(d["id"], d["is_loopback"], d["is_default"]) for d in listed] == [
        ("speakers.monitor", True, True),
        ("mic", False, False),
    ]
    assert cli("live", "--list-devices").stdout.startswith("default  Monitor of")


def test_the_default_output_is_followed_and_the_microphone_never_heard(sound_server):
    sound_server.play_tone("speakers", 440)
    with closing(capture(None, print)) as chunks:
        heard = listen_until(chunks, 440)
        plug_in_microphone(sound_server)
        heard += map(pitch, islice(chunks, 10))
        sound_server.plug_in("headphones")
        sound_server.control("set-default-sink", "headphones")
        sound_server.play_tone("headphones", 880)
        sound_server.control("set-sink-input-mute", "0", "1")
        heard += listen_until(chunks, 880)
    assert MICROPHONE_HERTZ not in heard


def test_a_chosen_device_is_waited_for_in_silence(sound_server):
    plug_in_microphone(sound_server)
    module = sound_server.plug_in("usb")
    sound_server.play_tone("usb", 440)
    notices = []
    with closing(capture(choose_device(list_devices(), "usb.monitor"), notices.append)) as chunks:
        listen_until(chunks, 440)
        sound_server.control("unload-module", module)
        heard = listen_until(chunks, None) + list(map(pitch, islice(chunks, 15)))
        sound_server.plug_in("usb")
        sound_server.play_tone("usb", 880)
        heard += listen_until(chunks, 880)
    assert MICROPHONE_HERTZ not in heard
    assert notices == [
        "The sound was lost (the device is not connected). Waiting for it to return.",
        "The sound is back.",
    ]


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"])
def test_capture_outlives_a_sound_server_that_dies_or_hangs(sound_server, monkeypatch, fault):
    monkeypatch.setattr(capture_module, "STALL_SECONDS", 2.0)
    sound_server.play_tone("speakers", 440)
    with closing(capture(None, print)) as chunks:
        listen_until(chunks, 440)
        sound_server.process.send_signal(getattr(signal, fault))
        listen_until(chunks, None)
        sound_server.start()
        sound_server.play_tone("speakers", 880)
        assert listen_until(chunks, 880)[-1] == 880


def test_a_device_that_comes_back_under_a_new_id_is_found_and_its_twin_never_heard(sound_server):
    module = sound_server.plug_in("first", model="Headset")
    sound_server.plug_in("twin", model="Headset")
    sound_server.play_tone("first", 440)
    sound_server.play_tone("twin", 660)
    with closing(capture(choose_device(list_devices(), "first.monitor"), print)) as chunks:
        listen_until(chunks, 440)
        sound_server.control("unload-module", module)
        heard = listen_until(chunks, None) + list(map(pitch, islice(chunks, 40)))
        sound_server.plug_in("second", model="Headset")
        sound_server.play_tone("second", 880)
        heard += listen_until(chunks, 880)
    assert 660 not in heard


@pytest.fixture
def other_system(monkeypatch, tmp_path):
    """Say which devices the stand-in for soundcard has, each as its id, name and level."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "other_system"), os.pathsep)
    monkeypatch.setenv("DEVICES", str(tmp_path / "devices.json"))
    return lambda *devices: write_whole(tmp_path / "devices.json", json.dumps(devices))


def test_a_replugged_device_is_not_confused_with_one_that_took_its_id(other_system):
    other_system(("71", "Speakers (USB Audio)", 0.25))
    with closing(capture(choose_device(list_devices(), "71"), print)) as chunks:
        assert next(chunks)[0] == 0.25
        other_system()
        listen_until(chunks, None)
        other_system(("71", "Webcam", 0.75), ("72", "Speakers (2- USB Audio)", 0.5))
        assert next(chunk[0] for chunk in islice(chunks, 600) if chunk.any()) == 0.5


def test_a_format_that_soundcard_cannot_take_is_an_error_and_no_wait(other_system, cli):
    other_system(("1", "スピーカー", None))
    result = cli("live", "--device", "1", "--model", "experiments.recognisers:checksum")
    assert result.exit_code == 2
    assert "スピーカー cannot be recorded: its sound format is not supported" in result.stderr


def test_such_a_format_later_on_is_named_and_the_captions_go_on(other_system):
    other_system(("1", "Speakers", 0.25))
    notices = []
    with closing(capture(choose_device(list_devices(), "1"), notices.append)) as chunks:
        next(chunks)
        other_system()
        listen_until(chunks, None)
        other_system(("1", "Speakers", None))
        assert any(len(notices) == 2 for _ in islice(chunks, 600))
    assert "its sound format is not supported" in notices[1]


def test_channels_in_opposite_phase_do_not_cancel(other_system):
    other_system(("1", "Miswired", [0.25, -0.25]))
    with closing(capture(choose_device(list_devices(), "1"), print)) as chunks:
        assert abs(next(chunks)[0]) == 0.25
