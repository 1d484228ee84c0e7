"""Plain text, as one document."""

from capgauge.formats.file import File
from capgauge.transcript import Transcript


def read(file: File) -> Transcript:
    return Transcript(file.text.strip())
