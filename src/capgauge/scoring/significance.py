"""The sign-flip test, and Holm's correction for making several."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt

LEVEL = 0.05
_DIGITS = 12  # the transform's rounding noise lies below this
_REACH = 8  # standard deviations; by Hoeffding's bound, less than 1e-13 lies beyond


def sign_flip(differences: Iterable[int]) -> float:
    """The two-sided p-value of the sum, if each difference was as likely to have either sign.

    It is exact, with no sampling: the sum's distribution is the inverse transform of a product
    of cosines. Sums that tie with the observed one count against significance.
    """
    signed = Counter(differences)
    observed = abs(sum(value * times for value, times in signed.items()))
    if not observed:
        return 1.0
    import numpy as np

    widest = sum(abs(value) * times for value, times in signed.items())
    deviation = sqrt(sum(value * value * times for value, times in signed.items()))
    size = 2 << min(widest, int(_REACH * deviation)).bit_length()
    angles = np.arange(size // 2 + 1) * (2 * np.pi / size)
    transform = np.ones_like(angles)
    for magnitude in sorted({abs(value) for value in signed} - {0}):
        transform *= np.cos(magnitude * angles) ** (signed[magnitude] + signed[-magnitude])
    tail = float(np.fft.irfft(transform)[observed : size // 2].sum())
    return min(max(round(2 * tail, _DIGITS), 10.0**-_DIGITS), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values raised so that the chance of any false alarm among them stays at the level."""
    corrected = [0.0] * len(p_values)
    highest = 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, p_values[place] * (len(p_values) - rank))
        corrected[place] = min(highest, 1.0)
    return corrected


def fewest_differing(tests: int) -> int:
    """How many clusters must differ before one of so many tests can reach the level."""
    return int(2 * tests / LEVEL).bit_length()
