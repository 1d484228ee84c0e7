"""NIST ctm: a timed word on each line."""

from collections import Counter
from collections.abc import Iterator

from capgauge.formats.file import File
from capgauge.formats.nist import (
    NO_WORD,
    Options,
    content_lines,
    distinct,
    untagged,
    written_out,
)
from capgauge.formats.timed_blocks import seconds_to_ms
from capgauge.transcript import Cue, Transcript, Word

_Place = tuple[Word, Options]


def read(file: File) -> dict[str, Transcript]:
    """A transcript for each recording, or for each channel of one that has several."""
    tracks: dict[tuple[str, str], list[_Place]] = {}
    for track, place in _places(file):
        places = tracks.setdefault(track, [])
        if place[0].text:
            places.append(place)
    channels = Counter(recording for recording, _ in tracks)
    transcripts = {}
    for (recording, channel), places in tracks.items():
        id = recording if channels[recording] == 1 else f"{recording}_{channel}"
        if id in transcripts:
            raise file.error(f"two recordings would both have the id '{id}'. Rename one.")
        transcripts[id] = _transcript(places, {"recording": recording, "channel": channel})
    return transcripts


def _places(file: File) -> Iterator[tuple[tuple[str, str], _Place]]:
    alternatives: list[list[Word]] = []  # between <ALT_BEGIN> and <ALT_END>
    opened = 0
    for number, line in content_lines(file):
        recording, channel, begin, duration, token = [*line.split(None, 5), *[""] * 4][:5]
        marker = token.upper() if token.startswith("<") else ""
        if marker in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            if bool(alternatives) == (marker == "<ALT_BEGIN>"):
                raise file.error(f"{token} is out of place.", number)
            if marker == "<ALT_END>":
                yield (recording, channel), _one_place(alternatives)
                alternatives = []
            else:
                opened = opened if alternatives else number
                alternatives.append([])
            continue
        start_ms, length_ms = seconds_to_ms(begin), seconds_to_ms(duration)
        if start_ms is None or length_ms is None or not token:
            raise file.error("a line is: recording, channel, start, duration, word.", number)
        word = Word("" if token == NO_WORD else untagged(token), start_ms, start_ms + length_ms)
        if alternatives:
            alternatives[-1].append(word)
        else:
            yield (recording, channel), (word, (word.text,))
    if alternatives:
        raise file.error("<ALT_BEGIN> has no <ALT_END>.", opened)


def _one_place(alternatives: list[list[Word]]) -> _Place:
    """Alternatives take the time of their latest word, as they do in sclite."""
    options = distinct(" ".join(word.text for word in words).strip() for words in alternatives)
    words = (word for words in alternatives for word in words)
    latest = max(words, key=lambda word: word.start_ms + word.end_ms, default=Word("", 0, 0))
    return latest._replace(text=options[0]), options


def _transcript(places: list[_Place], columns: dict[str, str]) -> Transcript:
    if not places:
        return Transcript("", columns=columns)
    places.sort(key=lambda place: place[0].start_ms)
    text, choices = written_out(options for _, options in places)
    words = tuple(word for word, _ in places)
    cue = Cue(text, words[0].start_ms, max(word.end_ms for word in words), None, words)
    return Transcript(text, (cue,), columns=columns, choices=choices)
