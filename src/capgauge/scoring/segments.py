"""Cutting whole timed recordings (ctm) into the segments of a reference (stm)."""

from collections.abc import Mapping

from capgauge.transcript import Transcript


def cut_to_segments(
    references: Mapping[str, Transcript], hypotheses: Mapping[str, Transcript]
) -> Mapping[str, Transcript]:
    return hypotheses
