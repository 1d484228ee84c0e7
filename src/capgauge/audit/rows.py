"""All that a study knows of one video: its score, its listeners and its judgements."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from capgauge.audit.agreement import SETTLED, Agreement
from capgauge.audit.mistakes import Mistake
from capgauge.audit.verdicts import Judgement, Verdicts
from capgauge.audit.videos import Checked, Video
from capgauge.sets.records import Record

SCORED = "scored"
NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE = "not_sampled", "not_transcribed", "other_language"
_UNJUDGED = Judgement()


class Problem(NamedTuple):
    """An error that is flagged or judged to matter, or a problem that someone added."""

    id: str
    mistake: Mistake | None
    judgement: Judgement

    @property
    def flags(self) -> dict[str, str]:
        """Each flag's verdict, which is `unjudged` until someone gives one."""
        raised = self.mistake.flags if self.mistake else ()
        return dict.fromkeys(raised, "unjudged") | dict(self.judgement.flags)


@dataclass(frozen=True)
class Row:
    video: Video
    sampled: bool
    checked: Checked | None
    """None while its captions are withheld."""
    agreement: Agreement | None
    verdicts: Verdicts
    log: Sequence[Record]

    @cached_property
    def status(self) -> str:
        """`scored`, or why not."""
        if not self.video.has_captions:
            return self.video.outcome.status
        if not self.sampled:
            return NOT_SAMPLED
        if self.checked is None:
            return NOT_TRANSCRIBED
        return OTHER_LANGUAGE if self.checked.unscored else SCORED

    @cached_property
    def flags(self) -> list[tuple[str, str]]:
        """Each flag's kind and verdict."""
        return [flag for problem in self.problems for flag in problem.flags.items()]

    @cached_property
    def problems(self) -> list[Problem]:
        judged = self.verdicts.judgements
        found = [
            Problem(mistake.id, mistake, judged.get(mistake.id, _UNJUDGED))
            for mistake in (self.checked.mistakes if self.checked else ())
            if mistake.flags or judged.get(mistake.id, _UNJUDGED).matters
        ]
        return found + [Problem(id, None, each) for id, each in self.verdicts.added.items()]

    @cached_property
    def weighed(self) -> int:
        """How many of its errors have a yes or a no for changing the classification."""
        judged, mistakes = self.verdicts.judgements, self.checked.mistakes if self.checked else ()
        errors = [*(mistake.id for mistake in mistakes), *self.verdicts.added]
        return sum(judged.get(id, _UNJUDGED).changes_classification is not None for id in errors)

    @cached_property
    def edits_not_blind(self) -> int:
        return sum(entry.get("action") == "reference replaced" for entry in self.log)

    @property
    def settled(self) -> bool:
        """Whether the listeners have nothing left to settle."""
        if self.agreement is None:
            return False
        return not self.agreement.differences or any(e.get("action") == SETTLED for e in self.log)
