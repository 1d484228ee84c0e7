"""Proofreading a machine's draft, sentence by sentence, until a person marks it done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from capgauge.audit.editing import with_cues
from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.errors import InputError
from capgauge.sets import CaptionSet, Clip
from capgauge.sets.cutting import SENTENCE_END
from capgauge.transcript import Cue, Transcript

_PROGRESS = "proofreading.json"
_SHORTEST_GAP_MS = 1000  # a shorter one is heard with the sentence after it


@dataclass(frozen=True)
class Proof:
    draft: Transcript
    sentences: tuple[Cue, ...]
    """The draft's, and an empty one for each long gap, where it may have missed speech."""
    gaps: frozenset[int]
    """The places of those empty ones."""
    checked: tuple[int, ...]
    """The places of the sentences that have been heard and passed."""

    @property
    def revision(self) -> str:
        return fingerprint(self.sentences, self.checked)


def proof(clip: Clip) -> Proof:
    draft = clip.draft()
    if draft is None:
        raise InputError("This clip has no draft to proofread. It may be done already.")
    rows = list(_with_gaps(draft.cues or _sentences(draft.text), clip.seconds))
    progress = clip.read_json(_PROGRESS) or {}
    if progress.get("draft") != fingerprint(draft.text):  # a new draft has come since
        progress = {}
    own = [place for place, (_, is_gap) in enumerate(rows) if not is_gap]
    gaps = frozenset(range(len(rows))) - set(own)
    checked = [place for number, place in enumerate(own) if number in progress.get("checked", ())]
    checked += [place for place in gaps if rows[place][0].start_ms in progress.get("gaps", ())]
    return Proof(draft, tuple(cue for cue, _ in rows), gaps, tuple(sorted(checked)))


def save(
    caption_set: CaptionSet,
    clip_id: str,
    texts: Sequence[str],
    checked: Sequence[int] = (),
    *,
    revision: str | None = None,
) -> Proof:
    """Keep each sentence's text so far. It stays a draft."""
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        current = proof(clip)
        same = list(texts) == [cue.text for cue in current.sentences]
        if same and tuple(checked) == current.checked:
            return current  # a save whose answer was lost may come again
        require_latest(revision, current.revision)
        if len(texts) != len(current.sentences):
            raise InputError(f"Give a text for each of the {len(current.sentences)} sentences.")
        cues = tuple(
            cue if cue.text == text else cue._replace(text=text, words=())
            for cue, text in zip(current.sentences, texts, strict=True)
        )
        return _store(clip, current.draft, _rows(replace(current, sentences=cues), checked))


def add_sentence(
    caption_set: CaptionSet, clip_id: str, before: int, *, revision: str | None = None
) -> Proof:
    """Make room for speech that the draft missed. `before` may be the place after the last."""
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        current = proof(clip)
        require_latest(revision, current.revision)
        if not 0 <= before <= len(current.sentences):
            raise InputError("The draft has no such sentence.")
        start = current.sentences[before - 1].end_ms if before else 0
        ends = [*(cue.start_ms for cue in current.sentences), round(1000 * (clip.seconds or 0))]
        new = Cue("")
        if start is not None and (end := ends[before]) is not None:
            new = Cue("", start, max(start, end))
        rows = _rows(current, current.checked)
        return _store(clip, current.draft, [*rows[:before], _Row(new), *rows[before:]])


def finish(caption_set: CaptionSet, clip_id: str, *, by: str, revision: str | None = None) -> None:
    """Make the draft the clip's reference, without the sentences that were emptied."""
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        current = proof(clip)
        require_latest(revision, current.revision)
        cues = [cue._replace(text=cue.text.strip()) for cue in current.sentences]
        checked = with_cues(current.draft, [cue for cue in cues if cue.text])
        clip.mark_proofread(checked, by=signed(by), replace=True)


class _Row(NamedTuple):
    cue: Cue
    is_checked: bool = False
    is_empty_gap: bool = False


def _rows(current: Proof, checked: Sequence[int]) -> list[_Row]:
    return [
        _Row(cue, place in checked, place in current.gaps and not cue.text)
        for place, cue in enumerate(current.sentences)
    ]


def _store(clip: Clip, draft: Transcript, rows: Sequence[_Row]) -> Proof:
    """A gap joins the draft only once something is typed in it."""
    own = [row for row in rows if not row.is_empty_gap]
    new = with_cues(draft, [row.cue for row in own])
    clip.edit_draft(new)
    progress = {
        "draft": fingerprint(new.text),
        "checked": [number for number, row in enumerate(own) if row.is_checked],
        "gaps": [row.cue.start_ms for row in rows if row.is_empty_gap and row.is_checked],
    }
    clip.write_json(_PROGRESS, progress)
    return proof(clip)


def _with_gaps(cues: Sequence[Cue], seconds: float | None) -> Iterator[tuple[Cue, bool]]:
    """Each sentence and each gap, with whether it is a gap."""

    def gap(start: int | None, end: int | None) -> Iterator[tuple[Cue, bool]]:
        if start is not None and end is not None and end - start >= _SHORTEST_GAP_MS:
            yield Cue("", start, end), True

    heard_until: int | None = 0
    for cue in cues:
        yield from gap(heard_until, cue.start_ms)
        yield cue, False
        heard_until = None if cue.end_ms is None else max(cue.end_ms, heard_until or 0)
    yield from gap(heard_until, round(1000 * (seconds or 0)))


def _sentences(text: str) -> tuple[Cue, ...]:
    lines = SENTENCE_END.sub(lambda end: end[0] + "\n", text).splitlines()
    return tuple(Cue(line.strip()) for line in lines if line.strip()) or (Cue(""),)
