"""Marks that working text drops though they may have been said: the dot in .com, the / in $5/hr."""

import re
from collections.abc import Iterator, Sequence

from capgauge.languages.english.phrases import phrases_at, piece
from capgauge.languages.english.units import is_unit, unit
from capgauge.languages.wordings import Phrase, Wording, one_of
from capgauge.languages.working import Working

_AFTER_A_FIGURE = r"\d[\w%°.]*(?: ?[a-z][a-z.]{0,7})? ?"
_BEFORE_A_FIGURE = r"(?= ?[$€£¥]?\d)"
# What must stand before the mark, the mark up to the next word, and the names for it.
_MARKS = [
    (re.compile(before + r"\Z", re.IGNORECASE), re.compile(mark, re.IGNORECASE), names)
    for before, mark, names in (
        ("", r"\.(?=\w)", "dot|point"),
        ("", r"/ ?", "slash|forward slash|per|or|over"),
        (_AFTER_A_FIGURE, r"/ ?", "a|an|divided by|out of"),
        ("", r"://", "colon slash slash|colon forward slash forward slash"),
        ("", r"\\", "backslash"),
        ("", r"_", "underscore"),
        ("", r"-(?=\w)", "dash|hyphen"),
        ("", r":(?=\w)", "colon"),
        ("", r"@ ?", "at"),
        ("", r"# ?", "hashtag|hash|pound|number"),
        ("", r"\* ?", "star|asterisk|times|multiplied by"),
        ("", r"\+ ?", "plus"),
        ("", r"§ ?", "section"),
        (r"\d", r"\^(?=-\d)", "to the power of|to the"),
        ("", r"= ?", "equals|is equal to"),
        (_AFTER_A_FIGURE, rf"[-–~]{_BEFORE_A_FIGURE} ?", "to|through|minus|dash"),
        (r"\d", r"['’′](?= ?\d) ?", "foot|feet"),
    )
]
_CLIPPED = {"because": "cause", "them": "em", "and": "n"}  # after an apostrophe
_LOOK_BACK = 24  # characters


def _by_first_word() -> dict[str, list[tuple[re.Pattern[str], re.Pattern[str], Wording]]]:
    marks: dict[str, list[tuple[re.Pattern[str], re.Pattern[str], Wording]]] = {}
    for before, mark, names in _MARKS:
        for word in {name.split()[0] for name in names.split("|")}:
            marks.setdefault(word, []).append((before, mark, one_of(names)))
    return marks


_NAMED = _by_first_word()
MARK_WORDS = frozenset({*_NAMED, *_CLIPPED})
_SHORT = 1000  # characters; up to here, searching a whole text is cheaper than tracing its tokens


def after_marks(text: Working, start: int, end: int, heard: Sequence[str]) -> Iterator[Phrase]:
    """Tokens `start` to `end`, each with the mark before it, where `heard` names that mark."""
    spoken = text.spoken
    for word in MARK_WORDS.intersection(heard):
        for before, mark, names in _NAMED.get(word, ()):
            if len(spoken) <= _SHORT and not mark.search(spoken):
                continue
            for at in range(start, end):
                gap_start, gap_end = text.spans[at - 1][1] if at else 0, text.spans[at][0]
                found = mark.search(spoken, gap_start, gap_end + 3)
                if (
                    found
                    and found.end() == gap_end
                    and before.search(spoken, max(0, found.start() - _LOOK_BACK), found.start())
                ):
                    yield from _with_mark(text.tokens, at, names, is_rate=found[0][0] == "/")
        if word in _CLIPPED:
            for at in range(start, end):
                if text.tokens[at] == _CLIPPED[word] and spoken.endswith(
                    tuple("'’‘"), 0, text.spans[at][0]
                ):
                    yield Phrase(at, at + 1, Wording(word))


def has_dropped_g(text: Working, at: int) -> bool:
    """Whether an apostrophe ends the word, as in goin'."""
    return text.spoken.startswith(tuple("'’"), text.spans[at][1])


def _with_mark(
    tokens: Sequence[str], at: int, names: Wording, *, is_rate: bool
) -> Iterator[Phrase]:
    token = tokens[at]
    plainly = unit(token) if is_rate and is_unit(token) else piece(token)
    yield Phrase(at, at + 1, Wording((names, plainly)))
    for start, end, wording in phrases_at(tokens, at):
        if start == at:
            yield Phrase(at, end, Wording((names, wording)))
