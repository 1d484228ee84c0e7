"""Choosing among the alternatives that a NIST transcript allows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from capgauge.transcript import Transcript


def choose(
    reference: Transcript,
    hypothesis: Transcript,
    tokenise: Callable[[str], Sequence[str]],
    ties: str,
) -> tuple[Transcript, Transcript]:
    return replace(reference, choices=()), replace(hypothesis, choices=())
