"""Which language is being spoken, and in which script Chinese is written."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from capgauge.languages import language_code
from capgauge.live.settings import Script

_SCRIPTS: dict[str, Script] = {
    **dict.fromkeys(["hant", "tw", "hk", "mo"], "traditional"),
    **dict.fromkeys(["hans", "cn", "sg"], "simplified"),
}
_CHINESE = ("zh", "yue")

# Evidence is seconds of speech times probability. One segment can settle the first language,
# but never has enough to overturn it: a quoted phrase or a misheard line changes nothing.
_MOST_FROM_ONE, _TO_SETTLE, _TO_SWITCH = 3.0, 2.0, 4.0


def plain_code(tag: str | None) -> str | None:
    """`zh` for `zh-TW` or `Chinese`. None where the language is to be detected."""
    return language_code(tag) if tag and tag.lower() != "auto" else None


def script_of(tag: str | None) -> Script | None:
    """The Chinese script that a tag such as `zh-TW` names."""
    parts = re.split(r"[-_]", (tag or "").strip().lower())
    scripts = (_SCRIPTS[part] for part in parts[1:] if part in _SCRIPTS)
    return next(scripts, None) if plain_code(tag) in _CHINESE else None


def in_script(text: str, language: str | None, script: Script) -> str:
    """Whisper drifts between the two Chinese scripts, even within a line."""
    return str(_converter(script).convert(text)) if language in _CHINESE else text


@cache
def _converter(script: Script) -> Any:
    from opencc import OpenCC

    return OpenCC("t2s" if script == "simplified" else "s2tw")


class LanguageTracker:
    """Follows a real change of language within two segments, and ignores a stray one."""

    def __init__(self) -> None:
        self.settled: str | None = None
        self._evidence: dict[str, float] = {}

    def guess(self, probabilities: Mapping[str, float], seconds: float) -> str | None:
        """The language of a segment that has these probabilities. Nothing is learnt from it."""
        evidence = self._with(probabilities, seconds)
        leader = max(evidence, key=evidence.__getitem__, default=None)
        if self.settled and evidence.get(leader or "", 0.0) < _TO_SWITCH:
            return self.settled
        return leader

    def learn(self, probabilities: Mapping[str, float], seconds: float) -> None:
        """Count a finished segment that had words in it."""
        language = self.guess(probabilities, seconds)
        self._evidence = self._with(probabilities, seconds)
        if language and self._evidence.get(language, 0.0) >= _TO_SETTLE:
            self.settled, self._evidence = language, {}

    def _with(self, probabilities: Mapping[str, float], seconds: float) -> dict[str, float]:
        """Each language's lead over the settled one, which its own segments wear down."""
        weight = min(seconds, _MOST_FROM_ONE)
        held = probabilities.get(self.settled or "", 0.0)
        leads = {
            code: self._evidence.get(code, 0.0) + weight * (probabilities.get(code, 0.0) - held)
            for code in sorted({*self._evidence, *probabilities})
        }
        return {code: lead for code, lead in leads.items() if lead > 0}
