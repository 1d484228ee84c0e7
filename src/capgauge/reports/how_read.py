"""How each side of a result was read, and which of its words were not scored."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from capgauge.reports.figures import clock, file_names, first_few, language_name, plural, unit_name
from capgauge.reports.report import Report
from capgauge.reports.sections import Cell, Section, Table
from capgauge.reports.tables import quote
from capgauge.transcript import AsideKind, Source

_FORMATS = {
    "text": "plain text",
    "lines": "an utterance a line",
    "kaldi": "Kaldi text (ids first)",
    "vtt": "WebVTT",
    "jsonl": "JSON Lines",
    "json3": "YouTube json3",
    "capgauge": "stored text",
    "aws": "Amazon JSON",
    "assemblyai": "AssemblyAI JSON",
    "amivoice": "AmiVoice JSON",
    "elevenlabs": "ElevenLabs JSON",
    **{name: f"{name.title()} JSON" for name in ("azure", "deepgram", "google", "whisper")},
}
_KINDS = {
    "label": "labels",
    "annotation": "annotations",
    "repeat": "repeated cues (--keep-repeats reads them)",
}


def how_read(report: Report) -> list[str]:
    """A line for the reference, and one for each system."""
    first = next(iter(report.scores.values()))
    languages = " and ".join(map(language_name, first.by("language")))
    if first.language_is_doubtful:
        languages += " (from too few words to be sure; --language sets it)"
    sides = [("Reference", first, 0, [languages])]
    sides += [
        (f"Hypothesis {name}" if report.comparison else "Hypothesis", score, 1, [])
        for name, score in report.scores.items()
    ]
    lines = []
    for name, score, side, more in sides:
        facts = ", ".join(filter(None, [describe(score.sources()[side]), *more]))
        aside = _set_aside_words(score.set_aside[side], unit_name(score.unit))
        if facts or aside:
            lines.append(f"{name}: {'; '.join(filter(None, [facts, aside]))}.")
    return lines


def describe(sources: Sequence[Source]) -> str:
    """Their names, formats, columns and encodings."""
    if not sources:
        return ""
    columns = (source.column and f"column “{source.column}”" for source in sources)
    ids = (
        f"ids from “{source.id_column}”" if source.id_column else "paired by row"
        for source in sources
        if source.column and not source.is_document
    )
    formats = (_FORMATS.get(source.format, source.format.upper()) for source in sources)
    files = file_names(sources) if len(sources) == 1 else plural(len(sources), "file")
    facts = (first_few(each) for each in (formats, columns, ids, _encodings(sources)))
    return ", ".join(filter(None, [files, *facts]))


def set_aside(report: Report, limit: int | None) -> Section:
    """Each stretch that was not scored."""
    rows = list(islice(_set_aside_rows(report), None if limit is None else limit + 1))
    table = Table(("Side", "Item", "Time", "As", "Text"), rows[:limit])
    more = ["… and more; --all shows every one."] if len(rows) > len(table.rows) else []
    if not any(row[2] for row in table.rows):
        table = table.without("Time")
    return Section("Set aside, and not scored", [table, *more] if table.rows else [])


def _set_aside_rows(report: Report) -> Iterator[Sequence[Cell]]:
    first = next(iter(report.scores.values()))
    sides = [("reference", first, 0), *((name, score, 1) for name, score in report.scores.items())]
    for name, score, side in sides:
        for item in score.with_set_aside() if score.set_aside[side] else ():
            for kind, text, time, _ in item.set_aside[side]:
                yield name, item.id, clock(time), kind, quote(text.strip())


def _encodings(sources: Sequence[Source]) -> Iterator[str]:
    """A guessed encoding comes with its files, so that a wrong guess can be traced."""
    texts = [source for source in sources if source.format not in ("xlsx", "docx")]
    found = Counter(source.encoding for source in texts)
    for encoding in found:
        own = [source for source in texts if source.encoding == encoding]
        is_named = encoding and len(found) > 1
        yield f"{encoding} ({file_names(own)})" if is_named else encoding or "UTF-8"


def _set_aside_words(words: Mapping[AsideKind, int], unit: str) -> str:
    parts = [f"{plural(count, unit)} as {_KINDS[kind]}" for kind, count in sorted(words.items())]
    return f"set aside {', '.join(parts)}" if parts else ""
