"""Proofreading a machine's draft, sentence by sentence, until a person marks it done."""

from collections.abc import Sequence
from dataclasses import dataclass

from capgauge.audit.editing import with_cues
from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.errors import InputError
from capgauge.sets import CaptionSet, Clip
from capgauge.sets.cutting import SENTENCE_END
from capgauge.transcript import Cue, Transcript

_PROGRESS = "proofreading.json"


@dataclass(frozen=True)
class Proof:
    draft: Transcript
    sentences: tuple[Cue, ...]
    checked: tuple[int, ...]
    """The places of the sentences that have been heard and passed."""

    @property
    def revision(self) -> str:
        return fingerprint(self.sentences, self.checked)


def proof(clip: Clip) -> Proof:
    draft = clip.draft()
    if draft is None:
        raise InputError("This clip has no draft to proofread. It may be done already.")
    sentences = draft.cues or _sentences(draft.text)
    progress = clip.read_json(_PROGRESS) or {}
    current = progress.get("draft") == fingerprint(draft.text)  # else a new draft has come since
    return Proof(draft, sentences, tuple(progress["checked"]) if current else ())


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
        cues = (
            cue if cue.text == text else cue._replace(text=text, words=())
            for cue, text in zip(current.sentences, texts, strict=True)
        )
        draft = with_cues(current.draft, cues)
        clip.edit_draft(draft)
        clip.write_json(_PROGRESS, {"draft": fingerprint(draft.text), "checked": list(checked)})
        return proof(clip)


def finish(caption_set: CaptionSet, clip_id: str, *, by: str, revision: str | None = None) -> None:
    """Make the draft the clip's reference, without the sentences that were emptied."""
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        current = proof(clip)
        require_latest(revision, current.revision)
        cues = [cue._replace(text=cue.text.strip()) for cue in current.sentences]
        checked = with_cues(current.draft, [cue for cue in cues if cue.text])
        clip.mark_proofread(checked, by=signed(by), replace=True)


def _sentences(text: str) -> tuple[Cue, ...]:
    lines = SENTENCE_END.sub(lambda end: end[0] + "\n", text).splitlines()
    return tuple(Cue(line.strip()) for line in lines if line.strip()) or (Cue(""),)
