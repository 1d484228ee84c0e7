"""Keeps provisional text still: it grows freely, but is rewritten only for good reason."""

import re

from rapidfuzz.distance import Levenshtein

from capgauge.live.text import keys, shared_start, units

# The last few words are still being heard, and nobody has read them yet.
_FRESH_UNITS = 2
# A recogniser closes every pass as if the sentence were over.
_CLOSING = re.compile(r"[\s.,!?…。、，！？-]+$")


class ProvisionalText:
    """What one segment shows until its final comes."""

    def __init__(self) -> None:
        self.shown = ""
        self._last_heard: list[str] = []

    def update(self, text: str) -> bool:
        """Take the next pass's text, and say whether what is shown has changed."""
        shown, heard = keys(self.shown), keys(text)
        kept = shared_start(shown, heard)
        confirmed = shared_start(self._last_heard, heard) > kept
        self._last_heard = heard
        if kept == len(heard):
            return False
        if kept == len(shown) or (len(shown) - kept > _FRESH_UNITS and not confirmed):
            text = self.shown + _beyond(shown, text)
        before, self.shown = self.shown, _CLOSING.sub("", text)
        return self.shown != before


def _beyond(shown: list[str], text: str) -> str:
    """What `text` says after the part of it that is most like `shown`."""
    heard = keys(text)
    covered = min(range(len(heard) + 1), key=lambda n: (Levenshtein.distance(shown, heard[:n]), -n))
    return text[units(text)[covered - 1].end() :] if covered else text
