"""The profiles: how each turns a text into tokens, and the rules that one item is scored by."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Protocol

from capgauge.errors import needs_extra
from capgauge.languages import language_for
from capgauge.languages.base import Language
from capgauge.languages.working import CHARACTERS, WORDS, Splitter, Working, fold
from capgauge.scoring import aligner
from capgauge.scoring.aligner import Ties, Tokens
from capgauge.scoring.glossary import Glossary

PROFILES = {"fair": 2, "plain": 2, "raw": 1, "caseless": 1, "whisper": 1}
"""Each profile's version. Raise it with any change that can move a figure."""

# Other tools count the space between two words as a character.
_CHARACTERS_AND_SPACES = Splitter(
    "char", lambda text: " ".join(text.split()), r"\S|(?<=\S)\s+(?=\S)"
)


class Tokenised(Protocol):
    @property
    def original(self) -> str: ...
    @property
    def tokens(self) -> Tokens: ...
    @property
    def spans(self) -> Sequence[tuple[int, int]]: ...


@dataclass(frozen=True, eq=False)
class Rules:
    """Items with the same rules share one of these."""

    profile: str
    code: str
    unit: str | None
    ties: Ties
    glossary: Glossary | None = None
    reference_speakers: frozenset[str] = frozenset()
    hypothesis_speakers: frozenset[str] = frozenset()

    @property
    def language(self) -> Language:
        return language_for(self.code)

    @property
    def splitter(self) -> Splitter:
        own = self.language.splitter
        if self.unit in (None, own.unit):
            return own
        if self.unit == "word":
            other = WORDS
        else:
            other = CHARACTERS if self.profile in ("fair", "plain") else _CHARACTERS_AND_SPACES
        return other._replace(grouping=own.grouping)

    def under(self, profile: str) -> "Rules":
        return replace(self, profile=profile)

    def tokeniser(self) -> Callable[[str], Tokens]:
        """From a text with no annotations to its tokens."""
        splitter = self.splitter
        split = splitter.split
        if self.profile == "raw":
            return split
        if self.profile == "caseless":
            return lambda text: split(text.casefold())
        if self.profile == "whisper":
            normalise = _whisper_normaliser(english=self.code == "en")
            return lambda text: split(normalise(text))
        return lambda text: split(fold(text, splitter))

    def traced(self, text: Working) -> Tokenised:
        """The tokeniser's tokens, with their places."""
        if self.profile not in ("fair", "plain"):
            return _Traced(text, self)
        if text.splitter == self.splitter:
            return text
        return Working(text.original, self.splitter, text.spoken)

    def signature(self) -> str:
        parts = {
            "profile": f"{self.profile}-{PROFILES[self.profile]}",
            "language": self.code,
            "unit": self.splitter.unit,
            "ties": self.ties,
        }
        if self.profile != "raw":
            parts["unicode"] = unicodedata.unidata_version
        if self.profile == "whisper":
            parts["normaliser"] = _with_version("whisper-normalizer")
        if self.profile in ("fair", "plain") and not self.language.grouping:
            parts["separators"] = _with_version("babel")
        if self.profile == "fair" and self.language.libraries:
            parts["dictionary"] = ",".join(map(_with_version, self.language.libraries))
        if self.glossary:
            parts["terms"] = self.glossary.fingerprint()
        return "|".join(f"{name}:{value}" for name, value in parts.items())


class _Traced:
    def __init__(self, plain: Working, rules: Rules) -> None:
        self.original = plain.original
        self.tokens = rules.tokeniser()(plain.original)
        self._splitter = rules.splitter

    @cached_property
    def spans(self) -> Sequence[tuple[int, int]]:
        written = list(re.finditer(self._splitter.pattern, self.original))
        places = [found.span() for found in written]
        if len(places) == len(self.tokens):
            return places
        # The normaliser keeps no offsets, so its tokens are aligned back to what was written.
        spans: list[tuple[int, int]] = []
        folded = [fold(found[0]).strip() for found in written]
        for tag, start, end, first, last in aligner.align(folded, list(self.tokens)):
            if tag == "insert":
                spans += [places[max(start - 1, 0)] if places else (0, 0)] * (last - first)
            elif tag != "delete":
                spans += places[start:end]
        return spans


@cache
def _with_version(library: str) -> str:
    from importlib.metadata import version

    return f"{library}-{version(library)}"


@cache
def _whisper_normaliser(*, english: bool) -> Callable[[str], str]:
    with needs_extra("compat", "The whisper profile"):
        from whisper_normalizer.basic import BasicTextNormalizer
        from whisper_normalizer.english import EnglishTextNormalizer
    normaliser: Callable[[str], str] = EnglishTextNormalizer() if english else BasicTextNormalizer()
    return normaliser
