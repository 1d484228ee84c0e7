"""SubRip."""

import re

from capgauge.formats.file import File, quoted
from capgauge.formats.markup import without_markup
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import ARROW_TIMES, refuse_without_cues, split_blocks
from capgauge.transcript import Cue, Transcript

_POSITION = r"(?:\s*(?:[XY][12]|align|position|line|size|vertical|region):\S+)*"


def read(file: File) -> Transcript:
    head, blocks = split_blocks(file, ARROW_TIMES)
    following = next(blocks, None)
    if following is None:
        raise refuse_without_cues(file, "SRT")
    title, _, first_line = head.strip().rpartition("\n")
    index = int(first_line) if _is_number(first_line) else None
    if title := (head if index is None else title).strip():
        file.warn(f"{quoted(title)} comes before the first cue, and is left out.", 1)

    cues: list[Cue] = []
    while following:
        (start, end, after_times, body, offset), following = following, next(blocks, None)
        own_index = index
        if following:
            body, index = _take_index(file, body, offset, index)
        if after_times:
            body = re.sub(_POSITION, "", after_times, count=1) + body
        untimed: list[str] = []
        if own_index is not None and "\n\n" in body.rstrip():
            next_index = index if following else None
            body, *untimed = _split_untimed(file, body, offset, own_index, next_index)
        cues += _cues(body, start, end)
        for text in untimed:
            cues += _cues(text, None, None)
    return spoken(file, without_markup(cues))


def _is_number(line: str) -> bool:
    return line.strip().isdecimal() and len(line) < 12


def _take_index(file: File, body: str, offset: int, index: int | None) -> tuple[str, int | None]:
    """Take the next cue's index off the end of a body, where a number there is not speech."""
    rest, _, last = body.rpartition("\n")
    if _is_number(last):
        stands_apart = rest.rstrip(" \t").endswith("\n")
        if index is None:
            if stands_apart and rest.strip():
                return rest, int(last)
        elif stands_apart or int(last) == index + 1 or not rest.strip():
            return rest, int(last)
        else:
            message = f"{quoted(last)} is not the next cue's number, so it is read as speech."
            file.warn(message, offset=offset + len(body) - 1)
    elif index is not None:
        # Parted from its times, or typed as "2." or "#2", only the very next index is not speech.
        rest, _, last = body.rstrip().rpartition("\n")
        if last.strip(" \t#.)") == str(index + 1) and rest.rstrip(" \t").endswith("\n"):
            return rest, index + 1
    return body, None if index is None else index + 1


def _split_untimed(
    file: File, body: str, offset: int, index: int, next_index: int | None
) -> list[str]:
    """Split at the indexes of cues that have lost their times."""
    texts, position = [], 0
    for found in re.finditer(r"(?<=\n\n)(\d{1,9}) *(?:\n[\d:,. >-]*\d:[\d:,. >-]*)?$", body, re.M):
        number = int(found[1])
        if number == index + 1 and number != next_index and body[: found.start()].strip():
            file.warn(f"cue {number} has no times.", offset=offset + found.start())
            texts.append(body[position : found.start()])
            position, index = found.end(), number
    return [*texts, body[position:]]


def _cues(text: str, start: int | None, end: int | None) -> list[Cue]:
    if "\\" in text:
        text = text.replace("\\N", "\n").replace("\\h", " ")
    return [Cue(text, start, end)] if (text := tidy(text)) else []
