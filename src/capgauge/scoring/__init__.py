"""Texts to figures."""

from capgauge.scoring.counts import Counts
from capgauge.scoring.items import Item
from capgauge.scoring.pairing import Unscorable
from capgauge.scoring.results import Score
from capgauge.scoring.scorer import Scorer, score

__all__ = ["Counts", "Item", "Score", "Scorer", "Unscorable", "score"]
