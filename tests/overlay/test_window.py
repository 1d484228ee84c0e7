import os
from types import SimpleNamespace

import pytest

if not os.environ.get("CI"):
    pytest.importorskip("PySide6.QtTest", reason="Qt needs libegl1", exc_type=ImportError)

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from capgauge.overlay.desktop import WindowDisplay, start_qt
from capgauge.overlay.painting import COLOURS, ORIGINAL_ROWS, PLATE
from capgauge.overlay.placement import MIN_WIDTH, Placement
from capgauge.overlay.tray import Tray
from capgauge.overlay.window import CaptionWindow
from capgauge.transcript import CaptionEvent


@pytest.fixture
def window(qt):
    window = CaptionWindow(translating=True)
    yield window
    window.close()


def show(window, kind, text, segment=0):
    window.show_event(CaptionEvent(kind, segment, text, 0, 1, language="en"))


def choose(tray, label):
    next(action for action in tray.menu.actions() if action.text() == label).trigger()


def test_an_empty_window_is_hidden(window):
    show(window, "provisional", "uh")
    assert window.isVisible()
    show(window, "final", "")
    assert not window.isVisible()


def test_the_translation_goes_below_and_moves_nothing(window):
    show(window, "final", "<b>Good</b> morning.")
    [original] = window.rows
    show(window, "translation", "おはよう。")
    assert [row.text for row in window.rows] == ["<b>Good</b> morning.", "おはよう。"]
    assert window.rows[0].plate == original.plate
    assert window.rows[1].plate.top() > original.plate.bottom()


def test_long_text_keeps_its_end_inside_the_window(window):
    show(window, "final", "word " * 300 + "end")
    assert len(window.rows) == ORIGINAL_ROWS
    assert window.rows[-1].text.endswith("end")
    assert all(window.rect().contains(row.plate) for row in window.rows)


def test_provisional_text_looks_different_but_takes_the_same_room(window):
    show(window, "provisional", "Good morning")
    picture, plate = window.grab().toImage(), window.rows[0].plate
    show(window, "final", "Good morning")
    assert window.rows[0].plate == plate
    assert window.grab().toImage() != picture


@pytest.mark.parametrize("style", COLOURS)
def test_every_colour_is_legible_over_white(style):
    def luminance(colour):
        linear = [((channel + 0.055) / 1.055) ** 2.4 for channel in colour.getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    behind = QColor(*[255 - PLATE.alpha()] * 3)
    assert (luminance(COLOURS[style]) + 0.05) / (luminance(behind) + 0.05) > 4.5


def test_the_menu_sets_the_text_size_for_next_time_too(window):
    tray = Tray(window, on_pause=print, on_quit=print)
    before = window.placement
    choose(tray, "Larger text")
    assert window.placement.font_size > before.font_size
    assert CaptionWindow(translating=False).placement == window.placement
    choose(tray, "Reset place and size")
    assert Placement.recall() == before


def test_the_menu_lets_a_side_be_dragged(window):
    tray = Tray(window, on_pause=print, on_quit=print)
    before = window.placement
    choose(tray, "Move and resize")
    assert not window.windowFlags() & Qt.WindowType.WindowTransparentForInput
    QTest.mousePress(window, Qt.MouseButton.LeftButton, pos=QPoint(5, 50))
    QTest.mouseMove(window, QPoint(105, 50))
    QTest.mouseRelease(window, Qt.MouseButton.LeftButton)
    after = Placement.recall()
    assert (after.left, after.width) == (before.left + 100, before.width - 100)
    choose(tray, "Move and resize")
    assert window.windowFlags() & Qt.WindowType.WindowTransparentForInput


def test_the_menu_pauses_and_quits(qt):
    display = WindowDisplay(translating=False, arranging=False)
    feeder = SimpleNamespace(paused=False, stopped=False, ended=False)
    feeder.stop = lambda: setattr(feeder, "stopped", True)
    QTimer.singleShot(0, lambda: [choose(display.tray, label) for label in ("Pause", "Quit")])
    display.run(feeder)
    assert feeder.paused
    assert [row.text for row in display.window.rows] == ["Paused."]


def test_a_place_on_a_screen_that_has_gone_is_brought_back():
    lost = Placement(left=5000, bottom=-900, width=10, font_size=999)
    found = lost.within(QRect(0, 0, 1280, 720), translating=False)
    assert found == Placement(1280 - MIN_WIDTH, 576, MIN_WIDTH, 64)


@pytest.mark.parametrize(
    "stored",
    ["", "[]", '{"left": 1}', '{"left": "a", "bottom": 1, "width": 1e99, "font_size": null}'],
)
def test_a_damaged_memory_is_ignored(stored, tmp_path):
    Placement(1, 2, 300, 20).remember()
    (tmp_path / "config" / "overlay.json").write_text(stored)
    assert Placement.recall() is None


def test_qt_is_told_not_to_take_the_focus_on_macos(qt, monkeypatch):
    monkeypatch.setenv("QT_MAC_SET_RAISE_PROCESS", "1")
    start_qt()
    assert os.environ["QT_MAC_SET_RAISE_PROCESS"] == "0"


def test_each_caption_has_the_font_of_its_own_language(window):
    for segment, (text, language) in enumerate([("直接", "ja"), ("唔該晒", "yue"), ("直接", "zh")]):
        window.show_event(CaptionEvent("final", segment, text, 0, 1, language=language))
    assert [row.font.families()[0][-2:] for row in window.rows] == ["JP", "TC", "SC"]
