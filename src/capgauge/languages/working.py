"""Working text: what is left to compare once width, case and idle punctuation are gone.

Every step keeps the text's length, or records how it grew, so that a token can be traced back to
its place in the original. That tracing is only done when someone asks.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from capgauge.languages.separators import COMMAS

PAUSE = "\x1f"
"""Stands where punctuation was. `str.split` takes it for white space."""
_GONE = "\0"  # holds the place of a character that vanishes without parting its neighbours

CJK = "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LETTER = rf"[^\W\d_{CJK}]"
_NUMERAL = r"[\d〇零一二两兩三四五六七八九十]"

_CURRENCY = "[$¢-¥฿₠-₿]"
_FIGURE = rf"[-+]?{_CURRENCY}?\.?\d"  # how one begins

TRENDS = "▲△▼▽↑↓"
"""Signs of a rise or a fall, where they stand beside a figure."""
SIGNS = "±<>≤≥" + TRENDS
"""Those that can open a figure, besides plus and minus."""
_ALWAYS_MEANT = "%‰°&÷±≠≤≥√∞"
_SOMETIMES_MEANT = ".,:/'-~+=×*^<>#@、・" + TRENDS
_SPECIAL = {
    **dict.fromkeys("’‘ʼ´`＇", "'"),
    **dict.fromkeys("‐‑‒–", "-"),
    **dict.fromkeys("〜∼≈≒", "~"),
    **dict.fromkeys("≦⩽", "≤"),
    **dict.fromkeys("≧⩾", "≥"),
    **dict.fromkeys("™℠", PAUSE),
    "İ": "i",
    "゛": "\u3099",
    "゜": "\u309a",
    "\u200b": " ",
    "\u0640": _GONE,
    "⁄": "/",
    "٫": ".",
    "٬": ",",
    # These two are folded once the numerals have been read.
    "−": "−",
    "，": "，",
}

_TYPED_SIGNS = {"<=": "≤", ">=": "≥", "+/-": "±", "+-": "±"}
_TYPED_SIGN = re.compile(f"({'|'.join(map(re.escape, _TYPED_SIGNS))}) *(?={_FIGURE})")
_CLOSED_UP = str.maketrans(dict.fromkeys(" ,，.'", _GONE) | {"ー": "-"})
_IDLE_PUNCTUATION = re.compile(
    rf"""[{re.escape(_SOMETIMES_MEANT)}] (?!
          (?<=\d[.,:/*^]) \d                            # 1.5  3:30  1/2
        | (?<=(?<![\w.{PAUSE})])\.) \d                  # .5
        | (?<={_NUMERAL}[、・~]) (?=\d)                 # 3、4人
        | (?<={_NUMERAL}~) {_NUMERAL} | (?<=~) \d       # 三〜四  3時〜4時
        | (?<=(?<!{_LETTER})(?<!-)-) {_GONE}*{_CURRENCY}?\.?\d  # -5  3-4, but not covid-19
        | (?<=(?:{_LETTER}|\d)') {_LETTER}              # we're
        | (?<=[=×\#]) \d                                # =5  #5
        | (?<=[+<>{TRENDS}]) (?<![->]>) {_GONE}*{_FIGURE}  # +5  <$5  ▲5%
        | (?<=[\d%][↑↓]) | (?<=[\d%]\ [↑↓])             # 5%↑
        | (?<=\de-) \d | (?<=(?<!\S)-) [a-z]{{1,2}}\$\d   # 1e-5  -US$5
        | (?<=\d\ [+=×<>]) | (?<=\d\ \*) \ \d | (?<=\d\+)  # 2 + 2  2 * 2  50+
        | (?<=(?<!\S)<) \  | (?<=\b[a-z]\ >) \ [a-z]\b  # x < y, but not File > Save
        | (?<=(?<![a-z])[a-z][+\#]) | (?<=[a-z]\+\+)    # C#  C++
        | (?<=[a-z\d][@=]) [a-z]                        # me@home
    )""",
    re.VERBOSE,
)
_PAUSE_BETWEEN_DIGITS = re.compile(rf"(?<=\d) *[,{PAUSE}][ {PAUSE}]*(?=\d)")
_HEARD_PAUSE = re.compile(
    r"[;?!…—―。．；：？！–()（）]|\.\.|--|\s[-/]|:\s|(?P<comma>[,，、])|(?P<dot>\.(?=[^,，、]))"
)
# Anything but plain words and commas. Most texts have nothing else, and need no more work.
_UNUSUAL = re.compile(rf"[^a-z {PAUSE}、，ぁ-ヺー\u4e00-\u9fff](?<![^\W\d])(?!(?<=[a-z]')[a-z])")


@cache
def _loosely_written(grouping: str) -> re.Pattern[str]:
    """What is one token, though it holds marks or spaces."""
    return re.compile(
        rf"""[^a-z\ {PAUSE}、-・\u4e00-\u9fff] (?:
              (?<=\d) (?<!0) (?<!\d.) (?<!\d[.,:].) \d{{0,2}} (?:{grouping}) (?!\d)  # 1,200
            | (?<=(?<![a-z\d'])[a-z]\.) (?=[a-z](?![^\W{CJK}]|'[^s]))              # U.S.
            | (?<=[+−{SIGNS}]) (?<!\S[+>]) (?<!\d.) (?<!\d\ .) \ + (?={_FIGURE})        # < 5
            | (?<=\dー) (?=\d)                                                     # 03ー1234
        )""",
        re.VERBOSE,
    )


class _Folding(dict[int, str]):
    """What each character becomes: never nothing, so that offsets survive."""

    def __missing__(self, code: int) -> str:
        folded = self[code] = _fold(chr(code))
        return folded


def _fold(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return _GONE
    origin = unicodedata.decomposition(character)
    if character == "⁻" or (category == "No" and origin.startswith("<super>")):
        return character  # 10² is not 102
    narrow = unicodedata.normalize("NFKC", character).casefold()
    if character == "…" or (category == "Sk" and narrow != character):
        return PAUSE
    if narrow != character:
        apart = " " if origin.startswith("<fraction>") else ""  # 1½ is not 11/2
        return apart + "".join(map(_fold, narrow))
    meant = category[0] in "LMN" or category in ("Sc", "Co", "Cn")
    return character if meant or character in _ALWAYS_MEANT + _SOMETIMES_MEANT else PAUSE


_FOLDING = _Folding()
_FOLDING_ASCII = "".join(_fold(chr(code)) for code in range(128)).encode().ljust(256)


_LONGEST_CLUSTER = 31  # Unicode's own bound for real text


def _compose(text: str) -> str:
    """NFC, padded to the same length."""
    clusters: list[str] = []
    for character in text:
        if (
            clusters
            and len(clusters[-1]) < _LONGEST_CLUSTER
            and (
                unicodedata.combining(character)
                or not unicodedata.is_normalized(
                    "NFC", unicodedata.normalize("NFC", clusters[-1])[-1] + character
                )
            )
        ):
            clusters[-1] += character
        else:
            clusters.append(character)
    return "".join(unicodedata.normalize("NFC", part).ljust(len(part), _GONE) for part in clusters)


class Splitter(NamedTuple):
    """A way to cut text into tokens: quickly, and by a pattern that finds the same tokens."""

    unit: str
    split: Callable[[str], Sequence[str]]
    pattern: str
    grouping: str = COMMAS
    """How the language groups a numeral's digits: see `separators`."""
    is_unspaced: bool = False
    """Whether the language has no spaces, so that only a mark keeps 3。5 from being 35."""


def _without_spaces(text: str) -> str:
    return "".join(text.split())


_LATIN = "a-zA-ZÀ-ÖØ-öø-ɏ"
_LATIN_WORD_OR_CHARACTER = rf"[{_LATIN}][{_LATIN}'{_GONE}]*|[^\s{_GONE}]{_GONE}*"

WORDS = Splitter("word", str.split, rf"[^\s{_GONE}]\S*")
CHARACTERS = Splitter("char", _without_spaces, rf"[^\s{_GONE}]{_GONE}*")
CHARACTERS_AND_LATIN_WORDS = Splitter(
    "char", re.compile(_LATIN_WORD_OR_CHARACTER).findall, _LATIN_WORD_OR_CHARACTER
)


def _mark(text: str, splitter: Splitter) -> str:
    if text.isascii():
        text = text.encode().translate(_FOLDING_ASCII).decode()
    else:
        text = text.translate(_FOLDING)
        if not unicodedata.is_normalized("NFC", text):
            text = _compose(text)
    # Nearly every mark is idle in one of these ways, which the patterns are far slower to see.
    text = text.replace(", ", PAUSE + " ").replace(". ", PAUSE + " ")
    if text[-1:] == ".":
        text = text[:-1] + PAUSE
    if not _UNUSUAL.search(text):
        return text.replace("、", PAUSE).replace("，", PAUSE)
    if "=" in text or "+" in text:
        text = _TYPED_SIGN.sub(lambda sign: _TYPED_SIGNS[sign[1]].ljust(len(sign[0]), _GONE), text)
    text = _loosely_written(splitter.grouping).sub(_close_up, text)
    text = text.replace(" %", _GONE + "%").replace("−", "-").replace("，", ",")
    text = _IDLE_PUNCTUATION.sub(PAUSE, text)
    if splitter.is_unspaced:
        text = _PAUSE_BETWEEN_DIGITS.sub(lambda pause: "、".ljust(len(pause[0])), text)
    return text


def _close_up(found: re.Match[str]) -> str:
    return found[0].translate(_CLOSED_UP)


def fold(text: str, splitter: Splitter = WORDS) -> str:
    """`text` in one width and case, with PAUSE for each mark that carries no meaning."""
    return _mark(text, splitter).replace(_GONE, "")


class Working:
    """A text's tokens, each of which knows where it stands in `original`."""

    analysis: object = None
    """For a language to keep what it has worked out about this text."""

    def __init__(self, original: str, splitter: Splitter, spoken: str | None = None) -> None:
        """`spoken` is `original` with its annotations blanked."""
        self.original = original
        self.splitter = splitter
        self.spoken = original if spoken is None else spoken
        self._marked = _mark(self.spoken, splitter)
        self.folded = self._marked.replace(_GONE, "")
        self.tokens = splitter.split(self.folded)

    @cached_property
    def spans(self) -> Sequence[tuple[int, int]]:
        """Each token's start and end in `original`."""
        spans = list(map(re.Match.span, re.finditer(self.splitter.pattern, self._marked)))
        if len(self._marked) == len(self.spoken):
            return spans
        origin = [
            offset for offset, character in enumerate(self.spoken) for _ in _FOLDING[ord(character)]
        ]
        return [(origin[start], origin[end - 1] + 1) for start, end in spans]

    def pause_before(self, token: int) -> str:
        """The punctuation between a token and the one before: `,`, `.`, `;` for any other, or none.

        A hyphen, the slash of km/h, a quotation mark or the dot of example.com makes no pause.
        """
        if self.folded.find(PAUSE, 0, -1) < 0:  # which spares tracing the tokens
            return ""
        gap = self.spoken[self.spans[token - 1][1] : self.spans[token][0]]
        if gap == " " or not (found := _HEARD_PAUSE.search(gap)):
            return ""
        return "," if found["comma"] else "." if found["dot"] else ";"

    def written(self, start: int, end: int) -> str:
        """Tokens `start` to `end` as they were written, with the punctuation between them."""
        return self.spoken[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""
