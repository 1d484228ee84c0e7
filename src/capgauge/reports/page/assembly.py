"""Putting a page together."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from capgauge.reports import tables
from capgauge.reports.figures import chosen_flags, flag_summary, plural, points, rate_name
from capgauge.reports.how_read import how_read, set_aside
from capgauge.reports.page import overview, plots
from capgauge.reports.page.audio import is_media, link, recordings
from capgauge.reports.page.listing import listed_items
from capgauge.reports.page.templating import render
from capgauge.reports.reading import caveats, difference_texts, p_text
from capgauge.reports.report import Report
from capgauge.reports.sections import Plot, Scatter, Table
from capgauge.scoring import Item
from capgauge.scoring.analysis import nearest_of_all
from capgauge.scoring.flags import Flag

_PAGE_BYTES = 9_000_000  # audio may fill a page up to here, which mail and chat still accept
_FLAGS = 120
_UNSCORED = 500
_WINS = 4
_CONTEXT = 32  # characters on each side of a flag


class Quoted(NamedTuple):
    before: str
    text: str
    after: str


class ShownFlag(NamedTuple):
    system: str
    item: Item
    flag: Flag
    reference: Quoted
    hypothesis: Quoted


def html_page(
    report: Report, folder: Path | None = None, on_warning: Callable[[str], None] = lambda _: None
) -> str:
    """`folder` is where the page will be saved, so that it can link to recordings."""
    whole = report.top is None
    analyses = report.analyses
    playable = {
        id: path
        for id, path in report.audio.items()
        if is_media(path) and (report.embed_audio or link(path, folder))
    }
    report = replace(report, audio=playable)
    flags = _flags(report, None if whole else _FLAGS // len(report.systems) + 1)
    wins = report.comparison.wins(_WINS) if report.comparison else {}
    nearest = nearest_of_all(analyses)
    item_plots = list(overview.item_plots(report))
    pointed_to = [
        *(shown.item.id for shown in flags),
        *(win.id for own in wins.values() for win in own),
        *(one.id for own in analyses.values() for one in own.worst_sentences),
        *(one.id for _, one in nearest.values()),
        *(row.item for plot in item_plots for row in plot.rows if row.item),
    ]
    listed = listed_items(report, pointed_to)
    heard = {item.id: report.audio[item.id] for item in listed if item.id in report.audio}
    text_size = sum(len(item.packed or item.html or "") for item in listed)
    room = inf if whole else _PAGE_BYTES - text_size - 1000 * len(listed)
    audio = recordings(heard.values(), folder, room if report.embed_audio else 0)
    outside = {path for path in heard.values() if not (path in audio and audio[path].is_embedded)}
    if report.embed_audio and outside:
        on_warning(
            f"{plural(len(outside), 'recording')} did not fit in the page; --all embeds all."
        )
    elif report.embed_audio and not heard:
        on_warning("No recording was found to embed.")
    return render(
        "report.html",
        report=report,
        series={name: number for number, name in enumerate(report.systems)},
        headlines=list(overview.headlines(report)),
        caveats=caveats(report),
        group_plots=list(overview.group_plots(report)),
        item_plots=item_plots,
        nearest=nearest,
        flags=flags,
        wins=wins,
        analyses=analyses,
        listed=listed,
        anchors={item.id: item.anchor for item in listed},
        recordings=audio.values(),
        audio={id: audio[path].anchor for id, path in heard.items() if path in audio},
        is_sound_outside=bool(outside),
        unscored=tables.unscored(report, None if whole else _UNSCORED),
        terms=tables.terms(report),
        how_read=how_read(report),
        set_aside=set_aside(report, report.top),
        version=version("capgauge"),
        **_assets(),
        **_HELPERS,
    )


def _drawn(block: str | Table | Plot | Scatter) -> tuple[str, Any]:
    """A caller's block, as the kind of part that shows it and what that part needs."""
    if isinstance(block, Plot):
        return "dots", plots.from_plot(block)
    if isinstance(block, Scatter):
        return "scatter", plots.from_scatter(block)
    return "table" if isinstance(block, Table) else "text", block


_HELPERS = {
    "drawn": _drawn,
    "points": points,
    "difference_texts": difference_texts,
    "p_text": p_text,
    "rate_name": rate_name,
    "flag_summary": flag_summary,
    "ranking": tables.ranking,
    "sampled": tables.sampled,
    "pairs_note": tables.PAIRS_NOTE,
}


def _flags(report: Report, limit: int | None) -> list[ShownFlag]:
    shown = [
        ShownFlag(
            name,
            item,
            flag,
            _quoted(item.reference.text, *flag.reference_offsets),
            _quoted(item.hypothesis.text, *flag.hypothesis_offsets),
        )
        for name, score in report.systems.items()
        for item, flag in chosen_flags(score, limit)
    ]
    # Each system and kind takes its turn, so that the first few on the page are a fair sample.
    kinds = list(report.first.flag_counts)
    turns: defaultdict[tuple[str, str], Iterator[int]] = defaultdict(count)
    return sorted(
        shown,
        key=lambda one: (next(turns[one.system, one.flag.kind]), kinds.index(one.flag.kind)),
    )


def _quoted(text: str, start: int, end: int) -> Quoted:
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "…" + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0].rstrip(".,") + "…"
    return Quoted(before, text[start:end] and tables.quote(text[start:end]), after)


def _assets() -> dict[str, Any]:
    """The style and script, and a policy that lets the page run those and load only audio."""
    folder = files(__package__) / "templates"
    style, script = ((folder / name).read_text("utf-8") for name in ("report.css", "report.js"))
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "img-src data:; media-src data: file: 'self'; base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(sha256(text.encode()).digest()).decode()
