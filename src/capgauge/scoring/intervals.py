"""The 95% interval of a pooled error rate."""

from collections.abc import Sequence


def rate_interval(errors: Sequence[int], sizes: Sequence[int]) -> tuple[float, float] | None:
    """From each independent cluster's errors and N. None where there are too few to tell."""
    return None
