"""How little audio each model can be shown. What has not been measured gets the full window."""

from typing import NamedTuple

FULL_WINDOW = 30.0


class Windows(NamedTuple):
    """The least seconds to encode, for provisional text and for a final."""

    provisional: float
    final: float
    filled: bool = True
    """A stored encoding of silence makes a short window up to a full one."""
    provisional_fill: float = FULL_WINDOW
    """How far it does so for provisional text. Half as far saves a quarter of the decoding."""


# The encoder widths of tiny, base and small. Their finals are a little better on a longer window.
_SMALL_WIDTHS = (384, 512, 768)
_SMALL = Windows(5.0, 15.0, provisional_fill=15.0)
# Filling misleads turbo about the language, and on 10 s it now and then says a sentence twice.
_TURBO = Windows(10.0, FULL_WINDOW, filled=False)


def choose_windows(setting: float, width: int, is_turbo: bool) -> Windows:
    """The model's own windows, or `setting` for both unless that is 0."""
    windows = Windows(FULL_WINDOW, FULL_WINDOW)
    if is_turbo:
        windows = _TURBO
    elif width in _SMALL_WIDTHS:
        windows = _SMALL
    if setting:
        windows = windows._replace(provisional=setting, final=setting)
    return windows._replace(filled=windows.filled and windows.provisional < FULL_WINDOW)
