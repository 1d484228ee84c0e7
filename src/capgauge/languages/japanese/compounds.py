"""Readings that a kanji has only inside compounds, such as the バク that 爆発 gives to 爆.

The dictionary lists words, so they are worked out from its two-kanji words. That takes a few
milliseconds for each kanji, and is a last resort.
"""

import re
from collections.abc import Iterator
from functools import cache

from capgauge.languages.japanese.kana import plosive, voiced
from capgauge.languages.japanese.lexicon import is_listed, readings

_CHINESE_READING = re.compile("[^ャュョンッー][ャュョ]?[イウキクチツンッ]?")
_JIS_LEVEL_1_ROWS = range(0xB0, 0xD0)
_JIS_CELLS = range(0xA1, 0xFF)


@cache
def readings_in_compounds(kanji: str) -> tuple[str, ...]:
    sounds = (sound for other in _common_kanji() for sound in _beside(kanji, other))
    return tuple(dict.fromkeys(filter(_CHINESE_READING.fullmatch, sounds)))


def _beside(kanji: str, other: str) -> Iterator[str]:
    """What is left of the words that the two make, once `other` has been read."""
    if is_listed(kanji + other):
        for whole in readings(kanji + other):
            for part in readings(other):
                endings = (part, voiced(part), plosive(part))
                yield from (whole.removesuffix(end) for end in endings if whole.endswith(end))
    if is_listed(other + kanji):
        for whole in readings(other + kanji):
            yield from (
                whole.removeprefix(part) for part in readings(other) if whole.startswith(part)
            )


@cache
def _common_kanji() -> str:
    codes = (bytes((row, cell)) for row in _JIS_LEVEL_1_ROWS for cell in _JIS_CELLS)
    return "".join(code.decode("euc_jp", "ignore") for code in codes)
