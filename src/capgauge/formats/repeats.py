"""Text that subtitles show more than once: rolling captions, growing lines and doubled cues."""

from collections import Counter
from itertools import pairwise

from capgauge.formats.file import File
from capgauge.transcript import Cue, Word

_MOST_ROWS = 4  # of roll-up captions on television; YouTube has two
_LEAST_GROWTHS = 4  # a speaker who starts again a few times is no live captioner
_MOMENT_MS = 50  # YouTube shows a finished line alone for 10 ms


def once(file: File, cues: list[Cue]) -> list[Cue]:
    """Each line as often as it was said. A recogniser's loop is kept, as is a speaker's."""
    # Nobody says a thing twice at once. Three times or more is a loop whose clock has stuck.
    return _unrolled(file, _completed(file, distinct(file, cues, up_to=2)))


def distinct(file: File, cues: list[Cue], *, up_to: int | None = None) -> list[Cue]:
    """Without the cues that repeat another's text and times. More than `up_to` alike all stay."""
    if file.options.keep_repeats or len({cue.start_ms for cue in cues}) == len(cues):
        return cues
    counts = Counter(cues)
    kept = []
    for cue in cues:
        if not counts[cue]:
            file.set_aside("repeat", cue.text, cue.start_ms)
            continue
        kept.append(cue)
        if cue.start_ms != cue.end_ms and counts[cue] <= (up_to or len(cues)):
            counts[cue] = 0
    return kept


def _unrolled(file: File, cues: list[Cue]) -> list[Cue]:
    """Each line once, if the file as a whole rolls."""
    if not _is_rolling(cues):
        return cues
    fresh = cues[:1]
    for index, (before, cue) in enumerate(pairwise(cues), 1):
        lines = cue.text.split("\n")
        if carried := _carried_lines(before.text, lines):
            file.set_aside("repeat", "\n".join(lines[:carried]), cue.start_ms)
            words = without_opening(cue.words, "".join(lines[:carried]))
            fresh.append(cue._replace(text="\n".join(lines[carried:]), words=words))
        elif _holds_still(before, cue, cues[max(index - 2, 0) : index + 2]):
            file.set_aside("repeat", cue.text, cue.start_ms)
        else:
            fresh.append(cue)
    return fresh


def _completed(file: File, cues: list[Cue]) -> list[Cue]:
    """Each line as it ends up, if the file as a whole shows its lines growing word by word."""
    texts, least = [cue.text for cue in cues], max(_LEAST_GROWTHS, len(cues) / 2)
    if sum(map(str.startswith, texts[1:], texts)) < least:  # rules out most files at once
        return cues
    grows = list(map(_grows_into, cues, cues[1:]))
    if sum(grows) < least:
        return cues
    whole = cues[:1]
    for cue, has_grown in zip(cues[1:], grows, strict=True):
        if has_grown:
            shorter = whole.pop()
            file.set_aside("repeat", shorter.text, shorter.start_ms)
            cue = cue._replace(start_ms=shorter.start_ms)
        whole.append(cue)
    return whole


def _grows_into(before: Cue, cue: Cue) -> bool:
    if not cue.text.startswith(before.text) or cue.start_ms is None or before.end_ms is None:
        return False
    added = cue.text[len(before.text) :]
    # A new line is scrolling, and "no" then "no no" is a chant.
    is_new = added[:1] not in ("", "\n") and not set(added.split()) <= set(before.text.split()[-1:])
    return is_new and cue.start_ms - before.end_ms <= _MOMENT_MS


def _is_rolling(cues: list[Cue]) -> bool:
    tall = scrolled = changed = 0
    for before, text in pairwise([cue.text for cue in cues]):
        may_repeat = text.partition("\n")[0] in before
        if may_repeat and _ends_with(before, text):
            continue  # a plain repeat shows nothing either way
        changed += 1
        if "\n" in text:
            tall += 1
            scrolled += may_repeat and _carried_lines(before, text.split("\n")) > 0
    if any(cue.words for cue in cues):
        return scrolled > tall / 2 or any(map(_is_brief_repeat, cues, cues[1:]))
    # One carried line can be chance. After each pause a rolling file starts again on one line.
    return scrolled >= 2 and scrolled > tall / 2 and scrolled >= changed / 3


def _carried_lines(before: str, lines: list[str]) -> int:
    """How many of a cue's first lines ended the cue before, with a new line below them."""
    for count in range(min(len(lines), _MOST_ROWS) - 1, 0, -1):
        if _ends_with(before, "\n".join(lines[:count])):
            return count
    return 0


def _ends_with(text: str, lines: str) -> bool:
    return text.endswith(lines) and (len(text) == len(lines) or text[-len(lines) - 1] == "\n")


def _holds_still(before: Cue, cue: Cue, around: list[Cue]) -> bool:
    """Whether a cue only keeps earlier lines on the screen, rather than saying them again."""
    if cue.start_ms is None or before.end_ms is None or not _ends_with(before.text, cue.text):
        return False
    if _is_brief(cue):
        return True
    times_shown = sum(other.text == cue.text and not _is_brief(other) for other in around)
    is_loop = cue.text == before.text and times_shown > 2
    return not is_loop and cue.start_ms - before.end_ms <= _MOMENT_MS and not _is_brief(before)


def _is_brief_repeat(before: Cue, cue: Cue) -> bool:
    return _is_brief(cue) and _ends_with(before.text, cue.text)


def _is_brief(cue: Cue) -> bool:
    start, end = cue.start_ms, cue.end_ms
    return start is not None and end is not None and end - start <= _MOMENT_MS


def without_opening(words: tuple[Word, ...], opening: str) -> tuple[Word, ...]:
    """A cue's timed words, less those that spell the opening of its text."""
    letters = len("".join(opening.split()))
    skipped = 0
    while letters > 0 and skipped < len(words):
        letters -= len(words[skipped].text)
        skipped += 1
    return words[skipped:]
