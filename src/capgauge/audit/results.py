"""A study's figures, gathered from its videos and its log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Self

from capgauge.audit.agreement import share_agreed
from capgauge.audit.remarks import Correction
from capgauge.audit.rows import NOT_SAMPLED, NOT_TRANSCRIBED, SCORED, Row
from capgauge.audit.rules import CHANGED, DECLARED, StudyRules
from capgauge.audit.sample import Sample
from capgauge.audit.study import Study
from capgauge.audit.verdicts import SetAside
from capgauge.progress import Progress, no_progress
from capgauge.scoring import Counts, Score, Unscorable
from capgauge.scoring.flags import Flag
from capgauge.scoring.intervals import rate_interval
from capgauge.sets.listening import Exclusions
from capgauge.sets.records import Record
from capgauge.sets.scoring import NO_REFERENCE, ONLY_A_DRAFT, Text


class Totals(NamedTuple):
    """Of the scored videos in one language. Words and characters are never pooled."""

    language: str
    unit: str
    videos: int
    counts: Counts
    mean_error_rate: float | None
    with_speech: int
    """How many videos the mean is of."""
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
            len(rates),
            rate_interval([each.errors for each in counts], [each.n for each in counts]),
            sum((each.compared.exclusions for each in checked), Exclusions()),
            len(agreed),
            sum(agreed, Counts()),
        )

    @property
    def agreement(self) -> float | None:
        return share_agreed(self.between_listeners)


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
        for (kind, verdict), count in Counter(f for row in self.scored for f in row.flags).items():
            kinds.setdefault(kind, Counter())[verdict] = count
        return dict(sorted(kinds.items()))

    @cached_property
    def classification_changes(self) -> Counter[str]:
        """By video, how many errors were judged to change how the study classifies it."""
        return Counter(
            row.video.id
            for row in self.scored
            for problem in row.counted.problems
            if problem.judgement.changes_classification
        )

    @property
    def weighed(self) -> int:
        """How many errors have a yes or a no for changing the study's classification."""
        problems = (problem for row in self.scored for problem in row.counted.problems)
        return sum(each.judgement.changes_classification is not None for each in problems)

    @property
    def decisions(self) -> Counter[str]:
        made = (row.counted.decision for row in self.rows)
        return Counter(decision.decision for decision in made if decision)

    @cached_property
    def corrections(self) -> list[tuple[Row, Correction, bool]]:
        """Those made on the captions that are scored, each with whether it is in the copy."""
        return [
            (row, each, each in row.counted.in_the_copy)
            for row in self.scored
            for each in row.counted.remarks.values()
            if isinstance(each, Correction) and each.run == row.run
        ]

    @cached_property
    def not_counted(self) -> list[tuple[Row, SetAside]]:
        """All the work that is on record but in no figure."""
        return [(row, each) for row in self.rows for each in row.not_counted]

    @property
    def to_review(self) -> int:
        """How many judgements, corrections and decisions wait to be kept or dropped."""
        return sum(not each.kept for _, each in self.not_counted)

    @property
    def runs(self) -> list[str]:
        """The runs whose captions are scored."""
        return sorted({row.run for row in self.scored})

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
            for entry in self.study.journal.entries()
        ]

    def declared_in_advance(self) -> bool:
        """Whether the rules were declared before any reference was made."""
        actions = (entry.get("action") for entry in self.study.journal.entries())
        return (
            next((each for each in actions if each in (DECLARED, "reference added")), "")
            == DECLARED
        )

    def score(self, progress: Progress = no_progress) -> Score:
        """All the videos as one `Score`, for the outputs that every score has.

        Its flags are the study's: without the dismissed ones, and with those that were added.
        """
        references: dict[str, Text] = {}
        captions: dict[str, Text] = {}
        for row in self.rows:
            if row.checked and row.status == SCORED:
                references[row.video.id], captions[row.video.id], _ = row.checked.compared
            else:
                # With no reference beside it, nothing can count an unscored video as silence.
                references[row.video.id] = _why_unscored(row)
        scorer = replace(self.study.scorer(), progress=progress, flags_now=True)
        flags = {row.video.id: list(_standing_flags(row)) for row in self.scored}
        return scorer.score(references, captions).with_judged_flags(flags)


def _standing_flags(row: Row) -> Iterator[Flag]:
    assert row.checked and row.checked.captions
    whole = (0, len(row.checked.reference.text)), (0, len(row.checked.captions.text))
    for problem, heard, shown, time in row.quoted_problems:
        end_time, offsets = time, whole
        if mistake := problem.mistake:
            end_time, offsets = (
                mistake.end_time,
                (mistake.reference_offsets, mistake.caption_offsets),
            )
        elif problem.remark and (place := problem.remark.place):
            offsets = whole[0], place[:2]
        for kind, verdict in problem.flags.items():
            if verdict != "dismissed":
                yield Flag(kind, heard.words, shown.words, time, end_time, *offsets)


def _why_unscored(row: Row) -> Unscorable:
    if row.status == NOT_TRANSCRIBED:
        return ONLY_A_DRAFT if row.video.has_draft else NO_REFERENCE
    if row.status == NOT_SAMPLED:
        return Unscorable("not in the sample")
    if row.checked and row.checked.unscored and row.video.has_captions:
        return Unscorable(row.checked.unscored)
    outcome = row.video.outcome
    return Unscorable(f"{outcome.status}: {outcome.reason}" if outcome.reason else outcome.status)


def _rows(study: Study, sample: Sample | None, progress: Progress) -> Iterator[Row]:
    videos = study.videos()
    languages = study.languages(videos)
    chosen = set(sample.ids) if sample else None
    log = study.journal.by_clip()
    for done, video in enumerate(videos):
        progress("Scoring", done, len(videos))
        sampled = chosen is None or video.id in chosen
        yield study.row(video, languages.get(video.id), sampled, log.get(video.id, []))
