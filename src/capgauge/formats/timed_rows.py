"""A table whose rows are the timed cues of one recording, as Whisper's TSV is."""

import re
from unicodedata import normalize

from capgauge.formats import columns
from capgauge.formats.file import File
from capgauge.formats.grid import Table
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import STAMP, milliseconds, seconds_to_ms
from capgauge.transcript import Cue, Transcript


def timed_document(file: File, table: Table, text: int) -> Transcript | None:
    """None unless the table has a column of starts and one of ends or durations."""
    start, end = table.find(*columns.START), table.find(*columns.END)
    until = end if end is not None else table.find(*columns.DURATION)
    if start is None or until is None:
        return None
    is_whispers = file.format == "tsv" and table.header == ["start", "end", "text"]
    file.machine_made = is_whispers = is_whispers and all(row[0].isdigit() for row in table.rows)
    in_ms = is_whispers or columns.column_key(table.header[start]).endswith("ms")
    speaker = table.find(*columns.SPEAKER)

    cues = []
    for row, line in zip(table.rows, table.lines, strict=True):
        start_ms, end_ms = _time(row[start], in_ms), _time(row[until], in_ms)
        if start_ms is None or end_ms is None:
            file.warn("the times are damaged. The row is kept without them.", line)
            start_ms = end_ms = None
        elif end is None:
            end_ms += start_ms
        if said := tidy(row[text]):
            name = None if speaker is None else row[speaker].strip() or None
            cues.append(Cue(said, start_ms, end_ms, name))
    return spoken(cues)


def _time(cell: str, in_ms: bool) -> int | None:
    cell = normalize("NFKC", cell)
    if clock := re.fullmatch(STAMP, cell.strip()):
        return milliseconds(*clock.groups())
    time = seconds_to_ms(cell.replace(",", "."))
    return time // 1000 if time is not None and in_ms else time
