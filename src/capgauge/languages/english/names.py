"""Telling names from other words by their capitals."""

import re
from collections import Counter
from typing import NamedTuple

from capgauge.languages.working import Working, fold

# A capital says nothing at the start of a sentence, a line or a quotation.
_MID_SENTENCE = re.compile(
    r"(?:(?<=[\w,;&] )|(?<=\w-)|(?<=\b(?:Mr|Ms|Dr|St)\. )|(?<=\bMrs\. )|(?<=\bProf\. ))"
    r"(?![a-z])([^\W\d_]+)"
    r"|\b([A-Za-z][a-z]*[A-Z][A-Za-z]*)"  # iPhone, NASA
)
_LOWER_CASE = re.compile(r"\b[a-z]+\b")
_NO_NAMES = frozenset(
    """i a an the and but or so if of in on at to for with by from as is are was were be it we you
    he she they this that there what when how why not no yes yeah well oh uh um ok okay am pm tv
    mr mrs ms dr our my your thank thanks hello hi please celsius
    fahrenheit""".split()
)
_TITLE_CASE = 4  # words; more than this with no small letter to open one is a style, not a name


class _Capitals(NamedTuple):
    names: frozenset[str]
    is_cased: bool


def _capitals(text: Working) -> _Capitals:
    if not isinstance(text.analysis, _Capitals):
        cased = not text.spoken.islower()
        text.analysis = _Capitals(_names(text.spoken) if cased else frozenset(), cased)
    return text.analysis


def is_cased(text: Working) -> bool:
    return _capitals(text).is_cased


def is_name(text: Working, at: int) -> bool:
    word = text.tokens[at].removesuffix("'s")
    if word in _NO_NAMES:
        return False
    return word in _capitals(text).names and not text.written(at, at + 1).islower()


def _names(text: str) -> frozenset[str]:
    """The words that have a capital in mid-sentence at least as often as they have none."""
    found = [first or second for first, second in _MID_SENTENCE.findall(text)]
    capitalised = Counter(fold(word) for word in found if len(word) > 1 and not word.islower())
    if not capitalised or text.isupper():
        return frozenset()
    lower = Counter(_LOWER_CASE.findall(text))
    if not lower and len(found) > _TITLE_CASE:
        return frozenset()
    return frozenset(word for word, count in capitalised.items() if count >= lower[word])
