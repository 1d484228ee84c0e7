"""Speaker labels typed into a text: a name and a colon.

A label is told by its words and the punctuation around it, so the same text has the same labels
whether it is cut into cues, into lines or not at all.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from capgauge.languages.working import CJK

TIME = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
ABBREVIATION = r"(?i:\b(?:[a-z]|mrs?|ms|dr|prof|inc|ltd|co|corp|etc|vs|st|jr|sr|approx))"

_COLON = re.compile(r"(?:：|:(?![!-'*-Z^-~])|(?<=[^\0-\xff]):)(?<!\d[:：](?=\d))")
_ASIDE = re.compile(r" ?(?:[(（\[][^()（）\[\]\n]{1,30}[)）\]] ?)?$")  # JOHN (off screen):
_BOUNDARY = re.compile(
    rf"""(?P<mark> >>+ | ＞＞ | ≫ | [\[(]?{TIME}[\])]?(?:\ -)?(?=\s) )
    | {ABBREVIATION}\.(?P<goes_on>\ )
    | [\n!?。！？…♪♫()（）\[\]［］【】「」] | \.["'”’]?\s | (?<!\S)[-–—]""",
    re.VERBOSE,
)
_WORD = re.compile(r"[\w#][\w.'’#・·-]{0,24}")
_CJK = re.compile(f"[{CJK}]")
_ROLE = re.compile(
    r"""(?:speaker|spk|unknown\ speaker|narrator|interviewer|interviewee|moderator|operator|host
    |announcer|participant|respondent|話者|说话人|說話人|发言人|發言人|ナレーター|ナレーション|旁白)
    (?:[\ _#-]*(?:\d+|[a-z]|one|two|three|four|five|six))?""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_IN_A_NAME = frozenset(
    """i you he she we they it is are was said says asked this that and so for here not no
    remember warning caution danger attention important note reminder tip hint step rule lesson
    chapter part number point option example fact problem solution result goal plan summary
    conclusion update bonus spoiler disclaimer ingredients first second third next then finally
    today tomorrow listen look please""".split()
)
_PARTICLES = frozenset("al bin da de del della der di du el la le of the van von y".split())
_NOT_A_CJK_NAME = re.compile(
    r"""[说說道问問曰是はがをにでとすた]$ | 如下|例如|比如|注意|警告|重要|提示|记住|記住|步骤|步驟
    | 手順|ステップ|ポイント|結論|结论|首先|最[后後]|^第[\d一二三四五六七八九十]""",
    re.VERBOSE,
)
_PREFIX = re.compile(r"\S{2,}:")
_LOOK_BACK = 120
_MOST_WORDS = 4
_LONGEST_CJK_NAME = 10
_LONGEST_TURN = 500  # characters, on average, of a dialogue that opens with no label


class Label(NamedTuple):
    start: int
    """Of the `>>` or time before the name, where there is one."""
    name_start: int
    end: int
    name: str


class _Prefix(NamedTuple):
    """What stands between a colon and the start of its sentence or line."""

    words: list[re.Match[str]]
    """The last few, as far back as they could be part of a name."""
    is_whole: bool
    """`words` reach back to that start."""
    marked_at: int | None
    """Where a `>>` or a time announces a new speaker."""
    end: int

    def name(self, count: int) -> str:
        return " ".join(word[0] for word in self.words[-count:])

    @property
    def whole_name(self) -> str | None:
        name = self.name(_MOST_WORDS)
        return name if self.is_whole and could_be_a_name(name) else None

    @property
    def is_evident(self) -> bool:
        name = self.whole_name
        return name is not None and (self.marked_at is not None or is_role(name))


def is_role(name: str) -> bool:
    """Whether this is the likes of `Speaker 2` or `Interviewer`."""
    return bool(_ROLE.fullmatch(name))


def could_be_a_name(name: str) -> bool:
    words = name.split()
    if not 0 < len(words) <= _MOST_WORDS or not all(map(_WORD.fullmatch, words)):
        return False
    if is_role(name):
        return True
    if _CJK.search(name):
        return len(name) <= _LONGEST_CJK_NAME and not _NOT_A_CJK_NAME.search(name)
    return (
        words[0][0].isalpha()
        and not words[0][0].islower()
        and not words[-1][0].islower()
        and all(word in _PARTICLES or not word[0].islower() for word in words)
        and _NOT_IN_A_NAME.isdisjoint(name.casefold().split())
    )


def speaker_names(text: str) -> frozenset[str]:
    """The names that label speakers in one file, casefolded.

    A name does so where it recurs or is plainly a label. In a dialogue, every name does.
    """
    prefixes = list(_prefixes(text))
    capitals_tell = not text.isupper()
    plain = [_plain_label(prefix, capitals_tell) for prefix in prefixes]
    whole = [
        name
        for prefix, sure in zip(prefixes, plain, strict=True)
        if (name := sure or prefix.whole_name)
    ]
    seen = Counter(map(str.casefold, whole))
    names = {name for name, count in seen.items() if count > 1}
    names.update(name.casefold() for name in plain if name)
    if prefixes and prefixes[0].is_whole and prefixes[0].name(_MOST_WORDS).islower():
        names.update(_lower_case_names(text, prefixes))
    if whole:
        longest = max(len(name.split()) for name in whole)
        found = [
            name
            for prefix in prefixes
            if (name := prefix.whole_name or _known(prefix, seen) or _ending_name(prefix, longest))
        ]
        opens = prefixes[0].whole_name and prefixes[0].end < _LOOK_BACK
        if len(found) > 1 and (opens or len(text) <= _LONGEST_TURN * len(found)):
            names.update(map(str.casefold, found))
    return frozenset(names)


def find_labels(text: str, names: frozenset[str]) -> Iterator[Label]:
    """The labels with one of these `names`, and those that are labels in any file."""
    for prefix in _prefixes(text):
        if name := prefix.whole_name if prefix.is_evident else _known(prefix, names):
            words = prefix.words[-len(name.split()) :]
            start = words[0].end() - len(name.split()[0])
            mark = prefix.marked_at if prefix.is_evident else None
            yield Label(start if mark is None else mark, start, prefix.end, name)


def _prefixes(text: str) -> Iterator[_Prefix]:
    done = 0
    for colon in _COLON.finditer(text):
        first = max(done, colon.start() - _LOOK_BACK)
        aside = _ASIDE.search(text, first, colon.start())
        last = aside.start() if aside else colon.start()
        start, marked_at, opens = first, None, first == 0
        for boundary in _BOUNDARY.finditer(text, first, last):
            if not boundary["goes_on"]:
                start, opens = boundary.end(), True
                marked_at = boundary.start() if boundary["mark"] else None
        words = list(_WORD.finditer(text, start, last))
        kept = 0
        for word in reversed(words[-_MOST_WORDS:]):
            if text[word.end() : last].strip(" \u3000") or (not kept and word.end() < last):
                break
            kept, last = kept + 1, word.start()
        if kept:
            yield _Prefix(words[-kept:], opens and kept == len(words), marked_at, colon.end())
        done = colon.end()


def _plain_label(prefix: _Prefix, capitals_tell: bool) -> str | None:
    """A name that is a label even alone: an announced one, a role, or one in capitals."""
    if prefix.is_evident:
        return prefix.whole_name
    for name in map(prefix.name, range(len(prefix.words), 0, -1)):
        is_shouted = capitals_tell and name.isupper() and len(name) > 2 and could_be_a_name(name)
        if is_shouted or (is_role(name) and name[0].isupper()):
            return name
    return None


def _known(prefix: _Prefix, names: frozenset[str] | Counter[str]) -> str | None:
    """The longest of `names` that the prefix ends in."""
    endings = [prefix.name(count) for count in range(len(prefix.words), 0, -1)]
    if _CJK.search(last := endings[-1]):  # which may have no space before it
        endings += [last[start:] for start in range(1, len(last) - 1)]
    return next((ending for ending in endings if ending.casefold() in names), None)


def _ending_name(prefix: _Prefix, longest: int) -> str | None:
    """A name after a turn that ends in no mark, where only its capital or a space shows it."""
    for count in range(min(longest, len(prefix.words)), 0, -1):
        name = prefix.name(count)
        if (name[0].isupper() or _CJK.match(name)) and could_be_a_name(name):
            return name
    return None


def _lower_case_names(text: str, prefixes: list[_Prefix]) -> set[str]:
    """In a file that opens with `ann:`, the words that are used in the same way."""
    if not _PREFIX.match(text.lstrip()):
        return set()
    seen = Counter(prefix.name(1) for prefix in prefixes)
    alone = {prefix.name(1) for prefix in prefixes if prefix.is_whole and len(prefix.words) == 1}
    names = {name for name in seen if seen[name] > 1 or name in alone} - _NOT_IN_A_NAME
    return (
        {name for name in names if name.islower()}
        if sum(map(seen.__getitem__, names)) > 1
        else set()
    )
