"""The tray icon and its menu, which is how a window that ignores the mouse is controlled."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QCursor, QFont, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from capgauge.overlay.window import TITLE, CaptionWindow

_ICON_PIXELS = 64


class Tray(QSystemTrayIcon):
    def __init__(
        self, window: CaptionWindow, on_pause: Callable[[bool], None], on_quit: Callable[[], None]
    ) -> None:
        super().__init__(_icon(paused=False))
        self.setToolTip(TITLE)
        self.menu = QMenu()

        pause = self.menu.addAction("Pause")
        pause.setCheckable(True)
        pause.toggled.connect(on_pause)
        pause.toggled.connect(lambda paused: self.setIcon(_icon(paused=paused)))
        self.menu.addSeparator()

        arrange = self.menu.addAction("Move and resize")
        arrange.setCheckable(True)
        arrange.toggled.connect(window.arrange)
        window.arranging_changed.connect(arrange.setChecked)
        self.menu.addAction("Larger text", lambda: window.enlarge_text(1))
        self.menu.addAction("Smaller text", lambda: window.enlarge_text(-1))
        self.menu.addAction("Reset place and size", window.reset_place)
        self.menu.addSeparator()
        self.menu.addAction("Quit", on_quit)

        self.setContextMenu(self.menu)
        # For desktops with no tray, the window offers the same menu while it is being arranged.
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        window.customContextMenuRequested.connect(lambda: self.menu.popup(QCursor.pos()))


def _icon(*, paused: bool) -> QIcon:
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    font = QFont()
    font.setPixelSize(_ICON_PIXELS * 9 // 16)
    font.setBold(True)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#6b7280" if paused else "#1d6fd1"))
        painter.drawRoundedRect(picture.rect().adjusted(0, 6, 0, -6), 10, 10)
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, "CC")
    return QIcon(picture)
