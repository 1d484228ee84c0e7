"""Score captions fairly, find the errors that change the meaning, and decide what ships."""

from capgauge.errors import CapgaugeError
from capgauge.formats import read
from capgauge.scoring import Counts, Score, score
from capgauge.transcript import Cue, Transcript

__all__ = ["CapgaugeError", "Counts", "Cue", "Score", "Transcript", "read", "score"]
