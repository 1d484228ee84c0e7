"""All that a study knows of one video: its score, its listeners and its judgements."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from capgauge.audit.agreement import Agreement
from capgauge.audit.mistakes import Excerpt
from capgauge.audit.settling import settlement
from capgauge.audit.transcribing import REPLACED
from capgauge.audit.verdicts import Problem, SetAside, Verdicts, quoted
from capgauge.audit.videos import Checked, Video
from capgauge.sets.records import Record

SCORED = "scored"
NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE = "not_sampled", "not_transcribed", "other_language"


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

    @property
    def run(self) -> str:
        """The run that its captions, or the reason for having none, are from."""
        first = self.video.outcome.run
        return (self.checked and self.checked.run) or (first.name if first else "")

    @property
    def counted(self) -> Verdicts:
        """The verdicts that count in the study's figures. Outside the sample, none do."""
        return self.verdicts if self.sampled else Verdicts()

    @property
    def not_counted(self) -> list[SetAside]:
        """Its work that is on record but in no figure."""
        verdicts = self.verdicts
        if self.sampled:
            return verdicts.set_aside
        left_out = [SetAside(remark, NOT_SAMPLED, kept=True) for remark in verdicts.standing]
        return [*verdicts.set_aside, *left_out]

    @cached_property
    def flags(self) -> list[tuple[str, str]]:
        """Each flag's kind and verdict."""
        return [flag for problem in self.counted.problems for flag in problem.flags.items()]

    @cached_property
    def quoted_problems(self) -> list[tuple[Problem, Excerpt, Excerpt, float | None]]:
        """Each counted problem, with what was heard, what the captions have, and when."""
        return [
            (problem, *quoted(self.checked, about))
            for problem in self.counted.problems
            if self.checked and (about := problem.mistake or problem.remark)
        ]

    @cached_property
    def edits_not_blind(self) -> int:
        return sum(entry.get("action") == REPLACED for entry in self.log)

    @property
    def settled(self) -> bool:
        """Whether the listeners have nothing left to settle."""
        if self.agreement is None:
            return False
        return not self.agreement.differences or settlement(self.log) is not None
