"""A white full-screen window that notes each click in the file named."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLabel


class Backdrop(QLabel):
    def mousePressEvent(self, event):  # noqa: N802
        Path(sys.argv[1]).write_text(f"{event.position().x():.0f} {event.position().y():.0f}")


application = QApplication([])
backdrop = Backdrop(styleSheet="background: white")
backdrop.showFullScreen()
application.exec()
