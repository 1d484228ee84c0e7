"""The overlay: on top of everything and deaf to the mouse, except while it is being arranged."""

import math
import time
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRegion,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from capgauge.overlay.board import Board, Caption, Scene
from capgauge.overlay.painting import Row, height_needed, lay_out, paint
from capgauge.overlay.placement import MIN_WIDTH, Placement
from capgauge.transcript import CaptionEvent

TITLE = "capgauge captions"
_FLAGS = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.NoDropShadowWindowHint
    # An X11 window manager would put a full-screen window above any that it manages.
    | Qt.WindowType.X11BypassWindowManagerHint
)
_EDGE_PIXELS = 24
_WHEEL_NOTCH = 120
_FRAME = QColor("#4da3ff")
_FRAME_FILL = QColor(20, 60, 110, 110)
_HOW_TO_ARRANGE = Caption(
    "Drag to move. Drag a side to resize. Scroll for text size. Double-click when done.", "notice"
)


class CaptionWindow(QWidget):
    """Shows caption events. Use it from Qt's thread only."""

    arranging_changed = Signal(bool)

    def __init__(self, *, translating: bool) -> None:
        super().__init__(None, _FLAGS | Qt.WindowType.WindowTransparentForInput)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setMouseTracking(True)
        self.rows: list[Row] = []
        self.arranging = False
        self._translating = translating
        self._board = Board()
        self._drag: tuple[QPoint, int, Placement] | None = None
        self._scrolled = 0
        self._expiry = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._expiry.timeout.connect(self._refresh)
        self._place(Placement.recall())
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.screenRemoved.connect(self._stay_on_screen)
            application.primaryScreen().virtualGeometryChanged.connect(self._stay_on_screen)

    def show_event(self, event: CaptionEvent) -> None:
        self._board.add(event, time.monotonic())
        self._refresh()

    def show_notice(self, message: str) -> None:
        self._board.notify(message, time.monotonic())
        self._refresh()

    def all_read(self) -> bool:
        return self._board.next_change(time.monotonic()) is None

    def arrange(self, arranging: bool) -> None:
        if arranging == self.arranging:
            return
        self.arranging = arranging
        self.setWindowFlag(Qt.WindowType.WindowTransparentForInput, not arranging)
        self._refresh()
        self.arranging_changed.emit(arranging)

    def enlarge_text(self, steps: int) -> None:
        self._settle(self.placement.with_larger_text(steps))

    def reset_place(self) -> None:
        self._settle(None)

    def _stay_on_screen(self) -> None:
        self._place(self.placement)

    def _settle(self, placement: Placement | None) -> None:
        self._place(placement)
        try:
            self.placement.remember()
        except OSError as error:
            self.show_notice(f"This place cannot be remembered: {error.strerror}.")

    def _place(self, wanted: Placement | None) -> None:
        screen = QGuiApplication.screenAt(wanted.anchor) if wanted else None
        area = (screen or QGuiApplication.primaryScreen()).geometry()
        placement = wanted or Placement.default(area)
        self._move_to(placement.within(area, translating=self._translating))

    def _move_to(self, placement: Placement) -> None:
        self.placement = placement
        height = height_needed(placement.font_size, translating=self._translating)
        self.setGeometry(placement.left, placement.bottom - height, placement.width, height)
        self._refresh()

    def _refresh(self) -> None:
        now = time.monotonic()
        scene = self._board.scene(now)
        if self.arranging:
            scene = self._with_samples(scene)
        self.rows = lay_out(scene, self.placement.width, self.placement.font_size)
        self.setAccessibleDescription("\n".join(row.text for row in self.rows))
        self._cut_to_shape()
        if (change := self._board.next_change(now)) is not None:
            self._expiry.start(math.ceil((change - now) * 1000))

    def _with_samples(self, scene: Scene) -> Scene:
        translation = (Caption("Translations appear here.", "translation"),) * self._translating
        return Scene(
            (_HOW_TO_ARRANGE,),
            scene.originals or (Caption("Captions appear here.", "final"),),
            scene.translations or translation,
        )

    def _cut_to_shape(self) -> None:
        """With no compositor nothing is translucent, so the window covers only its plates."""
        shape = QRegion(self.rect()) if self.arranging else QRegion()
        for row in self.rows:
            shape += row.plate
        if shape.isEmpty():
            self.hide()
            return
        self.setMask(shape)
        self.show()
        if QApplication.activePopupWidget() is None:
            self.raise_()
        self.update()

    def _side_at(self, x: float) -> int:
        """-1 for the left edge, 1 for the right, 0 between them."""
        return (x >= self.width() - _EDGE_PIXELS) - (x < _EDGE_PIXELS)

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            if self.arranging:
                painter.fillRect(self.rect(), _FRAME_FILL)
            paint(painter, self.rows)
            if self.arranging:
                painter.setPen(QPen(_FRAME, 4))
                painter.drawRect(self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if event.button() == Qt.MouseButton.LeftButton:
            side = self._side_at(event.position().x())
            self._drag = event.globalPosition().toPoint(), side, self.placement

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._drag is None:
            on_side = self._side_at(event.position().x())
            shapes = Qt.CursorShape
            self.setCursor(shapes.SizeHorCursor if on_side else shapes.SizeAllCursor)
            return
        origin, side, before = self._drag
        self._move_to(_dragged(before, side, event.globalPosition().toPoint() - origin))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._drag is not None:
            self._drag = None
            self._settle(self.placement)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        self.arrange(False)

    def wheelEvent(self, event: QWheelEvent) -> None:  # noqa: N802
        self._scrolled += event.angleDelta().y()  # a touchpad sends a notch in many parts
        if notches := math.trunc(self._scrolled / _WHEEL_NOTCH):
            self._scrolled = 0
            self.enlarge_text(notches)


def _dragged(before: Placement, side: int, by: QPoint) -> Placement:
    if side == 0:
        return replace(before, left=before.left + by.x(), bottom=before.bottom + by.y())
    width = max(MIN_WIDTH, before.width + side * by.x())
    left = before.left + before.width - width if side < 0 else before.left
    return replace(before, left=left, width=width)
