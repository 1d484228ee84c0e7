"""Which misheard stretches change a negation, a number, a unit or a name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from capgauge.languages.english.names import is_cased, is_name
from capgauge.languages.english.quantities import (
    is_numeric,
    units,
    values,
    whole_numbers,
)
from capgauge.languages.english.units import unit_meanings
from capgauge.languages.passages import Span, flipped
from capgauge.languages.working import SIGNS, Working

_NEGATIVES = frozenset(
    """not no never none nobody noone nothing nowhere neither nor without cannot non nope dunno
    hardly barely scarcely aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt
    shouldnt wasnt werent wont wouldnt""".split()
)
_NEGATING = ("un", "non", "dis")
# These negate only adjectives and their kin: invalid and impossible, but not income or import.
_NEGATING_ADJECTIVES = ("in", "im", "il", "ir", "a", "ab")
_ADJECTIVE = re.compile(r"(?:bl[ey]|[ae]nt|[aei]te|a[lr]|ive|ect|ure|i[cd]|ly|ity)$")
_SHORTEST_STEM = 4
_STUTTER = 3  # words within which a negative is only said again
# Alone, these are more often grammar than numbers.
_WEAK_NUMBERS = frozenset({"one", "first", "second"})
_NUMBER_PARTS = frozenset({"minus", "negative", "point", "half", "oh", "o", *SIGNS})


def meaning_changes(reference: Working, hypothesis: Working, span: Span) -> list[str]:
    ref_start, ref_end, hyp_start, hyp_end = span
    said, shown = reference.tokens[ref_start:ref_end], hypothesis.tokens[hyp_start:hyp_end]
    changes = []
    signs = frozenset[str]().union(*map(_signs, said), *map(_signs, shown))
    if "negation" in signs and _negation_changes(reference.tokens, hypothesis.tokens, span):
        changes.append("negation")
    has_number = "number" in signs
    if has_number or "unit" in signs:
        kinds = _quantity_changes(
            whole_numbers(reference, ref_start, ref_end),
            whole_numbers(hypothesis, hyp_start, hyp_end),
        )
        changes += [kind for kind in kinds if has_number or kind == "unit"]
    # Recognisers scatter capitals, so theirs are believed only where the reference has none.
    if _name_changes(reference, ref_start, ref_end, shown) or (
        said and not is_cased(reference) and _name_changes(hypothesis, hyp_start, hyp_end, said)
    ):
        changes.append("name")
    return changes


@lru_cache(maxsize=1 << 16)
def _signs(word: str) -> frozenset[str]:
    """What a word could bear on. Most bear on nothing, which spares the checks."""
    possible = {
        "negation": _negatives([word]) or _unnegated(word),
        "number": is_numeric(word) or word in _NUMBER_PARTS,
        "unit": unit_meanings(word),
    }
    return frozenset(kind for kind, holds in possible.items() if holds)


def _negatives(words: Sequence[str]) -> list[str]:
    return [word for word in words if word in _NEGATIVES or word.endswith("n't")]


def _negation_changes(reference: Sequence[str], hypothesis: Sequence[str], span: Span) -> bool:
    return _negates_more(reference, hypothesis, span) or _negates_more(
        hypothesis, reference, flipped(span)
    )


def _negates_more(tokens: Sequence[str], others: Sequence[str], span: Span) -> bool:
    start, end, other_start, other_end = span
    words, facing = tokens[start:end], others[other_start:other_end]
    negatives = _negatives(words)
    if negatives and len(negatives) > len(_negatives(facing)):
        return not set(negatives) <= set(
            others[max(0, other_start - _STUTTER) : other_end + _STUTTER]
        )
    return _negates(words, facing)


def _negates(words: Sequence[str], others: Sequence[str]) -> bool:
    """Whether one of `words` is one of `others` with a negative affix."""
    return any(stem in others for word in words for stem in _unnegated(word))


def _unnegated(word: str) -> list[str]:
    prefixes = _NEGATING + (_NEGATING_ADJECTIVES if _ADJECTIVE.search(word) else ())
    stems = [word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)]
    if word.endswith("less"):
        stems.append(word.removesuffix("less") + "ful")
    return [stem for stem in stems if len(stem) >= _SHORTEST_STEM]


def _quantity_changes(said: Sequence[str], shown: Sequence[str]) -> list[str]:
    numbers, other_numbers = values(said), values(shown)
    measures, other_measures = units(said), units(shown)
    if not (numbers and other_numbers):
        weak = _WEAK_NUMBERS.issuperset(filter(is_numeric, (*said, *shown)))
        matters = measures or other_measures or not weak
        return ["number"] if numbers != other_numbers and matters else []
    changes = ["number"] if numbers != other_numbers else []
    if _lacks(measures, other_measures) or _lacks(other_measures, measures):
        changes.append("unit")
    return changes


def _lacks(measures: list[frozenset[str]], others: list[frozenset[str]]) -> bool:
    return any(all(map(meanings.isdisjoint, others)) for meanings in measures)


def _name_changes(text: Working, start: int, end: int, others: Sequence[str]) -> bool:
    return is_cased(text) and any(
        is_name(text, at) and _stem(text.tokens[at]) not in map(_stem, others)
        for at in range(start, end)
    )


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("'")
