"""Whether two spellings of one sound are two words."""

import re
from collections.abc import Sequence

from capgauge.languages.japanese.lexicon import Word, standard_spellings
from capgauge.languages.japanese.numerals import NUMERALS

KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_KANJI_OR_DIGIT = re.compile(f"{KANJI.pattern}|[0-9]")
_LETTERS = re.compile("[a-z]")

# Old and variant forms that live on in names and signs, each followed by today's.
_VARIANTS = (
    "髙高﨑崎嵜崎𠮷吉𠮟叱濵浜濱浜邊辺邉辺齋斎齊斉澤沢廣広國国學学櫻桜龍竜嶋島眞真惠恵德徳榮栄"
    "瀨瀬黑黒萬万圓円會会體体藝芸氣気實実壽寿條条與与傳伝來来舊旧塡填剝剥頰頬"
)
_MODERN = str.maketrans(_VARIANTS[::2], _VARIANTS[1::2])


def modern(spelling: str) -> str:
    return spelling.translate(_MODERN)


def has_other_kanji(first: str, second: str) -> bool:
    """Whether each has a kanji, or a number, that the other lacks."""
    ours, theirs = (set(_KANJI_OR_DIGIT.findall(modern(text))) for text in (first, second))
    if ours & NUMERALS and theirs & NUMERALS:
        ours, theirs = ours - NUMERALS, theirs - NUMERALS
    return bool(ours - theirs and theirs - ours)


def has_other_letters(first: str, second: str) -> bool:
    """Whether both are in Latin letters, but not the same ones, as right and light."""
    letters, other_letters = _LETTERS.findall(first), _LETTERS.findall(second)
    return bool(letters and other_letters) and letters != other_letters


def are_one_word(first: Sequence[Word], second: Sequence[Word]) -> bool:
    """Whether the dictionary takes them for spellings of the same thing, as 分かる and 解る."""
    if not has_other_kanji(*("".join(word.normal for word in side) for side in (first, second))):
        return True
    ours, theirs = ("".join(word.surface for word in side) for side in (first, second))
    return not standard_spellings(ours).isdisjoint(standard_spellings(theirs))
