"""Running the window and its tray menu on whatever desktop there is."""

import os
import sys

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from capgauge.overlay.feeder import POLL_SECONDS, Feeder
from capgauge.overlay.terminal import TerminalDisplay
from capgauge.overlay.tray import Tray
from capgauge.overlay.window import CaptionWindow
from capgauge.transcript import CaptionEvent

# Wayland lets no window place itself or stay on top, so X11 comes first, through XWayland.
# Qt aborts the process unless one of these works, and the last always does.
_LINUX_PLATFORMS = "xcb;wayland;offscreen"


def start_qt() -> bool:
    """Whether Qt has a screen to draw on."""
    # On macOS, raising the window for each caption would take the keyboard from other programs.
    os.environ["QT_MAC_SET_RAISE_PROCESS"] = "0"
    if QApplication.instance() is None:
        own_choice = sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM")
        QApplication(["capgauge", *(["-platform", _LINUX_PLATFORMS] if own_choice else [])])
    return QApplication.platformName() != "offscreen"


class WindowDisplay(QObject):
    """Takes events and notices from any thread to the window. Notices also go to the terminal."""

    _event_came = Signal(object)
    _notice_came = Signal(str)

    def __init__(self, *, translating: bool, arranging: bool) -> None:
        super().__init__()
        QApplication.setQuitOnLastWindowClosed(False)
        self.window = CaptionWindow(translating=translating)
        self._arranging = arranging
        self._terminal = TerminalDisplay(captions=False)
        self._event_came.connect(self.window.show_event)
        self._notice_came.connect(self.window.show_notice)

    def show_event(self, event: CaptionEvent) -> None:
        self._terminal.show_event(event)
        self._event_came.emit(event)

    def show_notice(self, message: str) -> None:
        self._terminal.show_notice(message)
        self._notice_came.emit(message)

    def run(self, feeder: Feeder) -> None:
        """Return when the user quits, or when the sound has ended and all has been read."""
        loop = QEventLoop()

        def pause(paused: bool) -> None:
            feeder.paused = paused
            self.window.show_notice("Paused." if paused else "Listening.")

        def check() -> None:
            if feeder.stopped or (feeder.ended and self.window.all_read()):
                loop.quit()

        self.tray = Tray(self.window, on_pause=pause, on_quit=feeder.stop)
        self.tray.show()
        self.window.arrange(self._arranging)
        if not Tray.isSystemTrayAvailable():
            self._terminal.show_notice("There is no tray. To move the captions, use --arrange.")
        # Python handles Ctrl-C only while it runs, so this timer serves for that too.
        timer = QTimer(interval=round(POLL_SECONDS * 1000))
        timer.timeout.connect(check)
        timer.start()
        loop.exec()
        timer.stop()
        self.tray.hide()
        self.window.hide()
