"""Keeps provisional text still: it grows freely, but is rewritten only for good reason."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from capgauge.live.protocols import Phrase
from capgauge.live.text import first_units, keys, shared_start, units

# A word is shown at once if it is this likely. The last may have been cut short, and the first
# could as well have a capital or none.
_SURE, _SURE_OF_LAST, _SURE_OF_FIRST = 0.45, 0.65, 0.25
# Once two passes agree on a word, less will do, unless it takes the place of one already read.
_SURE_OF_AGREED, _SURE_OF_CORRECTION = 0.15, 0.6
# The last few words are still being heard, and nobody has read them yet.
_FRESH_UNITS = 2


def unit_confidence(phrases: Sequence[Phrase]) -> list[float]:
    """For each unit of the phrases, the confidence of its weakest character."""
    return [
        min(phrase.confidence[slice(*unit.span())], default=1.0)
        for phrase in phrases
        for unit in units(phrase.text)
    ]


class ProvisionalText:
    """What one segment shows until its final comes."""

    def __init__(self) -> None:
        self.shown = ""
        self._last_heard: list[str] = []

    def cut_to(self, text: str) -> bool:
        """Show no more than the part that is like `text`, and say whether that is a change."""
        heard, shown = keys(text), keys(self.shown)
        count = min(range(len(shown) + 1), key=lambda n: Levenshtein.distance(heard, shown[:n]))
        self.shown = first_units(self.shown, count)
        return count < len(shown)

    def update(self, text: str, confidence: Sequence[float] = ()) -> bool:
        """Take the next pass's text, and say whether what is shown has changed.

        `confidence` is for each unit, and may begin with some that have been cut from `text`.
        """
        shown, heard = keys(self.shown), keys(text)
        confidence = ([1.0] * len(heard) + list(confidence))[len(confidence) :]
        kept, agreed = shared_start(shown, heard), shared_start(self._last_heard, heard)
        self._last_heard = heard
        doubts = (at for at in range(kept, len(heard)) if confidence[at] < _bar(at, agreed, heard))
        firm = next(doubts, len(heard))
        if firm == kept:
            return False
        is_read = len(shown) - kept > _FRESH_UNITS
        if is_read and (agreed <= kept or confidence[kept] < _SURE_OF_CORRECTION):
            return False
        new = first_units(text, firm)[len(first_units(text, kept)) :]
        self.shown = first_units(self.shown, kept) + new
        return True


def _bar(at: int, agreed: int, heard: list[str]) -> float:
    if at < agreed:
        return _SURE_OF_AGREED
    return _SURE_OF_LAST if at == len(heard) - 1 else _SURE if at else _SURE_OF_FIRST
