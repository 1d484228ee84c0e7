"""Speaker labels typed into a text: a name and a colon.

A label is told by its words and the punctuation around it, so the same text has the same labels
whether it is cut into cues, into lines or not at all.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from capgauge.languages.working import CJK

TIME = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
ABBREVIATION = r"(?i:\b(?:[a-z]|mrs?|ms|dr|prof|inc|ltd|co|corp|etc|vs|st|jr|sr|approx))"

_COLON = re.compile(
    r"[:：](?:(?<=：)|(?=\*\*\s)|(?![!-'*-Z^-~])|(?<=[^\0-\xff]:))(?<!\d[:：](?=\d))"
)
_ASIDE = re.compile(r"(?:\*\*)? ?(?:[(（\[][^()（）\[\]\n]{1,30}[)）\]] ?)?$")  # JOHN (aside):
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
_LOWER_CASE_LABEL = re.compile(r"\s*[a-zà-ÿ]\w+:")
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

    endings: tuple[tuple[str, int], ...]
    """Its last word, last two words and so on, each with how far before the colon it starts."""
    whole: str | None
    """All of it, where it is so short."""
    name: str | None
    """`whole`, where that could be a name."""
    announced_at: int | None
    """How far before the colon a `>>` or a time announces that name."""

    @property
    def is_evident(self) -> bool:
        return self.name is not None and (self.announced_at is not None or is_role(self.name))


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
    colons = _prefixes(text)
    prefixes = Counter(prefix for _, prefix in colons)
    capitals_tell = not text.isupper()
    plain = {prefix: _plain_label(prefix, capitals_tell=capitals_tell) for prefix in prefixes}
    seen: Counter[str] = Counter()
    for prefix, count in prefixes.items():
        if name := plain[prefix] or prefix.name:
            seen[name.casefold()] += count
    names = {name for name, count in seen.items() if count > 1}
    names.update(name.casefold() for name in plain.values() if name)
    if _LOWER_CASE_LABEL.match(text):
        names.update(_lower_case_names(prefixes))
    if seen:
        longest = max(len(name.split()) for name in seen)
        found = {
            prefix: name
            for prefix in prefixes
            if (name := prefix.name or _known(prefix, seen)[0] or _ending_name(prefix, longest))
        }
        turns = sum(map(prefixes.__getitem__, found))
        opens = colons[0][1].name and colons[0][0] < _LOOK_BACK
        if turns > 1 and (opens or len(text) <= _LONGEST_TURN * turns):
            names.update(map(str.casefold, found.values()))
    return frozenset(names)


def find_labels(text: str, names: frozenset[str]) -> Iterator[Label]:
    """The labels with one of these `names`, and those that are labels in any file."""

    @cache
    def label(prefix: _Prefix) -> tuple[str, int, int]:
        if not prefix.is_evident:
            name, length = _known(prefix, names)
            return name, length, length
        name, length = prefix.endings[-1]
        return name, prefix.announced_at or length, length

    for colon, prefix in _prefixes(text):
        name, start, name_start = label(prefix)
        if name:
            yield Label(colon - start, colon - name_start, colon + 1, name)


def _prefixes(text: str) -> list[tuple[int, _Prefix]]:
    """Each colon's offset, with what stands before it."""
    found, done = [], 0
    for colon in map(re.Match.start, _COLON.finditer(text)):
        first = max(done, colon - _LOOK_BACK)
        line = text.rfind("\n", first, colon) + 1
        if prefix := _prefix(text[line or first : colon], bool(line) or not first):
            found.append((colon, prefix))
        done = colon + 1
    return found


@lru_cache(maxsize=1024)  # a few speakers take all the turns
def _prefix(before: str, opens: bool) -> _Prefix | None:
    aside = _ASIDE.search(before)
    start, last, mark = 0, aside.start() if aside else len(before), None
    for boundary in _BOUNDARY.finditer(before, 0, last):
        if not boundary["goes_on"]:
            start, opens = boundary.end(), True
            mark = len(before) - boundary.start() if boundary["mark"] else None
    words = list(_WORD.finditer(before, start, last))
    endings: list[tuple[str, int]] = []
    for word in reversed(words[-_MOST_WORDS:]):
        if before[word.end() : last].strip(" \u3000" if endings else ""):
            break
        last = word.start()
        endings.append((f"{word[0]} {endings[-1][0]}" if endings else word[0], len(before) - last))
    if not endings:
        return None
    whole = endings[-1][0] if opens and len(endings) == len(words) else None
    name = whole if whole and could_be_a_name(whole) else None
    return _Prefix(tuple(endings), whole, name, mark if name else None)


def _plain_label(prefix: _Prefix, *, capitals_tell: bool) -> str | None:
    """A name that is a label even alone: an announced one, a role, or one in capitals."""
    if prefix.is_evident:
        return prefix.name
    for name, _ in reversed(prefix.endings):
        is_shouted = capitals_tell and name.isupper() and len(name) > 2 and could_be_a_name(name)
        if is_shouted or (is_role(name) and name[0].isupper()):
            return name
    return None


def _known(prefix: _Prefix, names: Container[str]) -> tuple[str, int]:
    """The longest of the prefix's endings that is among `names`, or an empty one."""
    endings = list(reversed(prefix.endings))
    last, length = endings[-1]
    if _CJK.search(last):  # a name may have no space before it
        endings += [(last[cut:], length - cut) for cut in range(1, len(last) - 1)]
    return next((ending for ending in endings if ending[0].casefold() in names), ("", 0))


def _ending_name(prefix: _Prefix, longest: int) -> str | None:
    """A name after a turn that ends in no mark, where only its capital or a space shows it."""
    for name, _ in reversed(prefix.endings[:longest]):
        if (name[0].isupper() or _CJK.match(name)) and could_be_a_name(name):
            return name
    return None


def _lower_case_names(prefixes: Counter[_Prefix]) -> set[str]:
    """In a file that opens with `ann:`, the words that are used in the same way."""
    seen = Counter(prefix.endings[0][0] for prefix in prefixes.elements())
    alone = {prefix.whole for prefix in prefixes}
    names = {name for name in seen if name.islower() and (seen[name] > 1 or name in alone)}
    names -= _NOT_IN_A_NAME
    return names if sum(map(seen.__getitem__, names)) > 1 else set()
