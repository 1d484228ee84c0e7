"""Made-up captions with a chosen accuracy, to show what a figure looks like."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, product, zip_longest
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.languages import language_code
from capgauge.scoring.analysis import LEVELS
from capgauge.scoring.items import Item
from capgauge.scoring.mishearings import Edit, mishearings
from capgauge.scoring.scorer import score

# Each has an N of 20 or 40, so that every one of `LEVELS` can be met exactly.
SENTENCES = {
    "en": "The first train leaves at nine in the morning, so please bring your ticket and meet me "
    "at the station.",
    "ja": "明日の朝は七時の電車に乗りますから、切符を持って駅の前に来てください。",
    "zh": "我们明天早上七点在火车站见，请你带好车票来。",
}
_LONGEST = 400  # characters; every candidate mistake is scored, so the work is quadratic


class Illustration(NamedTuple):
    wanted: float
    """The accuracy that was asked for. A short sentence can only come near it."""
    item: Item
    """The made-up captions as scored: their `hypothesis`, `counts`, `alignment` and `flags`."""


def illustrate(
    text: str | None = None, accuracies: Sequence[float] = LEVELS, language: str | None = None
) -> list[Illustration]:
    """Captions of `text`, or of a built-in sentence, at each accuracy (a fraction)."""
    if text is None:
        language = language_code(language or "en")
        if language not in SENTENCES:
            raise InputError(
                f"There is no built-in sentence in '{language}'. Give one of your own."
            )
        text = SENTENCES[language]
    if len(text) > _LONGEST:
        raise InputError(f"The text has {len(text):,} characters. Give at most {_LONGEST}.")
    if not all(0 <= accuracy <= 1 for accuracy in accuracies):
        raise InputError("An accuracy must lie between 0 and 100%.")
    [perfect] = score(text, text, language=language).items
    if not perfect.counts.n:
        raise InputError("The text has no words to make mistakes in.")
    return [Illustration(accuracy, _spoiled(perfect, accuracy)) for accuracy in accuracies]


def _spoiled(perfect: Item, accuracy: float) -> Item:
    """Add mistakes one by one, keeping each that the scorer counts and that does not overshoot."""
    wanted = max(round(perfect.counts.n * (1 - accuracy)), accuracy < 1)
    text, item = perfect.reference.text, perfect
    made: list[Edit] = []
    candidates = list(_candidates(perfect))
    # Neighbouring mistakes run together into nonsense, so they are kept apart while they can be.
    for gap, edit in chain(product([2], candidates[: perfect.counts.n]), product([0], candidates)):
        if item.counts.errors == wanted:
            break
        if any(_clash(edit, other, gap) for other in made):
            continue
        [trial] = score(text, _edited(text, [*made, edit]), language=perfect.language).items
        if item.counts.errors < trial.counts.errors <= wanted:
            made.append(edit)
            item = trial
    return item


def _clash(edit: Edit, other: Edit, gap: int) -> bool:
    return edit == other or (edit.start < other.end + gap and other.start < edit.end + gap)


def _candidates(perfect: Item) -> Iterator[Edit]:
    """Likely mistakes first, in about the mix that recognisers make: mostly substitutions."""
    chance = random.Random(0)
    for tier in mishearings(perfect.alignment.reference, perfect.language, perfect.unit):
        commonest, *others = (chance.sample(edits, len(edits)) for edits in tier)
        turns = zip_longest(
            commonest[::3], *others[:1], commonest[1::3], *others[1:], commonest[2::3]
        )
        yield from filter(None, chain.from_iterable(turns))


def _edited(text: str, edits: Sequence[Edit]) -> str:
    for start, end, replacement in sorted(edits, reverse=True):
        if text[start:end].istitle() and text[start:end] != "I":
            replacement = replacement.capitalize()
        text = text[:start] + replacement + text[end:]
    return " ".join(text.split()).replace(" ,", ",").replace(" .", ".")
