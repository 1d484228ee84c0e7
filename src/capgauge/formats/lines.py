"""Plain text, an utterance a line."""

from capgauge.formats.file import File
from capgauge.transcript import Transcript


def read(file: File) -> dict[str, Transcript]:
    return numbered(file, file.text)


def numbered(file: File, text: str) -> dict[str, Transcript]:
    file.has_own_ids = False
    # Not splitlines(), which also splits at form feeds and Unicode separators.
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return dict(zip(map(str, range(1, len(lines) + 1)), map(Transcript, lines), strict=True))
