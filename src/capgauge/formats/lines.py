"""Plain text, an utterance a line."""

from capgauge.formats.file import File
from capgauge.transcript import Transcript


def read(file: File) -> dict[str, Transcript]:
    file.has_own_ids = False
    # Not splitlines(), which also splits at form feeds and Unicode separators.
    lines = file.text.split("\n")
    if not lines[-1]:
        lines.pop()
    return {str(number): Transcript(line) for number, line in enumerate(lines, 1)}
