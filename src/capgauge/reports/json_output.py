"""Results as JSON, under the names that they have in Python."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, TextIO

from capgauge.reports.escape import ACTIVE
from capgauge.scoring import Counts, Item, Score
from capgauge.scoring.alignment import Stretch

_SIDES = ("reference", "hypothesis")
_ENCODE = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def score_json(
    score: Score, by: Sequence[str] = (), *, aligned: bool = True, flagged: bool = True
) -> dict[str, Any]:
    """Alignments and flags are null unless `aligned` and `flagged`."""
    document = _summary(score, flagged=flagged)
    document["unscored"] = [item._asdict() for item in score.unscored]
    if score.terms:
        document["terms"] = {
            term: {**asdict(counts), "recall": counts.recall, "precision": counts.precision}
            for term, counts in score.terms.items()
        }
    if by:
        document["by"] = {
            column: {
                value: _summary(part, flagged=flagged) for value, part in score.by(column).items()
            }
            for column in by
        }
    document["sources"] = {
        side: [asdict(source) for source in sources]
        for side, sources in zip(_SIDES, score.sources(), strict=True)
    }
    document["set_aside"] = dict(zip(_SIDES, score.set_aside, strict=True))
    document["items"] = (_item(item, aligned=aligned, flagged=flagged) for item in score.items)
    return document


def _summary(score: Score, *, flagged: bool) -> dict[str, Any]:
    """The figures, without the items."""
    return {
        "total": counts_json(score.total),
        "literal": counts_json(score.literal),
        "mean_error_rate": score.mean_error_rate,
        "interval": score.interval,
        "scored": len(score.items),
        "with_missing": counts_json(score.with_missing),
        "language": score.language,
        "unit": score.unit,
        "signature": score.signature,
        "flag_counts": score.flag_counts if flagged else None,
        "languages": {
            code: {
                **part.tally.total().as_dict(),
                "unit": part.unit,
                "literal": counts_json(part.literal),
                "interval": part.interval,
                "mean_error_rate": part.mean_error_rate,
                "with_missing": counts_json(part.with_missing),
            }
            for code, part in score.by("language").items()
        },
    }


def counts_json(counts: Counts | None) -> dict[str, float | None] | None:
    return counts.as_dict() if counts else None


def write_json(document: Any, stream: TextIO | None = None) -> None:
    """Write `document`. An iterator inside it becomes a list, written as it is produced."""
    stream = stream or sys.stdout
    stream.writelines(_pieces(document, "\n"))
    stream.write("\n")
    stream.flush()


def _pieces(value: Any, margin: str) -> Iterator[str]:
    inner = margin + "  "
    if isinstance(value, Iterator):
        yield "["
        for place, element in enumerate(value):
            yield ("," if place else "") + inner + _encoded(element)
        yield margin + "]"
    elif isinstance(value, Mapping) and any(
        isinstance(part, Mapping | Iterator | list) for part in value.values()
    ):
        for place, (key, part) in enumerate(value.items()):
            yield f"{',' if place else '{'}{inner}{_encoded(str(key))}: "
            yield from _pieces(part, inner)
        yield margin + "}"
    else:
        yield _encoded(value)


def _encoded(value: Any) -> str:
    text = _ENCODE(value)
    if text.isascii() and "\x7f" not in text:
        return text
    # JSON lets some codes stand unescaped that a terminal would act on.
    return ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _item(item: Item, *, aligned: bool, flagged: bool) -> dict[str, Any]:
    document: dict[str, Any] = {
        "id": item.id,
        "language": item.language,
        "counts": item.counts.as_dict(),
        "literal": item.literal.as_dict(),
        "flags": [flag._asdict() for flag in item.flags] if flagged else None,
        "alignment": list(map(_stretch, item.alignment)) if aligned else None,
    }
    if aligned and any(item.set_aside):
        listed = ([each._asdict() for each in side] for side in item.set_aside)
        document["set_aside"] = dict(zip(_SIDES, listed, strict=True))
    if columns := item.columns:
        document["columns"] = dict(columns)
    return document


def _stretch(stretch: Stretch) -> dict[str, Any]:
    reference, hypothesis = stretch.written
    counts = stretch.counts
    document = {
        "kind": stretch.kind,
        "reference": reference,
        "hypothesis": hypothesis,
        "n": counts.n,
    }
    if stretch.kind == "misheard":
        document["substitutions"] = counts.substitutions
        document["deletions"] = counts.deletions
        document["insertions"] = counts.insertions
    if stretch.sounds:
        document["sounds"] = stretch.sounds
    time, end_time = stretch.times
    if time is not None:
        document["time"], document["end_time"] = time, end_time
    return document
