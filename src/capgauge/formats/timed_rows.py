"""A table whose rows are the timed cues of one recording, as Whisper's TSV is."""

import re
from unicodedata import normalize

from capgauge.formats import columns
from capgauge.formats.file import File
from capgauge.formats.grid import Table
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import STAMP, in_true_unit, milliseconds, seconds_to_ms
from capgauge.transcript import Cue, Transcript


def timed_document(file: File, table: Table, text: int) -> Transcript | None:
    """None unless the table has a column of starts and one of ends or durations."""
    start, end = table.find(*columns.START), table.find(*columns.END)
    until = end if end is not None else table.find(*columns.DURATION)
    if start is None or until is None:
        return None
    in_ms = columns.column_key(table.header[start]).endswith("ms")
    is_bare = not in_ms and not any(":" in row[start] for row in table.rows)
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
    timed = in_true_unit(file, cues) if is_bare else cues
    # Whisper and whisper.cpp write these columns, in milliseconds.
    file.machine_made = timed != cues and table.header == ["start", "end", "text"]
    return spoken(file, timed)


def _time(cell: str, in_ms: bool) -> int | None:
    cell = normalize("NFKC", cell)
    if clock := re.fullmatch(STAMP, cell.strip()):
        return milliseconds(*clock.groups())
    time = seconds_to_ms(cell.replace(",", "."))
    return time // 1000 if time is not None and in_ms else time
