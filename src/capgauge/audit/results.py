"""A study's figures, gathered from its videos and its log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from capgauge.audit.agreement import SETTLED, Agreement
from capgauge.audit.mistakes import Mistake
from capgauge.audit.rules import CHANGED, DECLARED, StudyRules
from capgauge.audit.sample import Sample
from capgauge.audit.study import Study
from capgauge.audit.verdicts import Judgement, Verdicts
from capgauge.audit.videos import Checked, Video
from capgauge.progress import Progress, no_progress
from capgauge.scoring import Counts, Score, Unscorable
from capgauge.scoring.intervals import rate_interval
from capgauge.sets.listening import Exclusions
from capgauge.sets.records import Record
from capgauge.sets.scoring import NO_REFERENCE, ONLY_A_DRAFT, Text

SCORED = "scored"
NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE = "not_sampled", "not_transcribed", "other_language"
_UNJUDGED = Judgement()


class Problem(NamedTuple):
    """An error that is flagged or judged, or a problem that someone added."""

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
    status: str
    """`scored`, or why not."""
    checked: Checked | None
    """None while its captions are withheld."""
    agreement: Agreement | None
    verdicts: Verdicts
    log: Sequence[Record]

    @cached_property
    def problems(self) -> list[Problem]:
        judged = self.verdicts.judgements
        found = [
            Problem(mistake.id, mistake, judged.get(mistake.id, _UNJUDGED))
            for mistake in (self.checked.mistakes if self.checked else ())
            if mistake.flags or mistake.id in judged
        ]
        return found + [Problem(id, None, each) for id, each in self.verdicts.added.items()]

    @property
    def edits_not_blind(self) -> int:
        return sum(entry.get("action") == "reference replaced" for entry in self.log)

    @property
    def settled(self) -> bool:
        """Whether the listeners have nothing left to settle."""
        if self.agreement is None:
            return False
        return not self.agreement.differences or any(e.get("action") == SETTLED for e in self.log)


class Totals(NamedTuple):
    """Of the scored videos in one language. Words and characters are never pooled."""

    language: str
    unit: str
    videos: int
    counts: Counts
    mean_error_rate: float | None
    interval: tuple[float, float] | None
    exclusions: Exclusions
    second_listened: int
    between_listeners: Counts

    @classmethod
    def of(cls, language: str, rows: Sequence[Row]) -> Self:
        checked = [row.checked for row in rows if row.checked]
        counts = [each.counts for each in checked]
        rates = [each.errors / each.n for each in counts if each.n]
        agreed = [row.agreement.counts for row in rows if row.agreement]
        return cls(
            language,
            next(each.item.unit for each in checked if each.item is not None),
            len(rows),
            sum(counts, Counts()),
            sum(rates) / len(rates) if rates else None,
            rate_interval([each.errors for each in counts], [each.n for each in counts]),
            sum((each.compared.exclusions for each in checked), Exclusions()),
            len(agreed),
            sum(agreed, Counts()),
        )


class Results:
    """A study as it stands now."""

    def __init__(self, study: Study, progress: Progress = no_progress) -> None:
        self.study = study
        self.rules: StudyRules | None = study.rules()
        self.sample: Sample | None = study.sample()
        self.rows = list(_rows(study, self.sample, progress))
        self.scored = [row for row in self.rows if row.status == SCORED]

    @cached_property
    def totals(self) -> list[Totals]:
        languages: dict[str, list[Row]] = {}
        for row in self.scored:
            assert row.checked and row.checked.item is not None
            languages.setdefault(row.checked.item.language, []).append(row)
        return [Totals.of(code, rows) for code, rows in sorted(languages.items())]

    @property
    def unscored(self) -> Counter[str]:
        """How many videos have no rate, by status."""
        return Counter(row.status for row in self.rows if row.status != SCORED)

    @property
    def inputs_without_a_video(self) -> Counter[str]:
        return self.study.outcomes.without_a_video(self.study.runs())

    @cached_property
    def flag_verdicts(self) -> dict[str, Counter[str]]:
        """For each kind of flag, how many were confirmed, dismissed, added or left unjudged."""
        kinds: dict[str, Counter[str]] = {}
        for row in self.scored:
            for problem in row.problems:
                for kind, verdict in problem.flags.items():
                    kinds.setdefault(kind, Counter())[verdict] += 1
        return dict(sorted(kinds.items()))

    @property
    def classification_changes(self) -> Counter[str]:
        """By video, how many errors were judged to change how the study classifies it."""
        return Counter(
            row.video.id
            for row in self.scored
            for problem in row.problems
            if problem.judgement.changes_classification
        )

    @property
    def decisions(self) -> Counter[str]:
        made = (row.verdicts.decision for row in self.rows)
        return Counter(decision.decision for decision in made if decision)

    @property
    def rule_changes(self) -> list[Record]:
        return self.study.journal.about(None, CHANGED)

    def log(self) -> list[Record]:
        """The whole log, less the words of any entry about a video whose captions are withheld."""
        open_ids = {None, *(row.video.id for row in self.rows if row.video.made)}
        return [
            entry
            if entry.get("clip") in open_ids
            else {key: entry.get(key) for key in ("time", "action", "clip", "by")}
            for entry in self.study.set.entries()
        ]

    def declared_in_advance(self) -> bool:
        """Whether the rules were declared before any reference was made."""
        entries = self.study.set.entries(DECLARED, "reference added")
        return bool(entries) and entries[0]["action"] == DECLARED

    def score(self, progress: Progress = no_progress) -> Score:
        """All the videos as one `Score`, for the outputs that every score has."""
        references: dict[str, Text] = {}
        captions: dict[str, Text] = {}
        for row in self.rows:
            if row.checked and row.status != NOT_SAMPLED:
                references[row.video.id], captions[row.video.id], _ = row.checked.compared
            else:
                references[row.video.id] = _waiting(row)
        scorer = replace(self.study.scorer(), progress=progress, flags_now=True)
        return scorer.score(references, captions)


def _waiting(row: Row) -> Unscorable:
    if row.status == NOT_TRANSCRIBED:
        return ONLY_A_DRAFT if row.video.has_draft else NO_REFERENCE
    if row.status == NOT_SAMPLED:
        return Unscorable("not in the sample")
    outcome = row.video.outcome
    return Unscorable(f"{outcome.status}: {outcome.reason}" if outcome.reason else outcome.status)


def _rows(study: Study, sample: Sample | None, progress: Progress) -> Iterator[Row]:
    videos = study.videos()
    languages = study.languages(videos)
    chosen = set(sample.ids) if sample else None
    log = study.journal.by_clip()
    for done, video in enumerate(videos):
        progress("Scoring", done, len(videos))
        checked = agreement = None
        verdicts = Verdicts()
        if video.made:
            checked = study.check(video, languages[video.id])
            agreement = study.agree(video, languages[video.id])
            verdicts = study.verdicts_in(video.id, log.get(video.id, []))
        status = _status(video, checked, chosen is None or video.id in chosen)
        yield Row(video, status, checked, agreement, verdicts, log.get(video.id, ()))


def _status(video: Video, checked: Checked | None, sampled: bool) -> str:
    if not video.has_captions:
        return video.outcome.status
    if not sampled:
        return NOT_SAMPLED
    if checked is None:
        return NOT_TRANSCRIBED
    return OTHER_LANGUAGE if checked.unscored else SCORED
