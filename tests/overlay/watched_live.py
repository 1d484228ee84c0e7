"""`capgauge live`, noting in the file named first each line that its window paints."""

import os
import sys
from pathlib import Path

from capgauge.cli import main


def watch(log):
    from capgauge.overlay import window

    paint = window.paint

    def paint_and_note(painter, rows):
        paint(painter, rows)
        with log.open("a", encoding="utf-8") as file:
            file.writelines(f"{row.style}: {row.text}\n" for row in rows)

    window.paint = paint_and_note


if "DISPLAY" in os.environ:
    watch(Path(sys.argv[1]))
main(["live", *sys.argv[2:]])
