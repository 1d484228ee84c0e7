"""Where two neighbouring words cannot be parts of one thing: "seven, eight weeks" is not 78."""

import re
from collections.abc import Sequence

from capgauge.languages.english import shortenings
from capgauge.languages.english.units import is_unit, unit_meanings
from capgauge.languages.english.vocabulary import CARDINALS, SCALES, is_number
from capgauge.languages.working import Working

_DIGIT_WORDS = frozenset(
    {*(word for word, value in CARDINALS.items() if value < 10), "oh", "o", "double", "triple"}
)
_FIELD_END = re.compile(r"\d%?[-~]|(?<=/)\d+/")  # of a range or a date, but not a fraction
_SHORTEST_SERIAL = 5  # digits; a number as long is read out in groups
_LONGEST_NUMBER = 12  # words
_NO_PLURALS = frozenset("as has his is its plus this us was yes".split())


def is_one_thing(text: Working, start: int, end: int, short_form: str = "") -> bool:
    """Whether nothing parts tokens `start` to `end`, but where their `short_form` is parted too."""
    tokens = text.tokens
    partings = [at for at in range(start + 1, end) if parts(text, at)]
    if not partings:
        return True
    if end - start >= _SHORTEST_SERIAL and _DIGIT_WORDS.issuperset(tokens[start:end]):
        return 2 * len(partings) < end - start
    if not is_number(tokens[end - 1]):  # two hours, thirty minutes
        partings = [
            at
            for at in partings
            if text.pause_before(at) != "," or not unit_meanings(tokens[at - 1])
        ]
    return len(partings) <= len(_FIELD_END.findall(short_form))


def parts(text: Working, at: int) -> bool:
    """Whether the token at `at` cannot continue the one before it."""
    tokens = text.tokens
    before = tokens[at - 1]
    match text.pause_before(at):
        case ",":
            # Transcribers also write "et, cetera".
            return before != "et" and not _ends_a_group(text, at)
        case ".":
            return not _takes_a_dot(before, text.written(at - 1, at))
        case "":
            return _is_rough_count(tokens, at) or _is_upper_bound(tokens, at)
    return True


def is_counted(word: str) -> bool:
    """Whether a number before `word` says how many."""
    return _is_measured(word) or (word[-1:] == "s" and word.isalpha() and word not in _NO_PLURALS)


def _is_measured(word: str) -> bool:
    if word in SCALES or word in ("hundred", "people", "per", "times"):
        return True
    return len(word) > 2 and bool(unit_meanings(word))


def _ends_a_group(text: Working, at: int) -> bool:
    """One million, two hundred thousand. After a hundred, only in a number already so written."""
    if text.tokens[at - 1] == "hundred" and at > 2 and text.pause_before(at - 2) == ",":
        at -= 2
    return text.tokens[at - 1] in SCALES


def _takes_a_dot(word: str, written: str) -> bool:
    return word.isalpha() and (
        len(word) == 1
        or "." in written  # J.P. Morgan
        or is_unit(word)
        or word in ("am", "pm", "ph")
        or word in shortenings.ANYWHERE
        or word in shortenings.BESIDE_A_NUMBER
    )


def _is_rough_count(tokens: Sequence[str], at: int) -> bool:
    """Two near numbers that count one thing: seven eight weeks, twenty thirty percent."""
    low, high = CARDINALS.get(tokens[at - 1], 0), CARDINALS.get(tokens[at], 0)
    if not 0 < low < high <= min(2 * low, 90) or at + 1 == len(tokens):
        return False
    if at > 1 and (is_number(tokens[at - 2]) or tokens[at - 2] in ("point", "oh", "o")):
        return False
    # Before any other plural, twenty thirty is a year.
    return (is_counted if high < 20 else _is_measured)(tokens[at + 1])


def _is_upper_bound(tokens: Sequence[str], at: int) -> bool:
    """Whether this is the "and" of "between one hundred and fifty", with no other to come."""
    if tokens[at] != "and":
        return False
    first = at
    while first > max(at - _LONGEST_NUMBER, 0) and is_number(tokens[first - 1]):
        first -= 1
    opens = tokens[max(first - 2, 0) : first]
    return (
        first < at
        and ("between" in opens[-1:] or list(opens) == ["between", "a"])
        and {"and", "to"}.isdisjoint(tokens[at + 1 : at + _LONGEST_NUMBER])
    )
