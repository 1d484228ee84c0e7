"""From two sets of texts to a `Score`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast, get_args

from capgauge.errors import InputError
from capgauge.languages import language_code
from capgauge.languages.annotations import blank_annotations
from capgauge.progress import Progress, no_progress
from capgauge.scoring.aligner import Ties
from capgauge.scoring.batches import SETTING_ASIDE, Wanted, count
from capgauge.scoring.file_rules import rules_for
from capgauge.scoring.glossary import Glossary, Terms
from capgauge.scoring.items import Corpus
from capgauge.scoring.pairing import Pairs, Text, Texts, pair
from capgauge.scoring.profiles import PROFILES, Rules
from capgauge.scoring.results import Score, Unscored
from capgauge.transcript import Transcript

UNITS = ("word", "char")
TIES: tuple[str, ...] = get_args(Ties)


def score(
    reference: Texts,
    hypothesis: Texts,
    *,
    language: str | None = None,
    profile: str = "fair",
    unit: str | None = None,
    ties: str = "fewest",
    terms: Terms | None = None,
) -> Score:
    """Score a hypothesis against its reference.

    Each is a string, a sequence of strings, or a mapping from id to string or `Transcript`.
    `language` and `unit` ("word" or "char") are found from the reference unless given. `terms`
    lists names to follow, or maps each to its other accepted spellings.
    """
    return Scorer(language, profile, unit, ties, terms).score(reference, hypothesis)


@dataclass(frozen=True)
class Scorer:
    """`score`'s options, for callers that use them more than once or show progress."""

    language: str | None = None
    profile: str = "fair"
    unit: str | None = None
    ties: str = "fewest"
    terms: Terms | None = None
    progress: Progress = no_progress
    flags_now: bool = False
    """Under `fair`, find flags while counting, which is quicker than asking for them afterwards."""

    def score(self, reference: Texts, hypothesis: Texts) -> Score:
        base = self._base_rules()
        pairs = pair(reference, hypothesis)
        # What a system skipped is part of its reference file all the same.
        missing = [text for *_, text in pairs.left_out if text is not None]
        sides = pairs.references, pairs.hypotheses
        if missing:
            sides = pairs.references + missing, pairs.hypotheses + [""] * len(missing)
        rules = rules_for(base, *sides, only_strings=pairs.only_strings, progress=self.progress)
        missing_rules = rules[len(pairs.references) :]
        del rules[len(pairs.references) :]
        if not pairs.only_strings:
            _choose_alternatives(pairs, rules)
        wanted = Wanted(counts=True, findings=self.flags_now and self.profile == "fair")
        counted = count(pairs, rules, wanted, self.progress)
        unscored = _unscored(pairs, missing, missing_rules)
        return Score(Corpus(base, pairs, rules, counted), unscored=unscored)

    def _base_rules(self) -> Rules:
        return Rules(
            _one_of("profile", self.profile, tuple(PROFILES)),
            language_code(self.language) if self.language else "",
            self.unit and _one_of("unit", self.unit.removesuffix("acter"), UNITS),
            cast("Ties", _one_of("ties", self.ties, TIES)),
            None if self.terms is None else Glossary(self.terms),
        )


def _one_of(option: str, value: str, choices: Sequence[str]) -> str:
    if value not in choices:
        raise InputError(f"'{value}' is not a choice for {option}. Use {', '.join(choices)}.")
    return value


def _choose_alternatives(pairs: Pairs, rules: Sequence[Rules]) -> None:
    for index, texts in enumerate(zip(pairs.references, pairs.hypotheses, strict=True)):
        if getattr(texts[0], "choices", None) or getattr(texts[1], "choices", None):
            from capgauge.scoring.alternatives import choose

            reference, hypothesis = (Transcript(t) if isinstance(t, str) else t for t in texts)
            pairs.references[index], pairs.hypotheses[index] = choose(
                reference, hypothesis, partial(_tokens, rules[index]), rules[index].ties
            )


def _tokens(rules: Rules, text: str) -> Sequence[str]:
    return rules.tokeniser()(blank_annotations(text) if rules.profile in SETTING_ASIDE else text)


def _unscored(pairs: Pairs, missing: list[Text], rules: list[Rules]) -> list[Unscored]:
    silence = Pairs(missing, [""] * len(missing))
    sizes = count(silence, rules, Wanted(counts=True), no_progress).counts.n if missing else []
    details = zip(sizes, (rule.code for rule in rules), strict=True)
    return [
        Unscored(key, reason) if text is None else Unscored(key, reason, *next(details))
        for key, reason, text in pairs.left_out
    ]
