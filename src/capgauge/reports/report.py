"""A result, with all that its outputs need to know about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from pathlib import Path

from capgauge.progress import Progress, no_progress
from capgauge.reports.sections import Section
from capgauge.scoring import Score
from capgauge.scoring.analysis import Analysis, analyse
from capgauge.scoring.comparison import Comparison

_A_FEW_SENTENCES = 60  # tokens
_QUICK_TO_FLAG = 50_000  # tokens


@dataclass(frozen=True)
class Report:
    result: Score | Comparison
    title: str = ""
    name: str = "hypothesis"
    """What a lone score's system is called."""
    by: Sequence[str] = ()
    audio: Mapping[str, Path] = field(default_factory=dict)
    sections: Sequence[Section] = ()
    top: int | None = 10
    """How long lists may be. None leaves nothing out."""
    tokens: bool = False
    """Spreadsheets get a row for each aligned token."""
    progress: Progress = no_progress
    quick: bool = False
    """A large result under a profile that imitates another tool may go without its flags."""
    embed_audio: bool = False
    """A page carries the recordings, and does not only link to them."""

    @property
    def comparison(self) -> Comparison | None:
        return self.result if isinstance(self.result, Comparison) else None

    @property
    def systems(self) -> dict[str, Score]:
        """Scores of the same items, in the same order."""
        return systems_of(self.result, self.name)

    @property
    def scores(self) -> dict[str, Score]:
        """Scores of everything that each system has."""
        return self.comparison.scores if self.comparison else self.systems

    @property
    def first(self) -> Score:
        return next(iter(self.systems.values()))

    @property
    def is_worth_analysing(self) -> bool:
        """The errors of a sentence or two are all in its alignment already."""
        return self.top != 0 and sum(self.first.tally.n) > _A_FEW_SENTENCES

    @cached_property
    def has_flags(self) -> bool:
        """Flags need the `fair` judgement, which takes thirty times as long as `raw` counts."""
        imitates = self.first.profile not in ("fair", "plain")
        return not (self.quick and imitates and sum(self.first.tally.n) > _QUICK_TO_FLAG)

    def share(self, factor: float) -> int | None:
        """The length of a list that is `factor` times as long as most."""
        return None if self.top is None else ceil(round(self.top * factor, 6))

    def sections_placed(self, *, first: bool) -> list[Section]:
        return [section for section in self.sections if section.first == first]

    @cached_property
    def analyses(self) -> dict[str, Analysis]:
        return {
            name: analyse(score, sample=self.top is not None, progress=self.progress)
            for name, score in self.systems.items()
        }


def systems_of(result: Score | Comparison, name: str) -> dict[str, Score]:
    return result.systems if isinstance(result, Comparison) else {name: result}
