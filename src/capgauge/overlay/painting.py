"""Laying out and drawing a scene, each line on a dark plate so that any background will do."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from capgauge.overlay.board import Caption, Scene, Style
from capgauge.overlay.line_breaks import break_lines, is_traditional

NOTICE_ROWS = 2
ORIGINAL_ROWS = 4
TRANSLATION_ROWS = 3

# Over pure white, the plate leaves the dimmest text a contrast above WCAG's 4.5 to 1.
PLATE = QColor(0, 0, 0, 212)
COLOURS: dict[Style, QColor] = {
    "final": QColor("#ffffff"),
    "provisional": QColor("#b8bec6"),
    "translation": QColor("#ffe680"),
    "missing": QColor("#b8bec6"),
    "notice": QColor("#ffb870"),
}
_SMALL: tuple[Style, ...] = ("missing", "notice")
_SMALL_SCALE = 0.7
_ROW_SCALE = 1.5
_PADDING_SCALE = 0.4

# One Han character is drawn differently in each country, so each has its own fonts.
_JAPANESE_FONTS = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI", "Meiryo"]
_SIMPLIFIED_FONTS = ["Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei UI"]
_TRADITIONAL_FONTS = ["Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei UI"]


class Row(NamedTuple):
    """One line of text, and where its plate goes."""

    text: str
    style: Style
    font: QFont
    plate: QRect


def height_needed(font_size: int, *, translating: bool) -> int:
    return (NOTICE_ROWS + ORIGINAL_ROWS + TRANSLATION_ROWS * translating) * _row_height(font_size)


def lay_out(scene: Scene, width: int, font_size: int) -> list[Row]:
    """Originals grow upwards from a fixed line, translations downwards: neither moves the other."""
    above = [
        *_lines(scene.notices, width, font_size)[:NOTICE_ROWS],
        *_lines(scene.originals, width, font_size)[-ORIGINAL_ROWS:],
    ]
    below = _lines(scene.translations, width, font_size)[-TRANSLATION_ROWS:]
    first = NOTICE_ROWS + ORIGINAL_ROWS - len(above)
    return [
        row._replace(plate=row.plate.translated(0, number * _row_height(font_size)))
        for number, row in enumerate(above + below, start=first)
    ]


def paint(painter: QPainter, rows: Iterable[Row]) -> None:
    for row in rows:
        painter.fillRect(row.plate, PLATE)
        painter.setFont(row.font)
        painter.setPen(COLOURS[row.style])
        painter.drawText(row.plate, Qt.AlignmentFlag.AlignCenter, row.text)
        if row.style == "provisional":
            _underline(painter, row)


def _underline(painter: QPainter, row: Row) -> None:
    """Dots mark provisional text without colour, and without changing its width."""
    size = row.font.pixelSize()
    painter.setPen(QPen(COLOURS[row.style], max(1, size // 14), Qt.PenStyle.DotLine))
    inset, rise = round(size * _PADDING_SCALE), max(1, size // 10)
    painter.drawLine(
        row.plate.bottomLeft() + QPoint(inset, -rise),
        row.plate.bottomRight() - QPoint(inset, rise),
    )


def _row_height(font_size: int) -> int:
    return round(font_size * _ROW_SCALE)


def _lines(captions: Iterable[Caption], width: int, font_size: int) -> list[Row]:
    return [row for caption in captions for row in _wrapped(caption, width, font_size)]


def _wrapped(caption: Caption, width: int, font_size: int) -> list[Row]:
    font = _font(caption, font_size)
    metrics = QFontMetrics(font)

    def plate_width(line: str) -> int:
        return metrics.horizontalAdvance(line) + 2 * round(font_size * _PADDING_SCALE)

    # Lines start at the left edge: centred ones would shift under the eye with each new word.
    return [
        Row(line, caption.style, font, QRect(0, 0, plate_width(line), _row_height(font_size)))
        for line in break_lines(caption.text, caption.language, lambda x: plate_width(x) <= width)
    ]


def _font(caption: Caption, font_size: int) -> QFont:
    font = QFont()
    language = (caption.language or "").partition("-")[0]
    if language == "ja":
        font.setFamilies(_JAPANESE_FONTS)
    elif language in ("zh", "yue"):
        font.setFamilies(_TRADITIONAL_FONTS if is_traditional(caption.text) else _SIMPLIFIED_FONTS)
    font.setPixelSize(round(font_size * _SMALL_SCALE) if caption.style in _SMALL else font_size)
    font.setItalic(caption.style == "missing")
    return font
