"""The set: one folder of clips, human references, runs and a log."""

from capgauge.sets.clips import Clip, Reference
from capgauge.sets.folder import CaptionSet
from capgauge.sets.runs import SUCCEEDED, Result, Run, RunWriter
from capgauge.sets.settings import Settings, Tolerances

__all__ = [
    "SUCCEEDED",
    "CaptionSet",
    "Clip",
    "Reference",
    "Result",
    "Run",
    "RunWriter",
    "Settings",
    "Tolerances",
]
