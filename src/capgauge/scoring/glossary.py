"""The user's names and terms, and where they occur in a text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.languages.working import Splitter, Working

Terms = Mapping[str, str | Iterable[str]] | Iterable[str]
"""Terms alone, or each with its other accepted spellings."""


class Occurrence(NamedTuple):
    term: str
    start: int
    end: int
    possessive: bool


@dataclass(frozen=True, slots=True)
class TermCounts:
    said: int = 0
    recognised: int = 0
    invented: int = 0

    @property
    def recall(self) -> float | None:
        return self.recognised / self.said if self.said else None

    @property
    def precision(self) -> float | None:
        shown = self.recognised + self.invented
        return self.recognised / shown if shown else None

    def __add__(self, other: "TermCounts") -> "TermCounts":
        return TermCounts(
            self.said + other.said,
            self.recognised + other.recognised,
            self.invented + other.invented,
        )


class Glossary:
    def __init__(self, terms: Terms) -> None:
        if isinstance(terms, str) or not isinstance(terms, Iterable):
            raise InputError("terms takes a list or a mapping. Read a file with read_terms(path).")
        entries = terms.items() if isinstance(terms, Mapping) else ((term, ()) for term in terms)
        self.spellings = {
            term: (term, others) if isinstance(others, str) else (term, *others)
            for term, others in entries
        }

    def fingerprint(self) -> str:
        from hashlib import sha256

        return sha256(ascii(sorted(self.spellings.items())).encode()).hexdigest()[:8]

    def find(self, text: Working) -> list[Occurrence]:
        """The longest term at each place, without overlaps."""
        forms, lengths = _index(self, text.splitter)
        tokens = text.tokens
        found: list[Occurrence] = []
        for start, token in enumerate(tokens):
            if token in lengths and not (found and start < found[-1].end):
                for length in lengths[token]:
                    form = tuple(tokens[start : start + length])
                    if form in forms:
                        term, possessive = forms[form]
                        found.append(Occurrence(term, start, start + len(form), possessive))
                        break
        return found


@lru_cache(maxsize=8)
def _index(
    glossary: Glossary, splitter: Splitter
) -> tuple[dict[tuple[str, ...], tuple[str, bool]], dict[str, list[int]]]:
    forms: dict[tuple[str, ...], tuple[str, bool]] = {}
    for term, spellings in glossary.spellings.items():
        for spelling in spellings:
            if tokens := tuple(Working(spelling, splitter).tokens):
                forms[tokens] = term, False
                forms.setdefault((*tokens[:-1], tokens[-1] + "'s"), (term, True))
    lengths: dict[str, set[int]] = {}
    for form in forms:
        lengths.setdefault(form[0], set()).add(len(form))
    return forms, {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
