"""Kaldi text: an id, then the words."""

from array import array

from capgauge.formats.file import File
from capgauge.formats.ids import by_id
from capgauge.formats.sniffing import id_separator, opening_lines
from capgauge.transcript import Transcript


def read(file: File) -> dict[str, Transcript]:
    ids, transcripts, lines = [], [], array("l")
    separator = id_separator(opening_lines(file))
    for number, line in file.lines():
        if not line or line.isspace():
            continue
        id, *text = line.split(separator if separator and separator in line else None, 1)
        if (separator == "|" and line.count("|") > 1) or line.rstrip().count("\t") > 1:
            message = "the line holds several texts. Add a header, and save it as .csv or .tsv."
            raise file.error(message, number)
        ids.append(id.strip())
        transcripts.append(Transcript(text[0].strip() if text else ""))
        lines.append(number)
    return by_id(file, ids, transcripts, lines)
