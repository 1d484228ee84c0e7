"""What is on screen now: captions stay until they can have been read, and no longer."""

import unicodedata
from itertools import dropwhile
from typing import Literal, NamedTuple

from capgauge.reports.escape import one_line
from capgauge.transcript import CaptionEvent

Style = Literal["final", "provisional", "translation", "missing", "notice"]

MISSING_TRANSLATION = "(no translation)"
MIN_SECONDS = 3.0
MAX_SECONDS = 12.0
NOTICE_SECONDS = 6.0
# Netflix's reading speeds for adults, in characters a second.
_READING_SPEEDS = {"ja": 4.0, "zh": 9.0}
_ALPHABET_SPEED = 20.0
_GLANCE_SECONDS = 1.0  # to notice a caption and look back at the picture
_MAX_WAIT_SECONDS = 4.0  # for a translation that arrives on the heels of another
_MAX_KEPT = 8  # more than the window has room for


class Caption(NamedTuple):
    text: str
    style: Style
    language: str | None = None


class Scene(NamedTuple):
    """The parts of the overlay, from the top down."""

    notices: tuple[Caption, ...] = ()
    originals: tuple[Caption, ...] = ()
    translations: tuple[Caption, ...] = ()


class _Showing(NamedTuple):
    caption: Caption
    since: float
    until: float


def reading_seconds(text: str, language: str | None) -> float:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    wide_speed = _READING_SPEEDS.get((language or "")[:2], _READING_SPEEDS["zh"])
    needed = _GLANCE_SECONDS + wide / wide_speed + (len(text) - wide) / _ALPHABET_SPEED
    return min(max(needed, MIN_SECONDS), MAX_SECONDS)


def dropped_notice(seconds: float) -> str:
    return f"{seconds:.1f} s of sound was skipped to keep up. A smaller --model is faster."


class Board:
    """Takes events as they come, and says what to show at any later time."""

    def __init__(self) -> None:
        self._notices: list[_Showing] = []
        self._originals: dict[int, _Showing] = {}
        self._translations: dict[int, _Showing] = {}
        self._dropped_seconds = 0.0

    def add(self, event: CaptionEvent, now: float) -> None:
        text = one_line(event.text or "")
        if event.kind == "dropped":
            self._dropped_seconds += event.end - event.start
            self.notify(dropped_notice(self._dropped_seconds), now)
        elif event.kind == "translation":
            missing = Caption(MISSING_TRANSLATION, "missing")
            caption = Caption(text, "translation", event.language) if text else missing
            self._add_translation(event.segment, caption, now)
        elif not text:
            self._originals.pop(event.segment, None)
        else:
            # Provisional text waits for its final; the limit is for one that never comes.
            stay = reading_seconds(text, event.language) if event.kind == "final" else MAX_SECONDS
            showing = _Showing(Caption(text, event.kind, event.language), now, now + stay)
            _keep(self._originals, event.segment, showing)

    def notify(self, message: str, now: float) -> None:
        self._notices = [_Showing(Caption(one_line(message), "notice"), now, now + NOTICE_SECONDS)]

    def scene(self, now: float) -> Scene:
        return Scene(
            _visible(self._notices, now),
            _visible(list(self._originals.values()), now),
            _visible(list(self._translations.values()), now),
        )

    def next_change(self, now: float) -> float | None:
        """When the scene will change by itself. None once there is nothing left to show."""
        showings = [*self._notices, *self._originals.values(), *self._translations.values()]
        moments = [moment for showing in showings for moment in (showing.since, showing.until)]
        return min((moment for moment in moments if moment > now), default=None)

    def _add_translation(self, segment: int, caption: Caption, now: float) -> None:
        # A server that catches up sends several at once, which would push each other off unread.
        since = now
        if previous := next(reversed(self._translations.values()), None):
            half_read = (previous.since + previous.until) / 2
            since = min(max(now, half_read), now + _MAX_WAIT_SECONDS)
        until = since + reading_seconds(caption.text, caption.language)
        _keep(self._translations, segment, _Showing(caption, since, until))
        if (original := self._originals.get(segment)) and original.until > now:
            self._originals[segment] = original._replace(until=max(original.until, until))


def _keep(lane: dict[int, _Showing], segment: int, showing: _Showing) -> None:
    lane[segment] = showing
    if len(lane) > _MAX_KEPT:
        del lane[min(lane)]


def _visible(showings: list[_Showing], now: float) -> tuple[Caption, ...]:
    """Captions leave in the order that they came: a short one waits for a long one above it."""
    unread = dropwhile(lambda showing: showing.until <= now, showings)
    return tuple(showing.caption for showing in unread if showing.since <= now)
