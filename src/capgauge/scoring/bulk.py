"""Counting very many short pairs by word, without making a Python string of each word.

Making and hashing those strings is most of `aligner.tally`'s time. Here each word becomes a 64-bit
key, as it would inside rapidfuzz, in a few passes over a whole batch.
"""

from array import array
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from capgauge.scoring.aligner import SHORT, WEIGHTS
from capgauge.scoring.counts import Tally

_WIDTH = 8  # bytes in a key; a word no longer than this is its own key
_SPACE = ord(" ")
_MIXERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)  # SplitMix64's


def tally(references: Sequence[str], hypotheses: Sequence[str]) -> Tally | None:
    """As `aligner.tally` with `str.split`. None for long texts, or any white space but spaces."""
    words = _words([*references, *hypotheses])
    if words is None:
        return None
    keys, edges = words
    sizes, shown = np.split(np.diff(edges), 2)
    if (sizes * shown).max() > SHORT:
        return None
    starts, ends, half = edges.tolist(), edges[1:].tolist(), len(references)
    distance = Levenshtein.distance
    costs = [
        0 if reference == hypothesis else distance(keys[a:b], keys[c:d], weights=WEIGHTS)
        for reference, hypothesis, a, b, c, d in zip(
            references, hypotheses, starts, ends, starts[half:], ends[half:], strict=False
        )
    ]
    return Tally(sizes.tolist(), (shown - sizes).tolist(), costs)


def _words(texts: list[str]) -> tuple["array[int]", np.ndarray] | None:
    """Every word's key, and the index at which each text's keys start."""
    joined = "\n".join(texts)
    if not joined.isascii() and not joined.replace("\n", " ").isprintable():
        return None
    data = f" {joined}\n{' ' * _WIDTH}".encode()
    octets = np.frombuffer(data, np.uint8)
    line_ends = np.flatnonzero(octets < _SPACE)
    if len(line_ends) != len(texts):
        return None
    in_word = octets > _SPACE
    turns = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
    starts, ends = turns[::2], turns[1::2]
    lengths = (ends - starts).astype(np.uint64)
    from_each_byte = np.ndarray((len(data) - _WIDTH + 1,), "<u8", data, strides=(1,))
    keys = from_each_byte[starts] << 8 * (_WIDTH - np.minimum(lengths, _WIDTH))
    longer = np.flatnonzero(lengths > _WIDTH)
    tails = from_each_byte[ends[longer] - _WIDTH]
    keys[longer] = _mixed(_mixed(keys[longer]) + lengths[longer]) ^ tails
    for index in np.flatnonzero(lengths > 2 * _WIDTH):  # whose middle is in neither part
        keys[index] = hash(data[starts[index] : ends[index]]) % 2**64
    return array("Q", keys.tobytes()), np.append(0, np.searchsorted(starts, line_ends))


def _mixed(keys: np.ndarray) -> np.ndarray:
    for mixer in _MIXERS:
        keys = (keys ^ keys >> 31) * mixer
    return keys
