"""Keeping users' text from acting on the terminal that shows it."""

import re

# Control codes, line separators and the marks that reorder a line.
ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with every control code but tab and line feed spelled out."""
    return ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """`text` made printable, with its white space folded to single spaces."""
    return printable(" ".join(text.split()))
