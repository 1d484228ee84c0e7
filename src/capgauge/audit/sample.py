"""A seeded random sample of the videos that have captions."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.errors import InputError
from capgauge.sets import CaptionSet
from capgauge.sets.records import Record

DRAWN, DROPPED = "sample drawn", "sample dropped"


class Sample(NamedTuple):
    seed: str
    population: int
    """How many videos it was drawn from."""
    ids: tuple[str, ...]
    draws: int
    """How many samples the study has drawn, this one included."""


def sampled(ids: Iterable[str], size: int, seed: str) -> list[str]:
    """The ids whose SHA-256 of `seed:id` comes first.

    Anyone can repeat that with any software, and a larger sample holds the smaller.
    """
    return sorted(ids, key=lambda id: hashlib.sha256(f"{seed}:{id}".encode()).digest())[:size]


def current_sample(entries: Sequence[Record]) -> Sample | None:
    """From the log's entries about samples."""
    if not entries or (last := entries[-1])["action"] == DROPPED:
        return None
    draws = sum(entry["action"] == DRAWN for entry in entries)
    return Sample(last["seed"], last["population"], tuple(last["ids"]), draws)


def sample_revision(sample: Sample | None) -> str:
    return fingerprint(sample)


def draw_sample(
    caption_set: CaptionSet,
    population: Sequence[str],
    size: int,
    seed: str,
    *,
    by: str,
    revision: str | None = None,
) -> None:
    """From now on the study is of these videos. An earlier sample stays in the log."""
    if not population:
        raise InputError("No video has captions yet. Add videos before drawing a sample.")
    if not 1 <= size <= len(population):
        raise InputError(f"Choose a sample size from 1 to {len(population):,}.")
    if not (seed := seed.strip()):
        raise InputError("Give a seed: any number. The same seed draws the same sample.")
    ids = sampled(population, size, seed)
    _log(
        caption_set, revision, DRAWN, by=signed(by), seed=seed, population=len(population), ids=ids
    )


def drop_sample(caption_set: CaptionSet, *, by: str, revision: str | None = None) -> None:
    """Go back to studying every video."""
    _log(caption_set, revision, DROPPED, by=signed(by))


def _log(caption_set: CaptionSet, revision: str | None, action: str, **details: object) -> None:
    with caption_set.locked():
        current = current_sample(caption_set.entries(DRAWN, DROPPED))
        require_latest(revision, sample_revision(current))
        caption_set.log(action, **details)
