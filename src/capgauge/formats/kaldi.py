"""Kaldi text: an id, then the words."""

from array import array

from capgauge.formats.file import File
from capgauge.formats.ids import by_id
from capgauge.transcript import Transcript


def read(file: File) -> dict[str, Transcript]:
    ids, transcripts, lines = [], [], array("l")
    for number, line in file.lines():
        if fields := line.split(None, 1):
            ids.append(fields[0])
            transcripts.append(Transcript(fields[1].rstrip() if len(fields) > 1 else ""))
            lines.append(number)
    return by_id(file, ids, transcripts, lines)
