"""Readings that a kanji has only inside compounds, such as the バク that 爆発 gives to 爆.

The dictionary lists words, so they are worked out from its two-kanji words. That takes a few
milliseconds for each kanji, and is a last resort for a compound that the dictionary lacks.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, product

from capgauge.languages.japanese.kana import plosive, voiced
from capgauge.languages.japanese.lexicon import listed, readings

_CHINESE_READING = re.compile("[^ャュョンッー][ャュョ]?[イウキクチツンッ]?")
_JIS_LEVEL_1_ROWS = range(0xB0, 0xD0)
_JIS_CELLS = range(0xA1, 0xFF)


@cache
def readings_in_compounds(kanji: str) -> tuple[str, ...]:
    sounds = chain(_as_first(kanji), _as_second(kanji))
    return tuple(dict.fromkeys(filter(_CHINESE_READING.fullmatch, sounds)))


def _as_first(kanji: str) -> Iterator[str]:
    """What is left of each word that it opens, once the other kanji has been read."""
    for word in listed(map(kanji.__add__, _common_kanji())):
        for whole, part in product(readings(word), readings(word[1])):
            endings = (part, voiced(part), plosive(part))
            yield from (whole.removesuffix(end) for end in endings if whole.endswith(end))


def _as_second(kanji: str) -> Iterator[str]:
    for word in listed([other + kanji for other in _common_kanji()]):
        for whole, part in product(readings(word), readings(word[0])):
            if whole.startswith(part):
                yield whole.removeprefix(part)


@cache
def _common_kanji() -> list[str]:
    codes = (bytes((row, cell)) for row in _JIS_LEVEL_1_ROWS for cell in _JIS_CELLS)
    return list("".join(code.decode("euc_jp", "ignore") for code in codes))
