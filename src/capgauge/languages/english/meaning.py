"""Which misheard stretches change a negation, a number, a unit or a name."""

from collections.abc import Sequence

from capgauge.languages.english.names import is_name
from capgauge.languages.english.quantities import (
    is_numeric,
    unit_meanings,
    units,
    values,
    whole_numbers,
)
from capgauge.languages.passages import Span
from capgauge.languages.working import Working

_NEGATIVES = frozenset(
    """not no never none nobody noone nothing nowhere neither nor without cannot non nope dunno
    hardly barely scarcely aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt
    shouldnt wasnt werent wont wouldnt""".split()  # noqa: SIM905
)
_NEGATING = ("un", "non", "dis")
# These negate only adjectives and their kin: invalid and impossible, but not income or import.
_NEGATING_ADJECTIVES = ("in", "im", "il", "ir", "a", "ab")
_ADJECTIVE_ENDINGS = (
    "ble",
    "bly",
    "ent",
    "ant",
    "ate",
    "al",
    "ive",
    "ect",
    "ete",
    "ure",
    "ar",
    "id",
    "ite",
    "ly",
    "ity",
    "ic",
)
_SHORTEST_STEM = 4
_STUTTER = 3  # words within which a negative is only said again
# Alone, these are more often grammar than numbers.
_WEAK_NUMBERS = frozenset({"one", "first", "second"})
_NUMBER_PARTS = frozenset({"minus", "negative", "point", "half", "oh", "o"})


def meaning_changes(reference: Working, hypothesis: Working, span: Span) -> list[str]:
    ref_start, ref_end, hyp_start, hyp_end = span
    said, shown = reference.tokens[ref_start:ref_end], hypothesis.tokens[hyp_start:hyp_end]
    changes = []
    if (
        _negation_changes(reference.tokens, hypothesis.tokens, span)
        or _negates(said, shown)
        or _negates(shown, said)
    ):
        changes.append("negation")
    words = (*said, *shown)
    has_number = any(map(is_numeric, words)) or not _NUMBER_PARTS.isdisjoint(words)
    if has_number or any(map(unit_meanings, words)):
        kinds = _quantity_changes(
            whole_numbers(reference.tokens, ref_start, ref_end),
            whole_numbers(hypothesis.tokens, hyp_start, hyp_end),
        )
        changes += [kind for kind in kinds if has_number or kind == "unit"]
    if _name_changes(reference, ref_start, ref_end, shown) or (
        reference.spoken.islower() and said and _name_changes(hypothesis, hyp_start, hyp_end, said)
    ):
        changes.append("name")
    return changes


def _negatives(words: Sequence[str]) -> list[str]:
    return [word for word in words if word in _NEGATIVES or word.endswith("n't")]


def _negation_changes(reference: Sequence[str], hypothesis: Sequence[str], span: Span) -> bool:
    ref_start, ref_end, hyp_start, hyp_end = span
    said, shown = (
        _negatives(reference[ref_start:ref_end]),
        _negatives(hypothesis[hyp_start:hyp_end]),
    )
    if len(said) == len(shown):
        return False
    more, other, start, end = (
        (said, hypothesis, hyp_start, hyp_end)
        if len(said) > len(shown)
        else (shown, reference, ref_start, ref_end)
    )
    return not set(more) <= set(other[max(0, start - _STUTTER) : end + _STUTTER])


def _negates(words: Sequence[str], others: Sequence[str]) -> bool:
    """Whether one of `words` is one of `others` with a negative affix."""
    for word in words:
        prefixes = _NEGATING + (_NEGATING_ADJECTIVES if word.endswith(_ADJECTIVE_ENDINGS) else ())
        stems = [word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)]
        if word.endswith("less"):
            stems.append(word.removesuffix("less") + "ful")
        if any(len(stem) >= _SHORTEST_STEM and stem in others for stem in stems):
            return True
    return False


def _quantity_changes(said: Sequence[str], shown: Sequence[str]) -> list[str]:
    numbers, other_numbers = values(said), values(shown)
    measures, other_measures = units(said), units(shown)
    if not (numbers and other_numbers):
        weak = _WEAK_NUMBERS.issuperset(filter(is_numeric, (*said, *shown)))
        return (
            ["number"]
            if numbers != other_numbers and (measures or other_measures or not weak)
            else []
        )
    changes = ["number"] if numbers != other_numbers else []
    if _lacks(measures, other_measures) or _lacks(other_measures, measures):
        changes.append("unit")
    return changes


def _lacks(measures: list[frozenset[str]], others: list[frozenset[str]]) -> bool:
    return any(all(map(meanings.isdisjoint, others)) for meanings in measures)


def _name_changes(text: Working, start: int, end: int, others: Sequence[str]) -> bool:
    stems = {_stem(word) for word in others}
    return any(
        is_name(text, at) and _stem(text.tokens[at]) not in stems for at in range(start, end)
    )


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("'")
