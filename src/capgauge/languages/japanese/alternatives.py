"""Every way that the text at some token could be said.

A word that the dictionary has is read only as it is there, not kanji by kanji.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Literal

from capgauge.languages.japanese import notation
from capgauge.languages.japanese.compounds import readings_in_compounds
from capgauge.languages.japanese.counting import DIGITS, ways_to_count, ways_to_say
from capgauge.languages.japanese.kana import KANA, plosive, sound_of, voiced
from capgauge.languages.japanese.kanji import KANJI, modern
from capgauge.languages.japanese.lexicon import Word, readings, readings_alone, standard_spellings
from capgauge.languages.japanese.numerals import KANJI_DIGITS, LABELS, NUMBER, NUMERALS, value_of
from capgauge.languages.japanese.reading import Reading

Script = Literal["", "number", "sign"]
"""Two numbers, or two signs, are never the same by sound alone: both kg and km are said キロ."""

Way = tuple[int, str, Script]
"""Its length in tokens, its sound, and its script. A sound may hold values: see `_value`."""

Leeway = Literal["usual", "attested", "guessed"]
"""Which readings count.

`usual` leaves out those that could be another word's by chance. `guessed` adds, for a compound that
the dictionary lacks, what its kanji are read as in other compounds.
"""

# A longer word is the tokeniser's to find.
_WORD_AHEAD = re.compile(f"(?:{KANJI.pattern}|[々〇ヶ]){{1,4}}[ぁ-ん]{{0,2}}")
_PLAIN_KANA: dict[str, tuple[Way, ...]] = {
    kana: ((1, sound_of(kana), ""),)
    for kana in map(chr, range(ord("ぁ"), ord("ー") + 1))
    if KANA.match(kana) and kana not in "はへヴゔゝゞヶゖヵケーィェォ"
}
_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1)))
_LATIN = re.compile("[a-z]{1,20}")
_PARTICLES = {"は": "ワ", "へ": "エ"}
_OPTIONAL_MARKS = {"ー": "", "ィ": "イ", "ェ": "エ", "ォ": "オ"}
_SHORTEST_LOANWORD = 4  # サーバー is サーバ, but スター is not スタ
# These can as well be several words: 第一 is also 第1, 何人 is なんにん, and 町中 is まちじゅう.
_IN_PARTS = re.compile(f"[{''.join(sorted(NUMERALS))}何幾]|.中$")
_MOST_WAYS = 200
_PAST_CHANCE = 3  # kana; a shorter reading is some other word's too, as the オウ of 会う is 追う's
# 十分 is "enough" or "ten minutes", and the tokeniser often takes the second for the first.
_TEN_MINUTES = re.compile(
    """(?: (?<=あと|残り|徒歩|いて|から|んの|った|うど) | (?<=[約後時毎]) ) 十分 (?![にな])
    | 十分 (?: かか | ほど | [くぐ]らい | た[っつち] | おき | ごと | だけ
             | [掛待程前後間以遅経過弱強] )""",
    re.VERBOSE,
)


def ways_from(text: Reading, start: int, leeway: Leeway) -> Sequence[Way]:
    token = text.tokens[start : start + 1]
    ways = _PLAIN_KANA.get(token) or (_other_ways(text, start, leeway) if token else ())
    return (*ways, (0, "ー", "sign")) if start in text.drawls else ways


def _other_ways(text: Reading, start: int, leeway: Leeway) -> tuple[Way, ...]:
    tokens = text.tokens
    token = tokens[start]
    word_start, word = text.word_at(start)
    if KANA.match(token):
        return tuple(_kana_ways(tokens, start, word, start - word_start))
    in_doubt = leeway == "guessed" and _is_in_an_unknown_compound(text, word_start, word)
    if word_start < start and is_whole(word) and not in_doubt:
        return ()
    usual = leeway == "usual"
    is_joined = not usual and bool(start) and text.word_at(start - 1)[1].role != "particle"
    whole = word_ways(word, is_joined) if word_start == start else ()
    if usual:
        whole = tuple(way for way in whole if _is_usual(word, way[1]))
    if token in NUMERALS:
        # The dictionary reads digits loosely: it lets 4日 be ようか.
        words = () if token.isascii() or usual else _words_at(tokens, start, is_joined, "number")
        is_number = word_start < start or _may_be_a_number(tokens, start, word)
        return (*(_number_ways(text, start) if is_number else ()), *words, *whole)
    if token == "々" and start:
        sounds = readings(modern(tokens[start - 1]))
        return tuple((1, way, "") for sound in sounds for way in (sound, voiced(sound)))
    if not KANJI.match(token):
        return (*_sign_ways(tokens, start), *_notation_ways(tokens, start), *whole)
    if usual and whole:
        return whole
    # 平伏し may be 平伏 and し, but the 古 of 古い is no word.
    stem = len(word.surface.rstrip(_HIRAGANA))
    shortest = (stem if stem > 1 else word.length) if is_whole(word) else 1
    others = [way for way in _words_at(tokens, start, is_joined, "") if way[0] >= shortest]
    if start and (tokens[start - 1] == "っ" or tokens[start - 1] in NUMERALS):  # 初っ端, 三拍子
        others += [(length, plosive(sound), "") for length, sound, _ in whole]
    if in_doubt:
        others += ((1, sound, "") for sound in _guesses(tokens, start, word))
    return (*whole, *others)


def _is_usual(word: Word, sound: str) -> bool:
    """A noun can have two, as 日本 has. A verb's second is rare: the イダス of 出す."""
    return sound == word.sound or (len(sound) >= _PAST_CHANCE and word.surface[-1] not in _HIRAGANA)


