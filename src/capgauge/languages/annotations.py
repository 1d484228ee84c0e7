"""What a text carries besides speech: sound tags, stage directions, times, readings and labels.

A bracket is judged by its words and the punctuation around it, never by where a cue or line ends.
Whatever may yet have been said is optional: it adds nothing to N, and saying it is no error.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from capgauge.languages.working import CJK

_ANY = re.compile(r"[\[(<{*>［（＜｛【〈《〔＞≫]")
_LONGEST = 1000  # characters between a bracket and its partner


def _pair(opening: str, closing: str) -> str:
    """A bracket and its partner, with at most one more level of them inside."""
    inside = f"[^{opening}{closing}]{{0,{_LONGEST}}}+"
    return f"[{opening}]{inside}(?:[{opening}]{inside}[{closing}]{inside}){{0,20}}+[{closing}]"


_BRACKETS = re.compile(
    "(?P<square>" + _pair(r"\[［【", r"\]］】") + ")|(?P<round>" + _pair("(（", ")）") + ")"
    r"|[<{＜｛〈《〔*][^<>{}＜＞〈〉《》*]{1,60}[>}＞｝〉》〕*]"
)
_DIARISED = re.compile(r"SPEAKER_\d+")  # as pyannote names them, with or without a colon
_WORD_JOINER = "\u2060"  # blanks a reading without parting the word around it


class Annotation(NamedTuple):
    start: int
    end: int
    kind: Literal["label", "annotation", "reading"]
    is_optional: bool
    """It may have been said."""


def has_annotations(text: str, names: frozenset[str] = frozenset()) -> bool:
    """False, and quickly, for nearly every text that has none."""
    return bool(
        _ANY.search(text) or "SPEAKER_" in text or (names and (":" in text or "：" in text))
    )


def find_annotations(
    text: str, names: frozenset[str] = frozenset(), *, is_hypothesis: bool = False
) -> list[Annotation]:
    """In order, and apart. `names` are the file's speakers.

    A hypothesis gets less benefit of the doubt, or it could hide an invention in brackets.
    """
    if not has_annotations(text, names):
        return []
    labels = [Annotation(*found.span(), "label", False) for found in _DIARISED.finditer(text)]
    if ":" in text or "：" in text:
        from capgauge.languages.speaker_labels import find_labels

        for start, name_start, end, _ in find_labels(text, names):
            if start < name_start:
                labels.append(Annotation(start, name_start, "label", is_optional=False))
            labels.append(Annotation(name_start, end, "label", is_optional=True))
    found: list[Annotation] = []
    for annotation in sorted(
        [*labels, *_bracketed(text, {label.end for label in labels}, is_hypothesis)],
        key=lambda annotation: (annotation.start, -annotation.end),
    ):
        if not found or annotation.start >= found[-1].end:
            found.append(annotation)
    return found


def blank_annotations(text: str, names: frozenset[str] = frozenset()) -> str:
    """`text` with blanks in the place of everything that is not surely speech."""
    return blanked(text, find_annotations(text, names)) if has_annotations(text, names) else text


def blanked(text: str, annotations: Iterable[Annotation]) -> str:
    """`text` with these, which are in order, blanked. No offset moves."""
    pieces, done = [], 0
    for start, end, kind, _ in annotations:
        pieces += [text[done:start], (_WORD_JOINER if kind == "reading" else " ") * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def count_words(text: str) -> int:
    """Words, or characters where the script has no spaces."""
    return len(re.findall(rf"[{CJK}]|[^\W{CJK}][^\s{CJK}]*", text))


def _bracketed(text: str, label_ends: set[int], is_hypothesis: bool) -> Iterator[Annotation]:
    from capgauge.languages.brackets import Bracket, is_opening

    opened = {0, *label_ends}  # places where a sentence can start, whatever stands before
    has_names = False
    position = 0
    while found := _BRACKETS.search(text, position):
        start, end = found.span()
        opens = is_opening(text, start, opened)
        bracket = Bracket(text, start, end, found.lastgroup or "other", opens)
        role = bracket.role(is_hypothesis=is_hypothesis, among_names=has_names)
        if role == "speech":
            position = start + 1  # it may hold a tag of its own
            continue
        has_names |= role == "label"
        if opens:
            opened.add(end)
        position = end
        yield Annotation(start, end, "annotation" if role == "tag" else role, role != "tag")
