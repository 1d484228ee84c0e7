"""Every way that the text at some token could be said."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Literal, NamedTuple

from capgauge.languages.japanese import notation
from capgauge.languages.japanese.compounds import readings_in_compounds
from capgauge.languages.japanese.counting import DIGITS, ways_to_count, ways_to_say
from capgauge.languages.japanese.kana import KANA, plosive, sound_of, voiced
from capgauge.languages.japanese.kanji import KANJI, modern
from capgauge.languages.japanese.lexicon import Word, readings, standard_spellings
from capgauge.languages.japanese.numerals import KANJI_DIGITS, NUMBER, NUMERALS, value_of
from capgauge.languages.japanese.reading import Reading

Script = Literal["", "number", "sign"]
"""Two numbers, or two signs, are never the same by sound alone: both kg and km are said キロ."""

Way = tuple[int, str, Script]
"""Its length in tokens, its sound, and its script. A sound may hold values: see `_value`."""

# A longer word is the tokeniser's to find, or is read part by part.
_WORD_AHEAD = re.compile(f"(?:{KANJI.pattern}|[々〇ヶ]){{1,4}}[ぁ-ん]{{0,2}}")
_PLAIN_KANA: dict[str, tuple[Way, ...]] = {
    kana: ((1, sound_of(kana), ""),)
    for kana in map(chr, range(ord("ぁ"), ord("ー") + 1))
    if KANA.match(kana) and kana not in "はへヴゔゝゞヶゖヵケーィェォ"
}
_LATIN = re.compile("[a-z]{1,20}")
_PARTICLES = {"は": "ワ", "へ": "エ"}
_OPTIONAL_MARKS = {"ー": "", "ィ": "イ", "ェ": "エ", "ォ": "オ"}
_SHORTEST_LOANWORD = 4  # サーバー is サーバ, but スター is not スタ
_MOST_WAYS = 200


class Leeway(NamedTuple):
    """How far to go beyond the dictionary's readings of whole words."""

    splits_words: bool
    """A known word may be read kanji by kanji, as 何人 is for ナンニン."""
    guesses_compounds: bool
    """In an unknown compound, a kanji may be read as it is in known ones."""


def ways_from(text: Reading, start: int, leeway: Leeway) -> Sequence[Way]:
    token = text.tokens[start : start + 1]
    ways = _PLAIN_KANA.get(token) or (_other_ways(text, start, leeway) if token else ())
    return (*ways, (0, "ー", "sign")) if start in text.drawls else ways


def _other_ways(text: Reading, start: int, leeway: Leeway) -> tuple[Way, ...]:
    tokens = text.tokens
    token = tokens[start]
    word_start, word = text.word_at(start)
    whole = word_ways(word) if word_start == start else ()
    if token in NUMERALS:
        # The dictionary reads digits loosely: it lets 4日 be ようか.
        words = () if token.isascii() else _dictionary_ways(tokens, start, "number")
        return (*_number_ways(text, start), *words, *whole)
    if KANJI.match(token):
        ways = _dictionary_ways(tokens, start, "")
        if whole and not leeway.splits_words and _is_a_known_compound(word):
            ways = tuple([way for way in ways if way[0] >= word.length])
        if leeway.guesses_compounds and _is_in_an_unknown_compound(tokens, start, word):
            ways += tuple((1, sound, "") for sound in readings_in_compounds(modern(token)))
        return ways if not whole or whole[0] in ways else ways + whole
    if token == "々" and start:
        sounds = readings(modern(tokens[start - 1]))
        return tuple((1, way, "") for sound in sounds for way in (sound, voiced(sound)))
    if KANA.match(token):
        return tuple(_kana_ways(tokens, start, word, start - word_start))
    return (*_sign_ways(tokens, start), *_notation_ways(tokens, start), *whole)


@lru_cache(maxsize=1 << 15)
def word_ways(word: Word) -> tuple[Way, ...]:
    first = word.surface[0]
    script: Script = "number" if first in NUMERALS else "sign" if first.isascii() else ""
    others = () if word.is_kana or word.role == "number" else readings(modern(word.surface))
    return tuple((word.length, sound, script) for sound in dict.fromkeys((word.sound, *others)))


def _kana_ways(tokens: str, start: int, word: Word, place: int) -> Iterator[Way]:
    """For the kana whose sound depends on what is around them."""
    token = tokens[start]
    before = tokens[start - 1 : start]
    if token in "ゝゞヽヾ":
        yield 1, sound_of(before + token)[-1], ""
    elif token in "ヴゔ" and len(sound := sound_of(tokens[start : start + 2])) == 1:
        yield min(2, len(tokens) - start), sound, ""
    elif token in "ヴゔ" and tokens[start + 1] in "ャュョゃゅょ":
        yield 2, sound, ""
    else:
        yield 1, sound_of(token), ""
    if token in _PARTICLES and word.role == "particle" and word.surface[-1] == token:
        yield 1, _PARTICLES[token], ""
    if token in "ヶゖヵ" or (token == "ケ" and before in NUMERALS):
        for sound in "カガコケ":
            yield 1, sound, ""
    if token in _OPTIONAL_MARKS and _has_variant_without(word, place):
        yield 1, _OPTIONAL_MARKS[token], ""


