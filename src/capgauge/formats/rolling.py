"""Rolling captions, which show each line again as it scrolls up."""

from itertools import pairwise

from capgauge.transcript import Cue, Word

_MOST_ROWS = 4  # of roll-up captions on television; YouTube has two
_LEAST_GROWTHS = 4  # a speaker who starts again a few times is no live captioner
_MOMENT_MS = 50  # YouTube shows a finished line alone for 10 ms


def unroll(cues: list[Cue]) -> list[Cue]:
    """Each line once, if the file as a whole rolls. Otherwise repetition is real, and stays."""
    cues = _completed(cues)
    if not _is_rolling(cues):
        return cues
    fresh = cues[:1]
    for before, cue in pairwise(cues):
        lines = cue.text.split("\n")
        if carried := _carried_lines(before.text, lines):
            words = without_opening(cue.words, "".join(lines[:carried]))
            fresh.append(cue._replace(text="\n".join(lines[carried:]), words=words))
        elif not _holds_still(before, cue):
            fresh.append(cue)
    return fresh


def _completed(cues: list[Cue]) -> list[Cue]:
    """Each line as it ends up, if the file as a whole shows its lines growing word by word."""
    texts, least = [cue.text for cue in cues], max(_LEAST_GROWTHS, len(cues) / 2)
    if sum(map(str.startswith, texts[1:], texts)) < least:  # rules out most files at once
        return cues
    grows = list(map(_grows_into, cues, cues[1:]))
    if sum(grows) < least:
        return cues
    whole = cues[:1]
    for cue, has_grown in zip(cues[1:], grows, strict=True):
        whole.append(cue._replace(start_ms=whole.pop().start_ms) if has_grown else cue)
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


def _holds_still(before: Cue, cue: Cue) -> bool:
    """Whether a cue only keeps earlier lines on the screen, rather than saying them again."""
    if cue.start_ms is None or before.end_ms is None or not _ends_with(before.text, cue.text):
        return False
    return _is_brief(cue) or (cue.start_ms - before.end_ms <= _MOMENT_MS and not _is_brief(before))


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
