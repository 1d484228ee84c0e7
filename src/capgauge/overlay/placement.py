"""Where the overlay sits and how large its text is, remembered from run to run."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from platformdirs import user_config_path
from PySide6.QtCore import QPoint, QRect

from capgauge.files import write_whole
from capgauge.overlay.painting import height_needed

FONT_SIZES = (14, 16, 18, 20, 24, 28, 32, 36, 42, 48, 56, 64)
MIN_WIDTH = 240
_MAX_PIXELS = 100_000


@dataclass(frozen=True, slots=True)
class Placement:
    """In pixels. The bottom edge is kept, since larger text grows upwards."""

    left: int
    bottom: int
    width: int
    font_size: int

    @classmethod
    def default(cls, screen: QRect) -> Self:
        width = screen.width() * 3 // 5
        left = screen.left() + (screen.width() - width) // 2
        font_size = _nearest_size(screen.height() // 30)
        return cls(left, screen.bottom() - screen.height() // 16, width, font_size)

    @classmethod
    def recall(cls) -> Self | None:
        """None where nothing usable was stored."""
        try:
            stored = json.loads(_path().read_bytes())
            usable = all(type(n) is int and abs(n) < _MAX_PIXELS for n in stored.values())
            return cls(**stored) if usable else None
        except (OSError, ValueError, TypeError, AttributeError):
            return None

    def remember(self) -> None:
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(), json.dumps(asdict(self)) + "\n")

    @property
    def anchor(self) -> QPoint:
        """The point that decides which screen it is on."""
        return QPoint(self.left + self.width // 2, self.bottom - 1)

    def within(self, screen: QRect, *, translating: bool) -> Self:
        """Moved and narrowed as little as it takes for the captions to be on `screen`."""
        font_size = _nearest_size(self.font_size)
        width = min(max(self.width, MIN_WIDTH), screen.width())
        left = min(max(self.left, screen.left()), screen.left() + screen.width() - width)
        highest = screen.top() + min(
            height_needed(font_size, translating=translating), screen.height()
        )
        bottom = min(max(self.bottom, highest), screen.top() + screen.height())
        return replace(self, left=left, bottom=bottom, width=width, font_size=font_size)

    def with_larger_text(self, steps: int) -> Self:
        index = FONT_SIZES.index(self.font_size) + steps
        return replace(self, font_size=FONT_SIZES[min(max(index, 0), len(FONT_SIZES) - 1)])


def _nearest_size(pixels: int) -> int:
    return min(FONT_SIZES, key=lambda size: abs(size - pixels))


def _path() -> Path:
    return user_config_path("capgauge", appauthor=False) / "overlay.json"
