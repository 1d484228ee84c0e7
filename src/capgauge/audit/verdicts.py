"""A video's remarks set against its errors as they are now: what counts, and what does not."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from capgauge.audit.editing import Edit, edited
from capgauge.audit.mistakes import Excerpt, Mistake, Offsets, excerpt
from capgauge.audit.remarks import (
    ADDED,
    Correction,
    Decision,
    Judged,
    Judgement,
    Place,
    Remark,
    remarks_after,
    steps_in_force,
)
from capgauge.audit.videos import Checked
from capgauge.languages.working import CJK
from capgauge.scoring.timeline import Timeline
from capgauge.sets.records import Record
from capgauge.transcript import Transcript

OTHER_RUN, UNSCORED, NO_ERROR = "other_run", "unscored", "no_error"
REWORDED, REPLACED, UNPLACED = "reworded", "replaced", "unplaced"
_KEEPING_COUNTS = (NO_ERROR, REWORDED)
_WORD = re.compile(rf"[{CJK}]|[^\W{CJK}]+")


class Problem(NamedTuple):
    """An error that is flagged or judged, or a problem that someone added."""

    id: str
    mistake: Mistake | None
    """None where the words show no error, or show one no longer."""
    raised: tuple[str, ...]
    remark: Judged | None = None

    @property
    def judgement(self) -> Judgement:
        return self.remark.judgement if self.remark else Judgement()

    @property
    def flags(self) -> dict[str, str]:
        """Each flag's verdict, which is `unjudged` until someone gives one."""
        return dict.fromkeys(self.raised, "unjudged") | dict(self.judgement.flags)


class SetAside(NamedTuple):
    """A remark that no longer applies. It counts in no figure, and changes no text."""

    remark: Remark
    why: str
    kept: bool
    """Someone has chosen to keep it on record. Until then it waits to be kept or dropped."""

    @property
    def counts_if_kept(self) -> bool:
        return self.why in _KEEPING_COUNTS


@dataclass
class Verdicts:
    remarks: Mapping[str, Remark] = field(default_factory=dict)
    last_step: Record | None = None
    """What an undo would take back."""
    entries: int = 0
    standing: list[Remark] = field(default_factory=list)
    """The remarks that apply. The next three hold them by kind."""
    problems: list[Problem] = field(default_factory=list)
    corrections: dict[str, Correction] = field(default_factory=dict)
    decision: Decision | None = None
    errors: dict[str, Mistake] = field(default_factory=dict)
    """By a remark's id, the error that it is about now."""
    set_aside: list[SetAside] = field(default_factory=list)

    @property
    def to_review(self) -> list[SetAside]:
        return [each for each in self.set_aside if not each.kept]

    @property
    def in_the_copy(self) -> list[Correction]:
        unused = self.decision and self.decision.decision in ("keep", "exclude")
        return [] if unused else list(self.corrections.values())

    def analysis_copy(self, captions: Transcript) -> Transcript:
        """The captions with their corrections made. The original is not touched."""
        edits = [Edit(*each.place[:2], each.now) for each in self.in_the_copy]
        return edited(captions, edits) if edits else captions


def verdicts_on(checked: Checked, entries: Sequence[Record]) -> Verdicts:
    """`entries` are the video's judgements and the like, in today's form."""
    steps = steps_in_force(entries)
    found = Verdicts(remarks_after(steps), steps[-1] if steps else None, len(entries))
    standing = found.standing
    for remark in reversed(list(found.remarks.values())):  # of two in one place, the later stands
        mistake, why = _match(remark, checked)
        if mistake:
            found.errors[remark.id] = mistake
        if _is_blank(remark):
            continue
        kept = remark.kept_on == checked.run
        if why in (None, *_KEEPING_COUNTS):
            if any(_clash(remark, later, found.errors, checked) for later in standing):
                why = REPLACED
            elif kept:
                why = None
        if why:
            found.set_aside.insert(0, SetAside(remark, why, kept))
        else:
            standing.append(remark)
    standing.sort(
        key=lambda remark: (remark.place[:2] if remark.place else (), len(remark.id), remark.id)
    )
    found.corrections = {each.id: each for each in standing if isinstance(each, Correction)}
    found.decision = next((each for each in standing if isinstance(each, Decision)), None)
    judged = [each for each in standing if isinstance(each, Judged)]
    found.problems = _problems(checked.mistakes, judged, found.errors)
    return found


def quoted(checked: Checked, about: Mistake | Remark) -> tuple[Excerpt, Excerpt, float | None]:
    """What was heard, what the captions have, and when."""
    shown = checked.captions or Transcript("")
    if isinstance(about, Mistake):
        said = excerpt(checked.reference.text, about.reference_offsets)
        return said, excerpt(shown.text, about.caption_offsets), about.time
    if (place := about.place) is None:
        return Excerpt(), Excerpt(), about.judgement.at if isinstance(about, Judged) else None
    heard = Excerpt(words=place.reference)
    if about.run != checked.run or place.start < 0:
        return heard, Excerpt(words=place.captions), None
    return heard, excerpt(shown.text, place[:2]), Timeline(shown).at(place.start)


