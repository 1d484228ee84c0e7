"""A sentence's columns as HTML. A long recording has too many for a template to be quick."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from capgauge.reports.page.interlinear import Column, Piece, columns
from capgauge.scoring.alignment import Stretch
from capgauge.scoring.sentences import Sentence


def interlinear(
    versions: Sequence[Sentence], names: Sequence[str], language: str, audio: bool
) -> Markup:
    """The reference over each named system's version. With `audio`, an error can be played."""
    lanes = [f'<span data-name="{escape(name)}">' for name in ("Reference", *names)]
    body = "".join([_column(column, lanes, audio) for column in columns(versions)])
    unit = versions[0].alignment.unit
    return Markup(
        f'<div class="interlinear {unit}" dir="auto" lang="{escape(language)}">{body}</div>'
    )


def when(start: float | None, end: float | None, share: float) -> Markup:
    """Where to play from: the times if there are any, and otherwise how far through the text."""
    if start is None:
        return Markup(f'data-share="{round(share, 4)}"')
    return Markup(f'data-from="{start}" data-to="{end}"')


def _column(column: Column, lanes: Sequence[str], audio: bool) -> str:
    said = escape(column.reference) + "</span>"
    if not column.systems:
        return f"<span>{said.join(lanes)}{said}</span>"
    parts = ['<span class="differs">' if column.is_misheard else "<span>", lanes[0], said]
    for lane, pieces in zip(lanes[1:], column.systems, strict=True):
        parts += [lane, *[_piece(piece, audio) for piece in pieces], "</span>"]
    return "".join(parts) + "</span>"


def _piece(piece: Piece, audio: bool) -> str:
    difference = piece.difference
    if not difference:
        return f"<span>{escape(piece.text)}</span>"
    attributes = f'class="{piece.style}" data-letters="{_letters(difference)}"'
    if difference.sounds:
        attributes += f' title="{escape(" → ".join(difference.sounds))}"'
    if audio:
        share = difference.span[0] / (len(difference.sides[0].tokens) or 1)
        attributes += f' role="button" tabindex="0" {when(*difference.times, share)}'
    return f"<mark {attributes}>{escape(piece.text)}</mark>"


def _letters(difference: Stretch) -> str:
    """What it is, for a reader who cannot rely on colour."""
    if difference.kind != "misheard":
        return "H" if difference.kind == "homophone" else "~"
    counts = difference.counts
    return _edits(counts.substitutions, counts.deletions, counts.insertions)


@lru_cache(maxsize=256)
def _edits(*counts: int) -> str:
    edits = zip("SDI", counts, strict=True)
    return "".join(f"{count}{letter}" if count > 1 else letter * count for letter, count in edits)
