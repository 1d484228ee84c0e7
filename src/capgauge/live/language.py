"""Which language is being spoken, and in which script Chinese is written."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from capgauge.languages import language_code
from capgauge.live.settings import Script

_SCRIPTS: dict[str, Script] = {
    **dict.fromkeys(["hant", "tw", "hk", "mo"], "traditional"),
    **dict.fromkeys(["hans", "cn", "sg"], "simplified"),
}
_CHINESE = ("zh", "yue")
_CANTONESE = ("yue", "cantonese")

# A segment is taken at its word when it is this sure for this many seconds.
_SURE, _SURE_OF_REPEATED = (0.7, 0.5), (0.5, 1.0)
# An accent or a noisy line can pass for a new language. So that must last longer and leave the
# known ones next to no chance, unless it comes twice.
_NEW_SECONDS, _RULED_OUT = 1.2, 0.05
# How many times as likely another known language must be to take over from the current one.
_RELUCTANCE = 2.0


def plain_codes(tags: str | None) -> tuple[str, ...]:
    """`("zh", "en")` for `zh-TW,English`. Empty where any language may be spoken."""
    if not tags or tags.lower() == "auto":
        return ()
    # Scoring counts Cantonese as Chinese, but a recogniser may tell them apart.
    codes = ("yue" if parts[0] in _CANTONESE else language_code(tag) for tag, parts in _tags(tags))
    return tuple(dict.fromkeys(codes))


def plain_code(tags: str | None) -> str | None:
    """The one language that is named. None where it is to be detected, if only among a few."""
    codes = plain_codes(tags)
    return codes[0] if len(codes) == 1 else None


def script_of(tags: str | None) -> Script | None:
    """The Chinese script that a tag such as `zh-TW` names."""
    chinese = (parts for tag, parts in _tags(tags or "") if plain_code(tag) in _CHINESE)
    return next((_SCRIPTS[part] for parts in chinese for part in parts if part in _SCRIPTS), None)


def _tags(tags: str) -> list[tuple[str, list[str]]]:
    return [(tag, re.split(r"[-_]", tag.strip().lower())) for tag in tags.split(",")]


def in_script(text: str, language: str | None, script: Script) -> str:
    """Whisper drifts between the two Chinese scripts, even within a line."""
    return str(_converter(script).convert(text)) if language in _CHINESE else text


@cache
def _converter(script: Script) -> Any:
    from opencc import OpenCC

    return OpenCC("t2s" if script == "simplified" else "s2tw")


class LanguageTracker:
    """Gives a clear segment its own language, and an unclear one a language heard before."""

    def __init__(self, allowed: Sequence[str] = ()) -> None:
        self.current: str | None = None
        self._allowed = allowed
        self._known = list(allowed)
        self._suspected: str | None = None

    @property
    def knows_several(self) -> bool:
        return len(self._known) > 1

    def sure(self, probabilities: Mapping[str, float], seconds: float) -> str | None:
        """The language of so many seconds of speech, if they leave no doubt."""
        language, share = self._leader(probabilities)
        least_share, least_seconds = _SURE_OF_REPEATED if language == self._suspected else _SURE
        if self._known and language not in (*self._known, self._suspected):
            least_seconds = _NEW_SECONDS
            if any(probabilities.get(code, 0.0) > _RULED_OUT for code in self._known):
                return None
        return language if share >= least_share and seconds >= least_seconds else None

    def continues(self, probabilities: Mapping[str, float]) -> bool:
        """Whether the current language is the likeliest."""
        return self._leader(probabilities)[0] == self.current

    def guess(self, probabilities: Mapping[str, float], seconds: float) -> str | None:
        """The language to write in, doubt or no doubt. Nothing is learnt from it."""

        def weight(code: str) -> float:
            return probabilities.get(code, 0.0) * (_RELUCTANCE if code == self.current else 1.0)

        likeliest = max(self._known or probabilities, key=weight, default=None)
        return self.sure(probabilities, seconds) or likeliest

    def learn(self, probabilities: Mapping[str, float], seconds: float) -> None:
        """Count a finished segment that had words in it."""
        if language := self.sure(probabilities, seconds):
            self._known += [] if language in self._known else [language]
            self.current = language
        leader, share = self._leader(probabilities)
        is_suspect = leader not in self._known and share >= _SURE_OF_REPEATED[0]
        self._suspected = leader if is_suspect else None

    def _leader(self, probabilities: Mapping[str, float]) -> tuple[str | None, float]:
        if self._allowed:
            total = sum(probabilities.get(code, 0.0) for code in self._allowed) or 1.0
            probabilities = {code: probabilities.get(code, 0.0) / total for code in self._allowed}
        return max(probabilities.items(), key=lambda pair: pair[1], default=(None, 0.0))