@lru_cache(maxsize=1 << 12)
def _has_variant_without(word: Word, place: int) -> bool:
    """Whether a loanword is also written without a last ー, or with a small vowel large."""
    before, mark, after = word.surface[:place], word.surface[place], word.surface[place + 1 :]
    if word.length < _SHORTEST_LOANWORD or mark not in _OPTIONAL_MARKS or (mark == "ー" and after):
        return False
    return word.normal in standard_spellings(before + _OPTIONAL_MARKS[mark] + after)


def _dictionary_ways(tokens: str, start: int, script: Script) -> tuple[Way, ...]:
    ahead = _WORD_AHEAD.match(tokens, start)
    follows_kanji = bool(start and KANJI.match(tokens, start - 1))
    return _words_opening(ahead[0], follows_kanji, script) if ahead else ()


@lru_cache(maxsize=1 << 15)
def _words_opening(text: str, follows_kanji: bool, script: Script) -> tuple[Way, ...]:
    """Each word that opens `text`, also as it sounds in a compound: 爆買い's ガイ, 決殺's ケッ."""
    text = modern(text)
    ways = []
    for length in range(1, len(text) + 1):
        for sound in readings(text[:length]):
            ways.append((length, sound, script))
            if follows_kanji and not script:
                ways += [(length, voiced(sound), script), (length, plosive(sound), script)]
            if len(sound) > 1 and sound[-1] in "ツチク" and KANJI.match(text, length):
                ways.append((length, sound[:-1] + "ッ", script))
    return tuple(dict.fromkeys(ways))


def _is_a_known_compound(word: Word) -> bool:
    """Names are left out, since their kanji are read so freely."""
    return word.length > 1 and word.role != "name" and bool(readings(word.surface))


def _is_in_an_unknown_compound(tokens: str, start: int, word: Word) -> bool:
    is_scrap = (word.length == 1 and word.role != "counter") or not readings(word.surface)
    return is_scrap and (_joins_kanji(tokens, start) or _joins_kanji(tokens, start + 1))


def _joins_kanji(tokens: str, edge: int) -> bool:
    return bool(edge and KANJI.match(tokens, edge - 1) and KANJI.match(tokens, edge))


def _sign_ways(tokens: str, start: int) -> Iterator[Way]:
    latin = _LATIN.match(tokens, start)
    last = latin.end() + 1 if latin else start + 2  # m² and °c are one sign each
    for end in range(start + 1, min(last, len(tokens)) + 1):
        sign = tokens[start:end]
        for sound in (
            *readings(sign),
            *notation.SIGNS.get(sign, ()),
            *notation.UNITS.get(sign, ()),
        ):
            yield end - start, sound, "sign"
    if start and tokens[start + 1 : start + 2] in NUMERALS:
        between_numbers = tokens[start - 1] in NUMERALS
        if between_numbers or tokens[start] == "~":
            for sound in notation.BETWEEN_NUMBERS.get(tokens[start], ()):
                yield 1, sound, ""


def _number_ways(text: Reading, start: int) -> Iterator[Way]:
    tokens = text.tokens
    for sound in DIGITS.get(tokens[start], ()):
        yield 1, sound, "number"
    # Part of a number has no value of its own, or 二十 would be 210.
    if start and tokens[start - 1] in NUMERALS and not _can_start_a_number(text, start):
        return
    yield from _notation_ways(tokens, start)
    for limit in {stops[bisect_right(stops, start)] for stops in (text.breaks, text.pauses)}:
        if not (number := NUMBER.match(tokens, start, limit)):
            continue
        end, value = number.end(), value_of(number[0])
        counter = tokens[end : end + 1]
        yield end - start, _value(value), ""
        if not number[0].strip(KANJI_DIGITS):  # 二三日 is two or three days
            yield end - start, "".join(map(_value, value)), ""
        if len(value) == 2 and value[0] == "0" and counter in tuple("月日時分秒"):
            value = value[1]
            yield end - start, _value(value), ""
        for sound in ways_to_say(value, counted=counter.isalpha() or counter == "%"):
            yield end - start, sound, "number"
        for sound in notation.IN_ENGLISH.get(number[0], ()):
            yield end - start, sound, "number"
        for sound in ways_to_count(value, counter):
            yield end + 1 - start, sound, "number"


def _can_start_a_number(text: Reading, start: int) -> bool:
    return text.word_at(start)[0] == start or text.breaks[bisect_left(text.breaks, start)] == start


def _notation_ways(tokens: str, start: int) -> Iterator[Way]:
    for end, phrase in notation.phrases(tokens, start):
        in_values, in_words = [], []
        for value, counter in phrase:
            sounds = notation.COUNTERS[counter]
            in_values.append([_value(value) + sound for sound in sounds])
            regular = [way + sound for way in ways_to_say(value, bool(counter)) for sound in sounds]
            in_words.append([*ways_to_count(value, counter), *regular])
        for parts in product(*in_values):
            yield end - start, "".join(parts), ""
        for parts in islice(product(*in_words), _MOST_WAYS):
            yield end - start, "".join(parts), "number"


def _value(value: str) -> str:
    """A "sound" that only a number of the same value has. No token is a bracket."""
    return f"({value})"
