"""Score captions fairly, find the errors that change the meaning, and decide what ships."""

from capgauge.errors import CapgaugeError
from capgauge.formats import read
from capgauge.formats.glossary import read_terms
from capgauge.scoring import Counts, Score, score
from capgauge.scoring.comparison import Comparison, compare
from capgauge.transcript import Cue, Transcript

__all__ = [
    "CapgaugeError",
    "Comparison",
    "Counts",
    "Cue",
    "Score",
    "Transcript",
    "compare",
    "read",
    "read_terms",
    "score",
]


def _repr_html_(result: Score | Comparison) -> str:
    from capgauge.reports.notebook import notebook_html

    return notebook_html(result)


# Attached here because scoring lies below reports, and cannot import it.
Score._repr_html_ = Comparison._repr_html_ = _repr_html_  # type: ignore[attr-defined]
