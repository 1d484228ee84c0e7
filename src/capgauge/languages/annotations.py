"""What captions carry besides speech: sound tags, stage directions and speaker labels."""

import re
from collections import Counter
from collections.abc import Sequence

from capgauge.languages.working import CJK

_ANY = re.compile(r"[\[(<{*>［（＜｛【〈《〔＞≫]")
_IN_ONE_CUE = r"(?:[^{0}\n]|\n(?!\n))"


def _pair(opening: str, closing: str) -> str:
    """A bracket and its partner in one cue, with at most one more pair inside."""
    inside = _IN_ONE_CUE.format(opening + closing)
    return rf"[{opening}](?:{inside}|[{opening}]{inside}*+[{closing}])*+[{closing}]"


_SQUARE = re.compile(_pair(r"\[［【", r"\]］】"))
_OTHER_BRACKETS = re.compile(
    "(?P<round>"
    + _pair("(（", ")）")
    + r")|[<{＜｛〈《〔*][^<>{}＜＞〈〉《》*\n]{1,60}[>}＞｝〉》〕*]"
)
_MARKER = re.compile(r"<[A-Za-z_/][\w/-]*>")  # <unk>, <crosstalk>
_AREA_CODE = re.compile(r"[(（]\+?\d{2,5}[)）] ?\d{3,4}[- ]?\d{4}")  # (415) 555-0100

_NAME = r"(?P<name>[^\W\d_][\w.'’#・·-]{0,24}(?:[ \u3000][\w.'’#-]{1,24}){0,3})"
_ASIDE = r"(?: ?[(（][^()（）\n]{1,30}[)）])?"  # JOHN (off screen):
_COLON = rf"{_ASIDE} ?(?:：|:(?![!-'*-Z^-~])|(?<=[^\0-\xff]):)(?<!\d[:：](?=\d))"
_ANNOUNCED = re.compile(rf"(?:(?<!>)>>++|＞＞|≫)[ \t]*+{_NAME}{_COLON}")
_OPENING = re.compile(rf"^[ \t\u3000]*(?P<dash>[-–—][ \t]*)?{_NAME}{_COLON}", re.MULTILINE)
_NOT_A_NAME = re.compile(
    r"\b(?:i|you|we|they|it|is|are|was|said|says|asked|this|that|the|and|so|for|here)\b"
    r"|[说說道问問曰是はがをにでとすた]$|如下|例如|比如"
)
_LONGEST_CJK_NAME = 10

_BEFORE_A_TURN = " \t\r\u3000♪♫♬>＞≫\"'”’」』"
_ABBREVIATED = re.compile(
    r"(?:\.\.|\b(?:[a-z]\.[a-z]|mrs?|ms|dr|prof|inc|ltd|co|corp|etc|vs|st|jr|sr|approx))\.$", re.I
)
_LOOK_BACK = 200


def speaker_names(cues: Sequence[str]) -> frozenset[str]:
    """The prefixes that label speakers in one file: those that recur or open most of its cues."""
    seen: Counter[str] = Counter()
    openers: list[str] = []
    for cue in cues:
        if ":" in cue or "：" in cue:
            for label in (*_OPENING.finditer(cue), *_ANNOUNCED.finditer(cue)):
                if _could_be_a_name(label["name"]):
                    seen[name := label["name"].casefold()] += 1
                    if label.re is _ANNOUNCED or label.start() == 0 or label["dash"]:
                        openers.append(name)
    names = {name for name, count in seen.items() if count > 1}
    if len(openers) > 1 and 2 * len(openers) > sum(1 for cue in cues if cue.strip()):
        names.update(openers)
    return frozenset(names)


def split_speaker(cue: str, names: frozenset[str]) -> tuple[str | None, str]:
    """The speaker whose label opens `cue`, and the rest of it."""
    label = _ANNOUNCED.match(cue) or _OPENING.match(cue)
    if label and _is_label(label, names):
        return label["name"], cue[label.end() :].lstrip()
    return None, cue


def blank_annotations(text: str, names: frozenset[str] = frozenset()) -> str:
    """`text` with spaces in the place of everything that nobody said."""
    if not names and not _ANY.search(text):
        return text
    text = _SQUARE.sub(_blank, text)
    label_ends = set()

    def blank_label(label: re.Match[str]) -> str:
        if not _is_label(label, names):
            return label[0]
        label_ends.add(label.end())
        return _blank(label)

    text = _ANNOUNCED.sub(blank_label, text)
    if names:
        text = _OPENING.sub(blank_label, text)
    return _blank_brackets(text, sorted(label_ends, reverse=True))


def _could_be_a_name(name: str) -> bool:
    words = name.split()
    if not name.isascii() and re.search(f"[{CJK}]", name):
        return len(name) <= _LONGEST_CJK_NAME and not _NOT_A_NAME.search(name)
    capitalised = not words[0][0].islower() and not words[-1][0].islower()
    return capitalised or (len(words) <= 2 and not _NOT_A_NAME.search(name.casefold()))


def _is_label(label: re.Match[str], names: frozenset[str]) -> bool:
    if label.re is _ANNOUNCED:
        return _could_be_a_name(label["name"])
    return label["name"].casefold() in names


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _blank_brackets(text: str, label_ends: list[int]) -> str:
    pieces = []
    done = 0
    opens = True  # whether `done` is at the start of a cue or a sentence
    for bracket in _OTHER_BRACKETS.finditer(text):
        start = bracket.start()
        pieces.append(text[done:start])
        while label_ends and label_ends[-1] <= start:
            done, opens = label_ends.pop(), True
        opens = _opens(text[max(done, start - _LOOK_BACK) : start], opens)
        is_aside = bracket["round"] and opens and not _AREA_CODE.match(text, start)
        if is_aside or _is_tag(bracket[0]):
            pieces.append(_blank(bracket))
        else:
            pieces.append(bracket[0])
            opens = False
        done = bracket.end()
    return "".join(pieces) + text[done:]


def _is_tag(bracketed: str) -> bool:
    from capgauge.languages.sound_tags import is_sound_tag

    return bool(_MARKER.fullmatch(bracketed)) or is_sound_tag(bracketed[1:-1])


def _opens(before: str, opened: bool) -> bool:
    """Whether a cue, a turn or a sentence starts after `before`, given whether one did ahead."""
    speech = before.rstrip(_BEFORE_A_TURN + "\n-–—")
    gap = before[len(speech) :]
    if re.search(r"\n\s*[\n\-–—]|>>|＞＞|≫", gap):
        return True
    if not speech:
        return opened
    return speech[-1] in ".!?。！？．؟।" and not _ABBREVIATED.search(speech[-10:])
