"""Files to transcripts."""

from capgauge.formats.options import ReadOptions
from capgauge.formats.reading import read

__all__ = ["ReadOptions", "read"]
