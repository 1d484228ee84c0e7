"""Every way that the text at some token could be said."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import Literal

from capgauge.languages.japanese import notation
from capgauge.languages.japanese.counting import DIGITS, ways_to_count, ways_to_say
from capgauge.languages.japanese.kana import KANA, plosive, sound_of, voiced
from capgauge.languages.japanese.kanji import KANJI, modern
from capgauge.languages.japanese.lexicon import Word, readings
from capgauge.languages.japanese.numerals import KANJI_DIGITS, NUMBER, NUMERALS, value_of
from capgauge.languages.japanese.reading import Reading

Script = Literal["", "number", "sign"]
"""Two numbers, or two signs, are never the same by sound alone: both kg and km are said キロ."""

Way = tuple[int, str, Script]
"""The token where it ends, its sound, and its script. A sound may hold values: see `_value`."""

_LONGEST_WORD = 5  # longer words are the tokeniser's to find, or are read part by part
_LATIN = re.compile("[a-z]{1,20}")
# The dictionary has 何人 only as ナニジン, and 町中 only as マチナカ.
_PHRASE = re.compile("[何幾数].+|.+中")
_PARTICLES = {"は": "ワ", "へ": "エ"}
_KANA_SIGNS = {"ヶ": ("カ", "ガ", "コ", "ケ"), "ヵ": ("ガ",), "ゖ": ("カ", "ガ")}
_LARGE_VOWELS = str.maketrans("ァィゥェォ", "アイウエオ")
_SHORTEST_CLIPPED_LOANWORD = 3  # サーバ is サーバー, but スタ is not スター
_MOST_WAYS = 200


def ways_from(text: Reading, start: int) -> list[Way]:
    ways = _written_ways(text, start) if start < len(text.tokens) else []
    if start in text.drawls:
        ways.append((start, "ー", "sign"))
    return ways


def _written_ways(text: Reading, start: int) -> list[Way]:
    tokens = text.tokens
    token = tokens[start]
    word_start, word = text.word_at(start)
    if KANA.match(token):
        ways = _kana_ways(tokens, start)
        if token in _PARTICLES and word.role == "particle" and word.surface[-1] == token:
            ways.append((start + 1, _PARTICLES[token], ""))
    elif token == "々" and start:
        sounds = readings(modern(tokens[start - 1]))
        ways = [(start + 1, way, "") for sound in sounds for way in (sound, voiced(sound))]
    elif token in NUMERALS:
        ways = [*_number_ways(text, start), *_numeral_words(tokens, start)]
    elif KANJI.match(token):
        ways = _dictionary_ways(tokens, start, "")
        ways += _in_a_compound(tokens, start, ways)
        if word_start == start and _is_read_whole(tokens, start, word):
            ways = [way for way in ways if way[0] >= start + word.length]
    else:
        ways = [*_sign_ways(tokens, start), *_notation_ways(tokens, start)]
    if word_start == start:
        script: Script = "number" if token in NUMERALS else "sign" if token.isascii() else ""
        ways += [(start + word.length, sound, script) for sound in _word_sounds(word)]
    return ways


def _kana_ways(tokens: str, start: int) -> list[Way]:
    token = tokens[start]
    if token in "ゝゞヽヾ" and start:
        return [(start + 1, sound_of(tokens[start - 1 : start + 1])[-1], "")]
    end = start + 1
    if token in "ヴゔ" and sound_of(tokens[end : end + 1]) in tuple("ァィェォャュョ"):
        end += 1
    sounds = (sound_of(tokens[start:end]), *_KANA_SIGNS.get(token, ()))
    if token == "ケ" and start and tokens[start - 1] in NUMERALS:
        sounds = _KANA_SIGNS["ヶ"]
    return [(end, sound, "") for sound in sounds]


@lru_cache(maxsize=1 << 14)
def _word_sounds(word: Word) -> tuple[str, ...]:
    if word.role == "number":
        return (word.sound,)
    if not KANA.fullmatch(word.surface):
        return tuple(dict.fromkeys((word.sound, *readings(modern(word.surface)))))
    standard = sound_of(word.normal)
    outlines = {
        sound.removesuffix("ー").translate(_LARGE_VOWELS) for sound in (standard, word.sound)
    }
    is_variant = len(outlines) == 1 and len(*outlines) >= _SHORTEST_CLIPPED_LOANWORD
    return (standard,) if is_variant and standard != word.sound else ()


def _dictionary_ways(tokens: str, start: int, script: Script) -> list[Way]:
    ahead = modern(tokens[start : start + _LONGEST_WORD])
    return [
        (start + length, sound, script)
        for length in range(1, len(ahead) + 1)
        for sound in readings(ahead[:length])
    ]


def _numeral_words(tokens: str, start: int) -> list[Way]:
    """Words such as 八百屋. The dictionary reads digits loosely: it lets 4日 be ヨウカ."""
    return [] if tokens[start].isascii() else _dictionary_ways(tokens, start, "number")


def _is_read_whole(tokens: str, start: int, word: Word) -> bool:
    """Whether a word may not be read kanji by kanji, which would let 彼女 be カレジョ.

    A name may, and so may part of a longer run of kanji, which the tokeniser may have cut wrongly.
    """
    end = start + word.length
    if word.length == 1 or word.role == "name" or not readings(word.surface):
        return False
    if _PHRASE.fullmatch(word.surface):
        return False
    runs_on = KANJI.match(tokens, end - 1) and KANJI.match(tokens, end)
    return not runs_on and not (start and KANJI.match(tokens, start - 1))


def _in_a_compound(tokens: str, start: int, ways: list[Way]) -> list[Way]:
    """The sounds that words take beside another kanji: 爆買い's ガイ, and 決殺's ケッ."""
    changed = []
    follows_kanji = start and KANJI.match(tokens, start - 1)
    for end, sound, script in ways:
        if follows_kanji:
            changed += [(end, voiced(sound), script), (end, plosive(sound), script)]
        if len(sound) > 1 and sound[-1] in "ツチク" and KANJI.match(tokens, end):
            changed.append((end, sound[:-1] + "ッ", script))
    return [way for way in changed if way not in ways]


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
            yield end, sound, "sign"
    if start and tokens[start + 1 : start + 2] in NUMERALS:
        between_numbers = tokens[start - 1] in NUMERALS
        if between_numbers or tokens[start] == "~":
            for sound in notation.BETWEEN_NUMBERS.get(tokens[start], ()):
                yield start + 1, sound, ""


def _number_ways(text: Reading, start: int) -> Iterator[Way]:
    tokens = text.tokens
    for sound in DIGITS.get(tokens[start], ()):
        yield start + 1, sound, "number"
    # Part of a number has no value of its own, or 二十 would be 210.
    if start and tokens[start - 1] in NUMERALS and not _can_start_a_number(text, start):
        return
    yield from _notation_ways(tokens, start)
    for limit in {stops[bisect_right(stops, start)] for stops in (text.breaks, text.pauses)}:
        if not (number := NUMBER.match(tokens, start, limit)):
            continue
        end, value = number.end(), value_of(number[0])
        counter = tokens[end : end + 1]
        yield end, _value(value), ""
        if not number[0].strip(KANJI_DIGITS):  # 二三日 is two or three days
            yield end, "".join(map(_value, value)), ""
        if len(value) == 2 and value[0] == "0" and counter in tuple("月日時分秒"):
            value = value[1]
            yield end, _value(value), ""
        for sound in ways_to_say(value, counted=counter.isalpha() or counter == "%"):
            yield end, sound, "number"
        for sound in notation.IN_ENGLISH.get(number[0], ()):
            yield end, sound, "number"
        for sound in ways_to_count(value, counter):
            yield end + 1, sound, "number"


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
            yield end, "".join(parts), ""
        for parts in islice(product(*in_words), _MOST_WAYS):
            yield end, "".join(parts), "number"


def _value(value: str) -> str:
    """A "sound" that only a number of the same value has. No token is a bracket."""
    return f"({value})"
