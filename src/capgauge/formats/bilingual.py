"""Subtitles that show each line in two languages, of which at most one was spoken."""

from itertools import groupby

from capgauge.formats.file import File
from capgauge.transcript import Cue

_SAMPLE = 24  # cues from the middle, clear of credits and opening songs


def in_one_language(file: File, cues: list[Cue]) -> list[Cue]:
    """The cues as they are, or the half that the user picked. With no pick, a refusal."""
    first = max(len(cues) - _SAMPLE, 0) // 2
    sample = [lines for _, lines in _screens(cues[first : first + _SAMPLE])]
    tall = [lines for lines in sample if len(lines) > 1]
    if len(tall) < 2 or 2 * len(tall) <= len(sample) or not (codes := _two_languages(tall)):
        return cues
    from capgauge.languages import english_name, language_code

    wanted = file.options.subtitle_language and language_code(file.options.subtitle_language)
    if wanted not in codes:
        names = " over ".join(f"{english_name(code)} ({code})" for code in codes)
        raise file.error(
            f"its cues are in two languages, {names}. Pick the one that was spoken with "
            "--subtitle-language CODE."
        )
    half = codes.index(wanted)
    scripts = [is_latin(" ".join(lines[edge] for lines in tall)) for edge in (0, -1)]
    kept = []
    for cue, lines in _screens(cues):
        halves = _halves(lines, scripts)
        if halves[half]:
            kept.append(cue._replace(text="\n".join(halves[half]), words=()))
        if halves[1 - half]:
            file.set_aside("annotation", " ".join(halves[1 - half]), cue.start_ms)
    return kept


def is_latin(text: str) -> bool | None:
    """Whether it is mostly in Latin letters. None if it has no letters."""
    letters = [letter for letter in text if letter.isalpha()]
    # Another script borrows Latin words, and takes fewer characters to say as much.
    return 4 * sum(letter >= "\u0250" for letter in letters) < len(letters) if letters else None


def _screens(cues: list[Cue]) -> list[tuple[Cue, list[str]]]:
    """The lines that are shown together, each with the first of their cues."""
    together = groupby(cues, lambda cue: cue[1:4] if cue.start_ms != cue.end_ms else id(cue))
    return [
        (shown[0], [line for cue in shown for line in cue.text.split("\n")])
        for shown in (list(group) for _, group in together)
    ]


def _two_languages(screens: list[list[str]]) -> list[str]:
    """The languages of the top lines and of the bottom ones, where they differ."""
    from capgauge.languages.detection import detect

    edges = [[lines[edge] for lines in screens] for edge in (0, -1)]
    top, bottom = map(detect, edges)
    scripts = [{is_latin(above), is_latin(below)} for above, below in zip(*edges, strict=True)]
    by_script = 4 * scripts.count({True, False}) >= 3 * len(screens)
    differ = top.code != bottom.code and (by_script or (top.sure and bottom.sure))
    return [top.code, bottom.code] if differ else []


def _halves(lines: list[str], scripts: list[bool | None]) -> tuple[list[str], list[str]]:
    """By script where that tells them apart, and otherwise by place."""
    own = list(map(is_latin, lines))
    if scripts[0] != scripts[1] and (len(lines) == 1 or set(own) == set(scripts)):
        return (
            [line for line, script in zip(lines, own, strict=True) if script != scripts[1]],
            [line for line, script in zip(lines, own, strict=True) if script != scripts[0]],
        )
    if len(lines) == 1:  # a name or a number, the same in both
        return lines, lines
    middle = (len(lines) + 1) // 2
    return lines[:middle], lines[middle:]
