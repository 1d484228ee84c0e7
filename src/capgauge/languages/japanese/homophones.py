"""Whether two spellings of one sound are two words."""

import re
from typing import NamedTuple

from capgauge.languages.japanese.kanji import KANJI, modern
from capgauge.languages.japanese.lexicon import (
    Word,
    is_inflected,
    standard_spellings,
    synonym_groups,
)
from capgauge.languages.japanese.notation import COUNTERS
from capgauge.languages.japanese.numerals import NUMERALS
from capgauge.languages.japanese.reading import Reading
from capgauge.languages.passages import Span

_KANJI_OR_DIGIT = re.compile(f"{KANJI.pattern}|[0-9]")
_LETTERS = re.compile("[a-z]")
_KATAKANA = re.compile("[ァ-ヶー]+")
_HIRAGANA = re.compile("[ぁ-ん]+")
_NEARBY = 8  # tokens
# Grammatical words, each with the standard spellings that are the same word.
_GRAMMAR = {
    word: {word, *spellings}
    for word, *spellings in (
        row.split(",")
        for row in """へ は を に と の が で も や から まで ます です ない,無い する,為る
            いる,居る ある,有る,或る なる,成る こと,事 もの,物,者 ため,為""".split()
    )
}


class _Spelling(NamedTuple):
    """One side of a stretch."""

    written: str
    words: list[Word]
    """Those that it touches."""
    before: str
    """The token before it."""
    is_among_kanji: bool
    """Where a text has kana for every kanji, the tokeniser's words mean little."""

    @property
    def surface(self) -> str:
        return "".join(word.surface for word in self.words)

    @property
    def normal(self) -> str:
        return "".join(word.normal for word in self.words)


def are_other_words(reference: Reading, hypothesis: Reading, span: Span) -> bool:
    for written in reference.tokens[span[0] : span[1]], hypothesis.tokens[span[2] : span[3]]:
        if _HIRAGANA.fullmatch(written) and written not in _GRAMMAR:
            return False  # it can spell any word
    said, shown = _spelling(reference, *span[:2]), _spelling(hypothesis, *span[2:])
    letters, other_letters = _LETTERS.findall(said.written), _LETTERS.findall(shown.written)
    if letters and other_letters and letters != other_letters:  # right and light
        return NUMERALS.isdisjoint(said.written)  # 60km/h is 時速60km
    if _has_other_kanji(said.written, shown.written):
        return _has_other_kanji(said.normal, shown.normal) and not _are_linked(said, shown)
    return _stands_alone(said, shown) or _stands_alone(shown, said) or _was_grammar(said, shown)


def _spelling(text: Reading, start: int, end: int) -> _Spelling:
    tokens = text.tokens
    nearby = KANJI.search(tokens[max(start - _NEARBY, 0) : start] + tokens[end : end + _NEARBY])
    words = text.touching(start, end)
    return _Spelling(tokens[start:end], words, tokens[start - 1 : start], bool(nearby))


def _kanji(text: str) -> set[str]:
    return set(_KANJI_OR_DIGIT.findall(modern(text)))


def _has_other_kanji(first: str, second: str) -> bool:
    """Whether each has a kanji, or a number, that the other lacks."""
    ours, theirs = _kanji(first), _kanji(second)
    if ours & NUMERALS and theirs & NUMERALS:
        ours, theirs = ours - NUMERALS, theirs - NUMERALS
    return bool(ours - theirs and theirs - ours)


def _are_linked(first: _Spelling, second: _Spelling) -> bool:
    """Whether the dictionary has one as a spelling of the other, as 玉子 is of 卵."""
    ours, theirs = standard_spellings(first.surface), standard_spellings(second.surface)
    return first.normal in theirs or second.normal in ours


def _stands_alone(plainer: _Spelling, other: _Spelling) -> bool:
    """Whether a word with fewer kanji is one in its own right, and not `other` put in kana."""
    if len(plainer.words) != 1 or not _kanji(plainer.written) < _kanji(other.written):
        return False
    word = plainer.words[0]
    is_katakana = bool(_KATAKANA.fullmatch(word.surface))
    if word.role == "number" or plainer.before in NUMERALS:
        return False
    if word.role == "name" == other.words[0].role:
        return False
    if word.surface != plainer.written and not is_katakana:
        return False
    ours = standard_spellings(word.surface)
    if not ours or not ours.isdisjoint({other.normal, *standard_spellings(other.surface)}):
        return False
    if KANJI.search(word.surface):  # 寄せ is not 寄席, but 手がら is 手柄
        return (
            not _HIRAGANA.search(word.surface)
            or is_inflected(word.surface)
            or _has_other_kanji(word.normal, other.normal)
        )
    if is_katakana:
        return _is_a_loanword(word.surface, other.surface)
    if word.role == "particle":  # 絵 would be put in kana as え, never as へ
        return word.surface in "はへを" and other.words[0].sound in "ワエオ"
    return (
        word.surface.isascii()
        and word.surface.isalpha()
        and word.surface not in COUNTERS
        and other.words[0].role not in ("name", "number")
    )


def _was_grammar(said: _Spelling, shown: _Spelling) -> bool:
    """Whether a word that is hardly ever anything else became another: する as 擦る, こと as 琴."""
    return (
        said.written in _GRAMMAR
        and (said.is_among_kanji or not shown.is_among_kanji)
        and bool(KANJI.search(shown.written))
        and [word.surface for word in said.words] == [said.written]
        and not _GRAMMAR[said.written] & {shown.normal, *standard_spellings(shown.surface)}
        and said.normal in _GRAMMAR[said.written]
    )


def _is_a_loanword(katakana: str, kanji: str) -> bool:
    """As テンポ is beside 店舗. The dictionary also lists イヌ, with no link to 犬."""
    groups = synonym_groups(katakana)
    if not groups.isdisjoint(synonym_groups(kanji)):
        return False
    return bool(groups) or "ー" in katakana or len(KANJI.findall(kanji)) > 1
