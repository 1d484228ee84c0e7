"""The one way to score a run."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from capgauge.languages import language_code, language_for
from capgauge.languages.detection import detect
from capgauge.scoring import Item, Score, Scorer, Unscorable
from capgauge.sets.clips import REFERENCE, TAG_SEPARATOR, Clip
from capgauge.sets.folder import CaptionSet
from capgauge.sets.listening import Exclusions, compared_parts
from capgauge.sets.privacy import without_keys
from capgauge.sets.records import file_sha256
from capgauge.sets.runs import Run
from capgauge.sets.translations import other_language
from capgauge.transcript import Source, Transcript

Text = Transcript | Unscorable

# The clip has its own tags, and a path on this machine has no place in a shared spreadsheet.
_NOT_CARRIED = ("tag", "tags", "audio")

NO_REFERENCE = Unscorable("no reference yet")
ONLY_A_DRAFT = Unscorable("its draft has not been proofread")
NOT_IN_RUN = Unscorable("not in this run")
NOT_IN_SET = Unscorable("no longer in the set")


class ClipTexts(NamedTuple):
    reference: Text
    hypothesis: Text
    exclusions: Exclusions = Exclusions()


def scorer_for(caption_set: CaptionSet, **options: Any) -> Scorer:
    """The set's rules, less any `Scorer` option that is given and is not None."""
    settings = caption_set.settings
    usual: dict[str, Any] = {"profile": settings.profile, "terms": settings.glossary or None}
    return Scorer(**usual | {name: value for name, value in options.items() if value is not None})


def score_run(
    caption_set: CaptionSet, run: Run, *, clips: Iterable[str] | None = None, **options: Any
) -> Score:
    """Score a run against today's references. `options` are as for `scorer_for`.

    Items have the column `tag`. A clip with no human reference, or one that the run
    failed on or lacks, is unscored with its reason.
    """
    scorer = scorer_for(caption_set, **options)
    chosen = caption_set.clips() if clips is None else list(map(caption_set.clip, clips))
    references: dict[str, Text] = {}
    hypotheses: dict[str, Text] = {}
    for done, clip in enumerate(chosen):
        scorer.progress(f"Reading {run.name}", done, len(chosen))
        references[clip.id], hypotheses[clip.id], _ = texts_for(caption_set, run, clip)
    if clips is None:
        for clip_id in run.clip_ids():
            references.setdefault(clip_id, NOT_IN_SET)
    return scorer.score(references, hypotheses)


def texts_for(caption_set: CaptionSet, run: Run, clip: Clip) -> ClipTexts:
    """One clip's reference and captions as they are scored, or why they are not."""
    stored, captions = clip.reference(), run.transcript(clip.id)
    failure = None if captions else _failure(run, clip)
    if stored is None:
        # A clip that failed needs no reference, so the failure is what there is to say.
        waiting = ONLY_A_DRAFT if clip.has_draft else NO_REFERENCE
        return ClipTexts(failure or waiting, captions or failure or NOT_IN_RUN)
    reference = _described(caption_set, clip, stored.transcript)
    if captions is None:
        return ClipTexts(reference, failure or NOT_IN_RUN)
    if run.may_be_translated and (
        reason := other_language(reference, captions, clip.language, caption_set.settings.language)
    ):
        return ClipTexts(reference, Unscorable(reason))
    reference, captions, exclusions = compared_parts(clip, reference, captions)
    counted = {name: str(count) for name, count in asdict(exclusions).items() if count}
    reference.columns = {**(reference.columns or {}), **counted}
    return ClipTexts(reference, captions, exclusions)


def _failure(run: Run, clip: Clip) -> Unscorable | None:
    result = run.result(clip.id)
    return Unscorable(without_keys(result.failure, run.settings)) if result else None


def _described(caption_set: CaptionSet, clip: Clip, reference: Transcript) -> Transcript:
    own = (reference.columns or {}).items()
    columns = {name: cell for name, cell in own if name.casefold() not in _NOT_CARRIED}
    columns["tag"] = TAG_SEPARATOR.join(clip.tags)
    language = clip.language or _fitting(caption_set.settings.language, reference)
    # Language and speaker labels are found once for each source, so a typed text needs its own.
    path = clip.folder / REFERENCE
    source = reference.source or Source(
        f"clips/{clip.id}/{REFERENCE}", file_sha256(path), "capgauge"
    )
    return replace(reference, source=source, columns=columns, language=language)


def _fitting(usual: str | None, text: Transcript) -> str | None:
    """The usual language, unless that would count whole sentences of Japanese as single words."""
    if usual and not text.text.isascii() and _unit(usual) == "word":
        guess = detect([text.text])
        if guess.sure and _unit(guess.code) == "char":
            return guess.code
    return usual


def _unit(language: str) -> str:
    return language_for(language_code(language)).splitter.unit


def invented(score: Score) -> dict[str, int]:
    """How many words or characters were shown on each clip that has no speech."""
    return {
        item.id: _invented_size(item, score.profile)
        for item in score.items
        if not item.counts.n and "unclear_marks" not in item.columns  # unclear speech is speech
    }


def _invented_size(item: Item, profile: str) -> int:
    """Silence has no language, and a recogniser may fill it in any."""
    language = _fitting(item.language, item.hypothesis)
    if language != item.language:
        [item] = Scorer(language, profile).score("", item.hypothesis).items
    return item.counts.insertions
