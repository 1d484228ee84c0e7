"""What SRT, WebVTT and SBV share: a line of times, then the text up to the next such line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from capgauge.formats.file import File, quoted
from capgauge.transcript import Cue, Word

STAMP = r"(?:(\d{1,6}):)?([0-5]?\d):([0-5]?\d)(?:[,.](\d{1,9}))?"
_ARROW = r"[^\S\n]*(?:-->|(?<=\d\d\d )->)[^\S\n]*"
_DAMAGED = (
    # a damaged arrow, before a time with seconds
    r"[^\s\d]{0,3}\d\S{0,30}[^\S\n]{0,9}(?:-+ ?>|[–—]>|→)(?=[^\n]{0,30}\d:\d+[:,.]\d)"
    r"|\d+:\d+:\d+[,.]\d+[-–— ]{1,5}\d+:\d+:\d"
    # a true arrow, with a damaged time before it and no word after, or with a time after it
    r"|(?=[^\n]{0,12}\d[:：] ?\S)[^\n]{0,30}-->(?![^\S\n]*[^\W\d]{2,}\b)"
    r"|\S{0,30}[^\S\n]{0,9}-->[^\S\n]*\d+:\d"
)
_HAS_COLON = r"(?=[^:：\n]*+[:：])"  # rules out most lines of text at once
ARROW_TIMES = rf"\n{_HAS_COLON}[^\S\n]*+(?:{STAMP}{_ARROW}{STAMP}(?!\S)|{_DAMAGED})([^\n]*)"
_LONGEST_COMMENT = 10_000
_SLOWEST, _FASTEST = 0.5, 60  # characters a second
_ENOUGH = 3  # cues


class Block(NamedTuple):
    start_ms: int | None
    end_ms: int | None
    after_times: str
    """The rest of the line of times."""
    body: str
    """Everything from the end of that line to the end of the line before the next times."""
    offset: int
    """Where `body` starts in the file's text."""


def split_blocks(file: File, times_pattern: str, comment: str = "") -> tuple[str, Iterator[Block]]:
    """The text before the first line of times, and the blocks that follow it.

    `comment` matches the opening of a paragraph in which only a true arrow starts a cue.
    """
    text = "\n" + file.text
    matches = re.finditer(times_pattern, text)
    if comment and re.search(comment, text):
        matches = (times for times in matches if not _is_in_comment(times, comment))
    first = next(matches, None)
    if first is None:
        return file.text, iter(())
    return text[1 : first.start()], _blocks(file, text, first, matches)


def _is_in_comment(times: re.Match[str], comment: str) -> bool:
    if "-->" in times[0]:
        return False
    text = times.string
    paragraph = text.rfind("\n\n", max(times.start() - _LONGEST_COMMENT, 0), times.start() + 1)
    return paragraph >= 0 and bool(re.compile(comment).match(text, paragraph))


def _blocks(
    file: File, text: str, first: re.Match[str], rest: Iterator[re.Match[str]]
) -> Iterator[Block]:
    times: re.Match[str] | None = first
    while times:
        following = next(rest, None)
        h1, m1, s1, f1, h2, m2, s2, f2, after_times = times.groups()
        offset = times.end()
        body = text[offset : following.start() if following else None]
        if s1:
            start, end = milliseconds(h1, m1, s1, f1), milliseconds(h2, m2, s2, f2)
            yield Block(start, end, after_times, body, offset - 1)
        else:
            message = f"the times {quoted(times[0])} are damaged. The cue is kept without them."
            file.warn(message, offset=times.start())
            yield Block(None, None, "", body, offset - 1)
        times = following


def milliseconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> int:
    """From the groups of `STAMP`."""
    return _minutes_ms(hours, minutes) + int(seconds + f"{fraction or ''}000"[:3])


@lru_cache(maxsize=8)  # cue after cue falls in the same minute
def _minutes_ms(hours: str | None, minutes: str) -> int:
    return (int(hours or 0) * 60 + int(minutes)) * 60_000


def seconds_to_ms(seconds: str) -> int | None:
    """None for what is no number."""
    try:
        return round(float(seconds) * 1000)
    except (ValueError, OverflowError):
        return None


def refuse_without_cues(file: File, kind: str) -> Exception:
    return file.error(f"no {kind} cues were found. If it is plain text, add --format text.")


def in_true_unit(file: File, cues: list[Cue]) -> list[Cue]:
    """Cues whose times were bare numbers, and were taken for seconds.

    Seconds and milliseconds are a thousand times apart, so the pace of the speech tells which.
    """
    paces = sorted(
        1000 * len(cue.text) / (cue.end_ms - cue.start_ms)
        for cue in cues
        if cue.start_ms is not None and cue.end_ms is not None and cue.end_ms > cue.start_ms
    )
    is_whole = not any((time or 0) % 1000 for cue in cues for time in cue[1:3])
    if not paces or (pace := paces[len(paces) // 2]) >= _SLOWEST / (1 if is_whole else 100):
        return cues
    if not _SLOWEST <= 1000 * pace <= _FASTEST:
        if not is_whole or len(paces) < _ENOUGH:
            return cues  # a few words over long silences
        file.warn("its times are in neither seconds nor milliseconds, and are left out.")
        return [Cue(cue.text, speaker=cue.speaker) for cue in cues]
    return [
        cue._replace(
            start_ms=cue.start_ms and cue.start_ms // 1000,
            end_ms=cue.end_ms and cue.end_ms // 1000,
            words=tuple(Word(text, start // 1000, end // 1000) for text, start, end in cue.words),
        )
        for cue in cues
    ]
