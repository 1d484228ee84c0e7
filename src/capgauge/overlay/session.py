"""One live session: sound in, captions to a display and to files, until it ends or is stopped."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from capgauge.errors import needs_extra
from capgauge.live import Captioner, Recogniser, Settings, Translator
from capgauge.overlay.feeder import Feeder
from capgauge.overlay.saving import Listener
from capgauge.overlay.sound import Sound
from capgauge.transcript import CaptionEvent

_QUIET_FINISH_SECONDS = 3.0


class Display(Protocol):
    """Shows captions. Only `run` is called from the main thread."""

    def show_event(self, event: CaptionEvent) -> None: ...

    def show_notice(self, message: str) -> None: ...

    def run(self, feeder: Feeder) -> None: ...


def open_window(
    *, translating: bool, arranging: bool, on_warning: Callable[[str], None]
) -> Display | None:
    """The overlay, or None where there is no screen for it."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return None
    with needs_extra("live", "The caption window"):
        try:
            from capgauge.overlay.desktop import WindowDisplay, start_qt
        except ModuleNotFoundError:
            raise
        except ImportError as error:  # a system library that Qt needs
            on_warning(f"The window cannot open ({error}), so captions go to the terminal.")
            return None
    if not start_qt():
        on_warning("The window cannot open on this display, so captions go to the terminal.")
        return None
    return WindowDisplay(translating=translating, arranging=arranging)


def caption_live(
    sound: Sound,
    recogniser: Recogniser,
    display: Display,
    listeners: Sequence[Listener] = (),
    *,
    settings: Settings,
    language: str | None = None,
    translator: Translator | None = None,
) -> None:
    """Caption `sound` until it ends or the user stops it. Call this from the main thread."""

    def on_event(event: CaptionEvent) -> None:
        for listener in listeners:  # first, so that what has been seen has been saved
            listener(event)
        display.show_event(event)

    with Captioner(
        recogniser,
        on_event,
        settings=settings,
        language=language,
        translator=translator,
        realtime=sound.realtime,
        on_warning=display.show_notice,
    ) as captioner:
        feeder = Feeder(sound.chunks(display.show_notice), captioner)
        try:
            with _stopping_on_signal(feeder):
                if sound.realtime:
                    display.show_notice(f"Listening to {sound.name}.")
                display.run(feeder)
        finally:
            _finish(feeder, display)


def _finish(feeder: Feeder, display: Display) -> None:
    notice = "Finishing the last lines. Press Ctrl-C to stop without them."
    timer = threading.Timer(_QUIET_FINISH_SECONDS, display.show_notice, [notice])
    timer.start()
    try:
        feeder.finish()
    finally:
        timer.cancel()


@contextmanager
def _stopping_on_signal(feeder: Feeder) -> Iterator[None]:
    """Hold back Ctrl-C or a request to terminate until the display's own loop has ended."""
    caught: list[int] = []

    def stop(number: int, _frame: object) -> None:
        caught.append(number)
        feeder.stop()

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if caught:
        raise KeyboardInterrupt
