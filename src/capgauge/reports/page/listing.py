"""The items that a page lists, as many as fit in a file that opens at once."""

import base64
import gzip
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from markupsafe import Markup

from capgauge.reports.page.details import detail
from capgauge.reports.page.overview import shown_columns
from capgauge.reports.report import Report
from capgauge.scoring import Counts, Item
from capgauge.scoring.analysis import badness
from capgauge.scoring.results import NO_VALUE

_ITEMS = 1_000
_TOKENS = 1_500_000  # over all items and systems
_BYTES = 8_700_000
_PLAIN_BYTES = 600_000  # later alignments are compressed, and unpacked when they are opened
_ROW_BYTES = 600
_PREVIEW = 110


class Listed(NamedTuple):
    id: str
    anchor: str
    language: str
    about: str
    preview: str
    counts: Sequence[Counts]
    flags: int
    has_map: bool
    html: Markup | None
    packed: str | None


def listed_items(report: Report, wanted: Iterable[str]) -> list[Listed]:
    """The worst items and those that other parts of the page point to, worst first."""
    systems = report.systems
    series = {name: number for number, name in enumerate(systems)}
    limited = report.top is not None
    worst_first, places = _places(report, set(wanted), _ITEMS if limited else None)
    room = _TOKENS // (2 * len(systems) + 2) if limited else None
    shown = [report.first.values(column) for column in shown_columns(report)]
    listed: dict[int, Listed] = {}
    tokens = size = plain_size = 0
    for done, place in enumerate(places):
        report.progress("Writing the page", done, len(places))
        items = {name: score.items[place] for name, score in systems.items()}
        id = report.first.ids[place]
        html = detail(items, series, audio=id in report.audio, room=room)
        plain_size += len(html)
        packed = _pack(html) if plain_size > _PLAIN_BYTES else None
        size += _ROW_BYTES + len((packed or html).encode())
        tokens += sum(item.counts.n for item in items.values())
        if limited and listed and (size > _BYTES or tokens > _TOKENS):
            break
        about = [values[place] for values in shown if values[place] != NO_VALUE]
        listed[place] = _listed(place, items, about, html, packed)
    return [listed[place] for place in sorted(listed, key=worst_first.__getitem__, reverse=True)]


def _places(report: Report, wanted: set[str], limit: int | None) -> tuple[list[float], list[int]]:
    """How bad each item is, and the places of those to list, the most wanted first."""
    tallies = [score.tally for score in report.systems.values()]
    errors = map(sum, zip(*(tally.errors() for tally in tallies), strict=True))
    bad = list(map(badness, errors, tallies[0].n))
    worst = nlargest(limit or len(bad), range(len(bad)), key=bad.__getitem__)
    pointed_to = [place for place, id in enumerate(report.first.ids) if id in wanted]
    pointed_to.sort(key=bad.__getitem__, reverse=True)
    return bad, list(dict.fromkeys(pointed_to + worst))[:limit]


def _listed(
    place: int, items: Mapping[str, Item], about: Sequence[str], html: str, packed: str | None
) -> Listed:
    first = next(iter(items.values()))
    return Listed(
        first.id,
        f"item-{place + 1}",
        first.language,
        " · ".join(about)[:_PREVIEW],
        " ".join(first.reference.text[:_PREVIEW].split()),
        [item.counts for item in items.values()],
        sum(len(item.flags) for item in items.values()),
        'class="map"' in html,
        None if packed else Markup(html),
        packed,
    )


def _pack(html: str) -> str:
    return base64.b64encode(gzip.compress(html.encode(), compresslevel=6, mtime=0)).decode()