def _is_in_an_unknown_compound(text: Reading, start: int, word: Word) -> bool:
    """A lone kanji beside a word shows one, which may be cut wrongly: 割引率 as 割 and 引率."""
    if word.length == 1 or not is_whole(word):
        return True
    return word.surface[-1] not in _HIRAGANA and any(
        KANJI.match(text.tokens, token) and text.word_at(token)[1].length == 1
        for token in (start - 1, start + word.length)
        if token >= 0
    )


def _guesses(tokens: str, start: int, word: Word) -> Iterator[str]:
    """A kanji beside another, as it may sound in their compound: 爆買い's バク, 決殺's ケッ."""
    follows = bool(start and KANJI.match(tokens, start - 1))
    precedes = bool(KANJI.match(tokens, start + 1))
    if follows or precedes:
        kanji = modern(tokens[start])
        guessed = readings_in_compounds(kanji) if word.role != "counter" else ()
        for sound in (*readings(kanji), *guessed):
            yield sound
            if follows:
                yield from (voiced(sound), plosive(sound))
            if precedes and len(sound) > 1 and sound[-1] in "ツチク":
                yield sound[:-1] + "ッ"


@lru_cache(maxsize=1 << 15)
def is_whole(word: Word) -> bool:
    """Whether it has kanji, and no readings but its own."""
    surface = word.surface
    return bool(KANJI.search(surface) and readings(surface)) and not _IN_PARTS.search(surface)


@lru_cache(maxsize=1 << 15)
def word_ways(word: Word, is_joined: bool = True) -> tuple[Way, ...]:
    """`is_joined` where it could be the second half of a compound."""
    first = word.surface[0]
    script: Script = "number" if first in NUMERALS else "sign" if first.isascii() else ""
    look_up = readings if is_joined else readings_alone
    others = () if word.is_kana or word.role == "number" else look_up(modern(word.surface))
    return tuple((word.length, sound, script) for sound in dict.fromkeys((word.sound, *others)))


def _may_be_a_number(tokens: str, start: int, word: Word) -> bool:
    """Whether a word that opens with a numeral is said as that number: 一番 is, and 千葉 is not."""
    number = NUMBER.match(word.surface)
    if word.role == "number" or not number or not readings(word.surface):
        return True
    if word.surface == "十分":
        return bool(_TEN_MINUTES.match(tokens, start))
    value, counter = value_of(number[0]), word.surface[number.end() :][:1]
    ways = (*ways_to_say(value, counted=True), *ways_to_count(value, counter))
    return any(sound.startswith(ways) for sound in readings(word.surface))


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


def _words_at(tokens: str, start: int, is_joined: bool, script: Script) -> tuple[Way, ...]:
    """Any word that starts here, since the tokeniser may have cut in the wrong place."""
    ahead = _WORD_AHEAD.match(tokens, start)
    return _words_opening(ahead[0], is_joined, script) if ahead else ()


@lru_cache(maxsize=1 << 15)
def _words_opening(text: str, is_joined: bool, script: Script) -> tuple[Way, ...]:
    look_up = readings if is_joined else readings_alone
    return tuple(
        (length, sound, script)
        for length in range(1, len(text) + 1)
        for sound in look_up(modern(text[:length]))
    )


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
    if tokens[start] in notation.MINUS_SIGNS:
        yield 1, "マイナス", ""  # in no script, since ▲5 and -5 are the same
    if start and tokens[start + 1 : start + 2] in NUMERALS:
        between_numbers = tokens[start - 1] in NUMERALS
        if between_numbers or tokens[start] == "~":
            for sound in notation.BETWEEN_NUMBERS.get(tokens[start], ()):
                yield 1, sound, ""


def _number_ways(text: Reading, start: int) -> Iterator[Way]:
    tokens = text.tokens
    if not _counts_in_tens(text, start):
        yield from ((1, sound, "number") for sound in DIGITS.get(tokens[start], ()))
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


def _counts_in_tens(text: Reading, token: int) -> bool:
    """Whether it is in a count of two digits, which are never said one by one: 23日, にさんにち."""
    start, word = text.word_at(token)
    if word.length != 2 or start + 2 == len(text.tokens) or _follows_a_break(text, start + 1):
        return False
    following = text.word_at(start + 2)[1]
    return following.role == "counter" and following.surface[0] not in LABELS


def _can_start_a_number(text: Reading, start: int) -> bool:
    return text.word_at(start)[0] == start or _follows_a_break(text, start)


def _follows_a_break(text: Reading, token: int) -> bool:
    return text.breaks[bisect_left(text.breaks, token)] == token


def _notation_ways(tokens: str, start: int) -> Iterator[Way]:
    for end, phrase in notation.phrases(tokens, start):
        in_values, in_words = [], []
        for value, counter in phrase:
            sounds = notation.COUNTERS[counter]
            if not value:
                in_values.append(list(sounds))
                in_words.append(list(sounds))
                continue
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
