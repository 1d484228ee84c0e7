"""Words and their attested readings, from Sudachi, which is loaded on first use."""

import json
import re
import threading
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from capgauge.languages.japanese.kana import KANA, plosive, sound_of, voiced

if TYPE_CHECKING:
    from sudachipy import Dictionary, Morpheme, MorphemeList

COMMA = "、"
"""Marks a pause in the text given to `cut`. It is no token, and has no sound."""

Role = Literal["", "number", "counter", "negative", "name", "particle"]

# Sudachi refuses more than 49,149 bytes, and slows down on a long run of one script.
_CHUNK = 1000
_UNSETTLED_WORDS = 4  # at a chunk's end, which what follows could change
_NEGATIVES = frozenset({"ない", "無い", "ず", "まい", "無し", "いいえ", "へん"})
_SLANG = re.compile(".+(?:[キギシジチニビミリ]イ|[エケゲセゼテデネベメレ][イエ])")
# The text is folded already, and numbers are read here, so Sudachi's own rewriting is off.
_SETTINGS = json.dumps({"inputTextPlugin": [], "pathRewritePlugin": []})


class Word(NamedTuple):
    surface: str
    length: int
    """In tokens."""
    sound: str
    normal: str
    """The dictionary's standard spelling. For a number, its value."""
    role: Role
    is_kana: bool
    """Each token is one character of `sound`."""


_described: dict[int, Word] = {}  # never larger than the dictionary
_thread = threading.local()  # a Sudachi tokenizer cannot be shared


@cache
def _dictionary() -> "Dictionary":
    from sudachipy import Dictionary

    return Dictionary(config=_SETTINGS, dict="small")


def cut(text: str) -> list[Word]:
    """The likeliest words of `text`, each with its likeliest reading."""
    words: list[Word] = []
    done = 0
    while len(text) - done > _CHUNK:
        chunk = _cut_chunk(text[done : done + _CHUNK])
        if len(chunk) > 2 * _UNSETTLED_WORDS:
            chunk = chunk[:-_UNSETTLED_WORDS]
        words += chunk
        done += sum(len(word.surface) for word in chunk)
    return words + _cut_chunk(text[done:])


def _cut_chunk(text: str) -> list[Word]:
    try:
        tokenize = _thread.tokenize
    except AttributeError:
        fields = {"pos", "reading_form", "normalized_form"}
        tokenize = _thread.tokenize = _dictionary().tokenizer(fields=fields).tokenize
    known = _described.get
    return [known(morpheme.word_id()) or _describe(morpheme) for morpheme in tokenize(text)]


def _describe(morpheme: "Morpheme") -> Word:
    surface = morpheme.surface()
    if morpheme.is_oov():
        return _word(surface, "", surface, "")
    word = _word(surface, _reading(morpheme), morpheme.normalized_form(), _role(morpheme))
    _described[morpheme.word_id()] = word
    return word


@lru_cache(maxsize=1 << 14)
def _word(surface: str, reading: str, normal: str, role: Role) -> Word:
    spelling = surface.replace(COMMA, "")
    is_kana = not spelling or bool(KANA.fullmatch(spelling))
    sound = sound_of(spelling) if is_kana or not reading else reading
    return Word(
        surface, len(spelling), sound, normal, role, is_kana and len(sound) == len(spelling)
    )


def _reading(entry: "Morpheme") -> str:
    reading = entry.reading_form()
    is_placeholder = reading == "キゴウ" and entry.part_of_speech()[0].endswith("記号")
    return sound_of(reading) if KANA.fullmatch(reading) and not is_placeholder else ""


def _role(morpheme: "Morpheme") -> Role:
    kind, subkind, detail, *_ = morpheme.part_of_speech()
    if subkind == "数詞":
        return "number"
    if detail.startswith("助数詞"):
        return "counter"
    if subkind == "固有名詞":
        return "name"
    if morpheme.normalized_form() in _NEGATIVES:
        return "negative"
    return "particle" if kind in ("助詞", "接続詞", "感動詞") else ""


@lru_cache(maxsize=1 << 17)
def readings(spelling: str) -> tuple[str, ...]:
    """Every way that the dictionary reads `spelling`, but for slang: 古い is フルイ, not フリイ."""
    sounds = tuple(dict.fromkeys(filter(None, map(_reading, _entries(spelling)))))
    if len(sounds) == 1 or not spelling.endswith("い"):
        return sounds
    stems = {sound[:-2] for sound in sounds if not _SLANG.fullmatch(sound)}
    return tuple(s for s in sounds if not (_SLANG.fullmatch(s) and s[:-2] in stems))


@lru_cache(maxsize=1 << 15)
def readings_alone(spelling: str) -> tuple[str, ...]:
    """Less those that it has only as the second half of a compound, such as the ドル of 取る."""
    entries = {
        (entry.normalized_form(), _reading(entry))
        for entry in _entries(spelling)
        if entry.part_of_speech()[0] != "接尾辞"  # a suffix
    }
    changed = {
        (word, other)
        for word, sound in entries
        for other in (voiced(sound), plosive(sound))
        if other != sound
    }
    kept = {sound for _, sound in entries - changed}
    return tuple(filter(kept.__contains__, readings(spelling)))


def standard_spellings(spelling: str) -> set[str]:
    """The standard spelling of each word that can be written so."""
    return {entry.normalized_form() for entry in _entries(spelling)}


def listed(spellings: Iterable[str]) -> Iterator[str]:
    """Those that the dictionary has."""
    return filter(_dictionary().lookup, spellings)


def synonym_groups(spelling: str) -> set[int]:
    return {group for entry in _entries(spelling) for group in entry.synonym_group_ids()}


def is_inflected(spelling: str) -> bool:
    """Whether it can be a form of a verb or an adjective."""
    return any(entry.part_of_speech()[0] in ("動詞", "形容詞") for entry in _entries(spelling))


def _entries(spelling: str) -> "MorphemeList":
    return _dictionary().lookup(spelling)
