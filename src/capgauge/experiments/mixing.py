"""A clip as a captioner is to hear it: quieter or louder, and with other sound under it."""

from collections.abc import Iterable, Iterator
from math import sqrt
from pathlib import Path

import numpy as np

from capgauge.audio.chunks import Samples
from capgauge.audio.decode import decode, load
from capgauge.errors import InputError

# A silent clip has no level to mix against, so it is taken to have that of telephone speech.
_USUAL_POWER = 10 ** (-26 / 10)


def heard(clip: Path, gain: float, mix: Path | None, snr: float) -> Iterator[Samples]:
    """The clip in chunks. `gain` comes last, as a volume control would."""
    chunks = _mixed(clip, mix, snr) if mix else decode(clip)
    if gain == 1 and not mix:
        return chunks
    return ((chunk * np.float32(gain)).clip(-1, 1) for chunk in chunks)


def check_mix(mix: Path) -> None:
    if not any(chunk.any() for chunk in decode(mix)):
        raise InputError(f"{mix} is silent, so it cannot be mixed in. Give --mix another file.")


def _mixed(clip: Path, mix: Path, snr: float) -> Iterator[Samples]:
    """`mix` from its start, looped, with its mean power `snr` decibels below the clip's."""
    noise = load(mix)
    samples, clip_energy, noise_energy = 0, 0.0, 0.0
    for chunk, under in _with_loop(decode(clip), noise):
        samples += len(chunk)
        clip_energy += float(np.square(chunk, dtype=np.float64).sum())
        noise_energy += float(np.square(under, dtype=np.float64).sum())
    if not noise_energy:
        raise InputError("the --mix file is silent for as long as this clip lasts.")
    level = sqrt((clip_energy or samples * _USUAL_POWER) / noise_energy / 10 ** (snr / 10))
    for chunk, under in _with_loop(decode(clip), noise):
        yield chunk + under * np.float32(level)


def _with_loop(chunks: Iterable[Samples], loop: Samples) -> Iterator[tuple[Samples, Samples]]:
    start = 0
    for chunk in chunks:
        yield chunk, loop[np.arange(start, start + len(chunk)) % len(loop)]
        start += len(chunk)
