import os
import signal
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from capgauge.audio.decode import decode

HERE = Path(__file__).parent
PATIENCE_SECONDS = 120


@pytest.fixture(autouse=True)
def no_real_desktop(monkeypatch, tmp_path):
    """Keep every test away from the developer's own screen, sound and remembered place."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr(
        "capgauge.overlay.placement.user_config_path", lambda *_, **__: tmp_path / "config"
    )


@pytest.fixture(scope="session")
def qt():
    from PySide6.QtWidgets import QApplication

    return QApplication.instance() or QApplication(["tests", "-platform", "offscreen"])


@pytest.fixture
def speech(corpora):
    def opening(clip, seconds):
        chunks = decode(corpora / "data" / "speech" / f"{clip}.flac")
        return np.concatenate(list(islice(chunks, seconds * 10)))

    return opening


def _wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


@pytest.fixture
def wait_for():
    return _wait_for


@contextmanager
def _running(command, **options):
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def start():
    """Start a program, which is killed when the test ends."""
    with ExitStack() as stack:
        yield lambda *command, **options: stack.enter_context(_running(command, **options))


@pytest.fixture
def start_live(start, monkeypatch, tmp_path):
    """Start `capgauge live`. Its `painted()` lists each line that the window has drawn."""
    monkeypatch.setenv("PYTHONPATH", str(HERE), prepend=os.pathsep)
    log = tmp_path / "painted.txt"
    log.touch()

    def start_live(*arguments, **options):
        process = start(sys.executable, HERE / "watched_live.py", log, *arguments, **options)
        process.painted = lambda: log.read_text(encoding="utf-8").splitlines()
        return process

    return start_live


class SoundServer:
    """A private PulseAudio, whose default output is the null sink `speakers`."""

    def __init__(self, folder, start):
        self.socket = Path(folder, "socket")
        self._start = start
        self._environment = os.environ | dict.fromkeys(("HOME", "PULSE_RUNTIME_PATH"), folder)

    def start(self):
        self.socket.unlink(missing_ok=True)
        self.process = self._start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
            *("-L", "module-null-sink sink_name=speakers norewinds=1"),
            *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={self.socket}"),
            env=self._environment,
            stderr=subprocess.DEVNULL,
        )
        _wait_for(self.socket.exists)

    def control(self, *words):
        return subprocess.check_output(["pactl", *words], text=True).strip()

    def plug_in(self, name, model=None):
        described = f"sink_properties=device.description={model or name}"
        return self.control(
            "load-module", "module-null-sink", f"sink_name={name}", "norewinds=1", described
        )

    def play_tone(self, sink, hertz):
        self.control("load-module", "module-sine", f"sink={sink}", f"frequency={hertz}")


@pytest.fixture
def sound_server(program, start, monkeypatch):
    program("pulseaudio"), program("pactl")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        server = SoundServer(folder, start)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{server.socket}")
        server.start()
        yield server
        server.process.kill()


class Screen:
    """A private X server with a window manager, and a full-screen window to put captions over."""

    def __init__(self, folder, start):
        self._folder = folder
        self._start = start

    def fill_with_white_window(self):
        """Returns the file in which that window notes each click."""
        clicks = self._folder / "clicks.txt"
        self._start(sys.executable, HERE / "backdrop.py", clicks)
        _wait_for(lambda: self.pixels()[0, 0].min() == 255)
        return clicks

    def pixels(self):
        dump = (self._folder / "Xvfb_screen0").read_bytes()
        width, height = struct.unpack_from(">II", dump, 16)
        image = np.frombuffer(dump[-width * height * 4 :], np.uint8)
        return image.reshape(height, width, 4)[..., 2::-1]

    def mouse(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)


@pytest.fixture
def screen(program, start, monkeypatch, tmp_path):
    program("xdotool")
    server = start(
        *(program("Xvfb"), "-displayfd", 1, "-screen", 0, "1280x720x24", "-fbdir", tmp_path),
        *("-nolisten", "tcp", "-noreset", "-nocursor"),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
    ready = tmp_path / "ready"
    start(program("openbox"), "--startup", f"touch {ready}", stderr=subprocess.DEVNULL)
    _wait_for(ready.exists)
    yield Screen(tmp_path, start)
    server.send_signal(signal.SIGTERM)  # so that it removes its socket
    server.wait()
