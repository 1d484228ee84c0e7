"""Plain text, as one document. Meeting tools and video pages put a time over each passage."""

import re
from itertools import pairwise
from typing import NamedTuple

from capgauge.formats.file import File, quoted
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import STAMP, milliseconds
from capgauge.transcript import Cue, Transcript

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d\d(?:[.,]\d{1,3})?"
_SPAN = (
    rf"[\[(（]?(?P<time>{_TIME})(?P<clock> ?[AP]M)?(?: *(?:-+>|[-–]) *(?P<end>{_TIME}))?[\])）]?"
)
_NAME = r"(?P<name>\[[^\[\]\n]{1,60}\]|[^\W\d][^\n:\[\]]{0,60}?)"
_GAP = r"(?P<gap>[ \t]{1,40}|: |[ \t]?[-–|][ \t]?|(?=[(（]))"
_SPOKEN_TIME = (
    r"\n\d+ (?:hour|minute|second)s?(?:, \d+ (?:minute|second)s?)*$"  # for screen readers
)
_HEADINGS = (
    rf"^ *+(?:{_NAME}{_GAP})?{_SPAN}[:：]?[ \t]*$(?:{_SPOKEN_TIME})?",  # Otter, Teams, Zoom
    rf"^ *+{_SPAN}[ \t]++{_NAME}:?[ \t]*+\n(?= *+\n? *+[^\d\s\[(])",  # Word
    rf"^ *+{_SPAN}(?:[ \t]++[-–|]|:)?[ \t]++(?=\S)",
    rf"^ *+{_NAME}{_GAP}{_SPAN}[:：]?[ \t]++(?=\S)",
)
_NUMBERED_SPEAKER = re.compile(r"^((?:Speaker|話者|说话人) ?\d+)\n", re.MULTILINE)
_NOTICE = re.compile(
    r"^(?:Transcribed by https://otter\.ai|.{1,60} (?:started|stopped) transcription)$", re.M
)
_LEAST_TIMES = 3
_MINUTE_MS = 60_000
_LONGEST_NAME = 3  # words
_LONGEST_TITLE = 1000  # characters


class _Heading(NamedTuple):
    line: re.Match[str]
    start_ms: int
    name: str | None


def read(file: File) -> Transcript:
    return read_prose(file, file.text.strip())


def read_prose(file: File, text: str) -> Transcript:
    patterns = _HEADINGS if re.search(r"\d:\d\d", text) else ()
    layouts = (
        list(filter(None, map(_heading, re.finditer(pattern, text, re.MULTILINE))))
        for pattern in patterns
    )
    if headings := max(
        (each for each in layouts if _mark_passages(each, text)), key=len, default=[]
    ):
        return _passages(file, text, headings)
    _, *turns = _NUMBERED_SPEAKER.split(text) if _NUMBERED_SPEAKER.match(text) else [text]
    for name in turns[::2]:
        file.set_aside("label", name)
    cues = [
        Cue(tidy(said), speaker=name) for name, said in zip(turns[::2], turns[1::2], strict=True)
    ]
    return Transcript.from_cues(cue for cue in cues if cue.text) if cues else Transcript(text)


def _heading(line: re.Match[str]) -> _Heading | None:
    from capgauge.languages.speaker_labels import could_be_a_name

    name, start = line.groupdict().get("name"), _milliseconds(line["time"])
    if start is None:
        return None
    if name is None:
        return _Heading(line, start, None)
    bare = re.sub(r"[,|]| ?[(（].*[)）]", "", name)  # Lee, Ann (Guest)
    is_set_apart = name[0] == "[" or len(line.groupdict().get("gap") or "") > 1
    if could_be_a_name(bare) or (is_set_apart and len(bare.split()) <= _LONGEST_NAME):
        return _Heading(line, start, name.strip("[] "))
    return None


def _milliseconds(time: str | None) -> int | None:
    found = re.fullmatch(STAMP, time or "")
    return milliseconds(*found.groups()) if found else None


def _mark_passages(headings: list[_Heading], text: str) -> bool:
    """Whether these are the file's own times, and not a timetable or verses that were read out."""
    if not headings:
        return False
    first, starts = headings[0], [heading.start_ms for heading in headings]
    ends = [heading.line.start() for heading in headings[1:]] + [len(text)]
    filled = sum(
        bool(text[h.line.end() : end].strip()) for h, end in zip(headings, ends, strict=True)
    )
    if 2 * filled <= len(headings) or 10 * sum(a > b for a, b in pairwise(starts)) > len(starts):
        return False
    is_stamp = first.start_ms < _MINUTE_MS or first.line["time"].count(":") > 1
    is_set_apart = len(first.line.groupdict().get("gap") or "") > 1
    if not first.line[0].endswith("\n") and text[first.line.end() : first.line.end() + 1] != "\n":
        return is_stamp and len(headings) >= _LEAST_TIMES  # at the start of lines of text
    if len(headings) == 1:
        return bool(first.name) and is_stamp and (is_set_apart or first.line.start() == 0)
    if not first.name:
        return is_stamp or len(headings) >= _LEAST_TIMES
    recurs = len({heading.name for heading in headings}) <= len(headings) / 2
    return is_stamp or is_set_apart or (recurs and len(headings) > _LEAST_TIMES)


def _passages(file: File, text: str, headings: list[_Heading]) -> Transcript:
    first = headings[0]
    cues = []
    if title := tidy(text[: first.line.start()]):
        # Nothing was said before the first second, and a meeting's title is no sentence.
        is_title = first.start_ms < 1000 or (first.name and title[-1] not in ".!?。！？")
        if is_title and len(title) <= _LONGEST_TITLE:
            file.warn(f"{quoted(title)} comes before the first time, and is left out.", 1)
            file.set_aside("annotation", title)
        else:
            cues.append(Cue(title))
    is_zooms = (first.line.groupdict().get("name") or "").startswith("[")
    zero = first.start_ms if is_zooms else 0  # Zoom gives the time of day
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        said = text[heading.line.end() : following.line.start() if following else None]
        start = max(heading.start_ms - zero, 0)
        end = _milliseconds(heading.line["end"]) or (following or heading).start_ms - zero
        for notice in _NOTICE.findall(said):
            file.set_aside("annotation", notice, start)
        file.set_aside("label", heading.line[0].strip(), start)
        if said := tidy(_NOTICE.sub("", said)):
            cue = Cue(said, speaker=heading.name)
            is_timed = not heading.line["clock"]
            cues.append(cue._replace(start_ms=start, end_ms=max(start, end)) if is_timed else cue)
    return spoken(file, cues, has_repeats=False)