def _is_blank(remark: Remark) -> bool:
    """An error whose answers were all cleared. An added problem stays until it is removed."""
    on_an_error = not remark.id.startswith(ADDED)
    return isinstance(remark, Judged) and on_an_error and remark.judgement.is_blank


def _match(remark: Remark, checked: Checked) -> tuple[Mistake | None, str | None]:
    """The error at a remark's place, and why the remark no longer applies, if so."""
    if remark.run != checked.run:
        return None, OTHER_RUN
    if checked.unscored and not isinstance(remark, Decision):
        return None, UNSCORED
    if (place := remark.place) is None:
        return None, None
    if place.start < 0:
        return None, UNPLACED
    assert checked.captions is not None
    text = checked.captions.text
    there = [each for each in checked.mistakes if _meet(text, place[:2], each.caption_offsets)]
    there.sort(key=lambda each: (each.caption_offsets != place[:2], not each.flags))
    for mistake in there:
        if _still_about(remark, place, mistake, checked.reference.text):
            return mistake, None
    nearest = next(iter(there), None)
    # A newer capgauge may find other errors. Only the study's own changes put work in doubt.
    if place.basis == checked.basis:
        return nearest, None
    return nearest, REWORDED if nearest else NO_ERROR


def _meet(text: str, a: Offsets, b: Offsets) -> bool:
    """Whether two stretches overlap, or one is a gap with no word between it and the other."""
    start, end = max(a[0], b[0]), min(a[1], b[1])
    has_a_gap = a[0] == a[1] or b[0] == b[1]
    return start < end or (has_a_gap and not _WORD.search(text, end, start))


def _still_about(remark: Remark, place: Place, mistake: Mistake, reference: str) -> bool:
    def is_heard(words: str) -> bool:
        if wanted := _WORD.findall(words.casefold()):
            return _said_at(wanted, reference, mistake.reference_offsets)
        has_grown = (
            mistake.caption_offsets[0] < place.start or place.end < mistake.caption_offsets[1]
        )
        return has_grown or not mistake.reference

    if is_heard(place.reference):
        return True
    if isinstance(remark, Correction):
        return bool(remark.now) and is_heard(remark.now)
    # "Can't" may have become "cannot", and is a lost negation all the same.
    assert isinstance(remark, Judged)
    ruled_on = remark.judgement.ruled_on
    return ruled_on <= set(mistake.flags) if ruled_on else mistake.caption_offsets == place[:2]


def _said_at(wanted: list[str], reference: str, offsets: Offsets) -> bool:
    """Whether the reference has these words in a row, some of them at `offsets`."""
    reach = 4 * len(" ".join(wanted))
    near = list(_WORD.finditer(reference, max(offsets[0] - reach, 0), offsets[1] + reach))
    words = [word[0].casefold() for word in near]
    return any(
        words[first:last] == wanted
        and near[first].start() < offsets[1]
        and offsets[0] < near[last - 1].end()
        for first, last in enumerate(range(len(wanted), len(near) + 1))
    )


def _clash(a: Remark, b: Remark, errors: Mapping[str, Mistake], checked: Checked) -> bool:
    """Whether both are judgements, or both corrections, of the same caption words."""
    if type(a) is not type(b) or not (a.place and b.place and checked.captions):
        return False
    if a.id in errors and b.id in errors and errors[a.id] is not errors[b.id]:
        return max(a.place.start, b.place.start) < min(a.place.end, b.place.end)
    return _meet(checked.captions.text, a.place[:2], b.place[:2])


def _problems(
    mistakes: Sequence[Mistake], judged: Sequence[Judged], errors: Mapping[str, Mistake]
) -> list[Problem]:
    """An edit can join two errors into one, which then has both their judgements."""
    on: dict[str | None, list[Judged]] = {}
    for remark in judged:
        on.setdefault(errors[remark.id].id if remark.id in errors else None, []).append(remark)
    problems = []
    for mistake in mistakes:
        remarks = on.get(mistake.id, [])
        answered = {kind for each in remarks for kind in each.judgement.flags}
        waiting = tuple(kind for kind in mistake.flags if kind not in answered)
        for remark in remarks:
            own = tuple(kind for kind in mistake.flags if kind in remark.judgement.flags)
            problems.append(Problem(remark.id, mistake, own + waiting, remark))
            waiting = ()
        if waiting:
            problems.append(Problem(mistake.id, mistake, waiting))
    return problems + [Problem(each.id, None, (), each) for each in on.get(None, [])]
