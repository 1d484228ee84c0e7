"""NIST trn: the words, then an id in parentheses."""

from array import array

from capgauge.formats.file import File
from capgauge.formats.ids import by_id
from capgauge.formats.nist import content_lines, parse_text
from capgauge.transcript import Transcript


def read(file: File) -> dict[str, Transcript]:
    ids, transcripts, lines = [], [], array("l")
    for number, line in content_lines(file):
        words, bracket, id = line.rpartition("(")
        if not bracket or not id.endswith(")") or not id[:-1].strip():
            raise file.error("the line does not end with an id in parentheses.", number)
        text, choices = parse_text(file, words.rstrip(), number)
        ids.append(id[:-1].strip())
        transcripts.append(Transcript(text, choices=choices))
        lines.append(number)
    return by_id(file, ids, transcripts, lines)
