"""Storing captions that were made elsewhere as a run."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.formats.file import File
from capgauge.formats.folders import file_id
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.formats.reading import read_file
from capgauge.live.event_log import KINDS, read_events
from capgauge.progress import Progress, no_progress
from capgauge.scoring.table_checks import refuse_doubtful_pairing
from capgauge.sets.clips import EDGES, Clip
from capgauge.sets.cutting import is_timed, split
from capgauge.sets.finding import find_captions
from capgauge.sets.folder import CaptionSet
from capgauge.sets.incoming import by_recording, sources_of
from capgauge.sets.names import checked_name, folded
from capgauge.sets.privacy import bare_value
from capgauge.sets.records import suggestion
from capgauge.sets.runs import final_text
from capgauge.transcript import CaptionEvent, Source, Transcript

_EVENT_KEYS = {each.name for each in fields(CaptionEvent)}
_HEAD = 1 << 20


@dataclass
class Imported:
    run: str
    clips: list[str]
    missing: list[str]
    """The set's clips for which there were no captions."""
    unmatched: list[str]
    """Ids that name no clip."""
    warnings: list[str]
    sources: list[Source]
    """The files that were read."""


class _Original(NamedTuple):
    path: Path
    data: bytes


class _Found(NamedTuple):
    """One clip's captions, and the file that holds them."""

    ids: tuple[str, ...]
    """What the clip may be called, the likeliest first."""
    content: Transcript | list[CaptionEvent]
    file: _Original
    has_file_to_itself: bool = True


def import_captions(
    caption_set: CaptionSet,
    path: Path,
    name: str,
    *,
    clip_id: str | None = None,
    options: ReadOptions = DEFAULTS,
    progress: Progress = no_progress,
) -> Imported:
    """Make a run of a folder of files named by clip id, a file that has ids, or an event log.

    `clip_id` says which clip a single document belongs to, whatever the file is called. Captions
    of a recording that was cut into clips are cut at the same places.
    """
    name = checked_name(name, "run name")
    options = replace(options, role="hypothesis")
    paths = find_captions(path, options.format)
    files, found = [], []
    for done, (prefix, each) in enumerate(paths):
        progress("Reading captions", done, len(paths))
        file = File.open(each, options)
        files.append(_Original(each, file.data))  # a reader may let go of the bytes
        held = _read(file, files[-1], prefix)
        if path.is_dir() and not file.has_own_ids:  # line 1 of some file is not the clip "1"
            held = [first._replace(ids=(each.name,)) for first in held[:1]]
        found += held
    clip_ids = caption_set.clip_ids()
    if clip_id is None and len(clip_ids) == len(found) == 1 and not path.is_dir():
        clip_id = clip_ids[0] if found[0].has_file_to_itself else None  # whatever it is called
    if clip_id is not None:
        found = [_single(found, path)._replace(ids=(checked_name(clip_id, "clip id"),))]
    elif not path.is_dir():
        _refuse_doubtful_table(found, caption_set)
    matched, unmatched = _match(found, caption_set)
    if not matched:
        first = unmatched[0] if unmatched else ""
        if clip_id is not None:
            raise InputError(f"The set has no clip {first!r}. {suggestion(first, clip_ids)}")
        raise InputError(
            f"Nothing in {path} is named after a clip of the set: it begins with {first!r}. "
            f"{suggestion(first, clip_ids)} For a single file, name its clip with --id."
        )

    digest = hashlib.sha256(repr(sorted(matched)).encode(errors="replace"))
    for original in files:
        digest.update(hashlib.sha256(original.data).digest())
    settings = {"source": path.absolute().name, "sha256": digest.hexdigest()}
    with caption_set.writing_run(name, "import", settings=settings) as run:
        if not path.is_dir() and not found[0].has_file_to_itself:
            run.keep_original(path.suffix, files[0].data)
        for done, (id, (_, content, original, alone)) in enumerate(matched.items()):
            progress("Storing captions", done, len(matched))
            run.store(
                id,
                events=content if isinstance(content, list) else None,
                captions=content if isinstance(content, Transcript) else None,
                original=(original.path.suffix, original.data) if alone else None,
                audio_sha256=caption_set.clip(id).audio_sha256(),
            )
        run.finish(unmatched=list(map(bare_value, unmatched)))
    missing = [id for id in clip_ids if id not in matched]
    sources = sources_of(each.content for each in found if isinstance(each.content, Transcript))
    warnings = [line for source in sources for line in source.warnings]
    return Imported(name, sorted(matched), missing, unmatched, warnings, sources)


def _read(file: File, original: _Original, prefix: str) -> list[_Found]:
    path = original.path
    own = path.stem, file_id(path), path.stem.removesuffix(".events")
    names = (*(prefix + name for name in own), *own)
    if not file.options.format and _is_event_log(file):
        return [_Found(names, read_events(path), original)]
    return [
        _Found(names, text, original)
        if text.source and text.source.is_document
        else _Found((id,), text, original, has_file_to_itself=False)
        for id, text in by_recording(read_file(file)).items()
    ]


def _is_event_log(file: File) -> bool:
    """Manifests are JSON Lines too, but their rows have ids or paths, which events do not."""
    if Path(file.name).suffix.lower() not in (".jsonl", ".ndjson"):
        return False
    try:
        first = json.loads(file.text[:_HEAD].lstrip().split("\n", 1)[0])
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and (first.get("kind") in KINDS or first.keys() <= _EVENT_KEYS)


def _single(found: list[_Found], path: Path) -> _Found:
    if len(found) != 1:
        raise InputError(f"{path} holds {len(found):,} transcripts, and --id can name only one.")
    return found[0]


def _refuse_doubtful_table(found: list[_Found], caption_set: CaptionSet) -> None:
    """As `score` would refuse it beside the file that the references came from."""
    rows = {each.ids[0]: each.content for each in found if isinstance(each.content, Transcript)}
    source = next((row.source for row in rows.values()), None)
    if not source or not (source.is_numbered or source.unknown_columns):
        return
    clips = {clip.id: clip for clip in caption_set.clips()}
    stored = {id: clips[id].reference() for id in rows if id in clips}
    references = {id: each.transcript for id, each in stored.items() if each}
    named = (text.source.id_column for text in references.values() if text.source)
    if source.is_numbered and (rows.keys() != clips.keys() or any(named)):
        raise InputError(
            f"{source.path} has no ids, so its {len(rows):,} rows cannot be matched with the set's "
            f"{len(clips):,} clips. Give each row its clip's id, or pick them with --id-column."
        )
    refuse_doubtful_pairing(references, rows)


def _match(found: list[_Found], caption_set: CaptionSet) -> tuple[dict[str, _Found], list[str]]:
    # No two clips differ only in case, so a file's name need not match in case either.
    clips = {folded(clip.id): clip for clip in caption_set.clips()}
    numbered = defaultdict(list)
    for key, clip in clips.items():
        recording, _, number = key.rpartition("-")
        if number.isdecimal():
            numbered[recording].append(clip)

    def shares(each: _Found) -> list[tuple[str, _Found]]:
        for key in map(folded, each.ids):
            if key in clips:
                return [(clips[key].id, each)]
            if parts := [clip for clip in numbered.get(key, ()) if _was_cut(clip)]:
                return list(_cut_like(parts, each))
        return []

    matched: dict[str, _Found] = {}
    unmatched = []
    for each in found:
        if not (own := shares(each)):
            unmatched.append(each.ids[0])
        for id, share in own:
            if matched.setdefault(id, share) is not share:
                raise InputError(
                    f"{matched[id].file.path} and {each.file.path} both hold captions for {id!r}. "
                    "Keep only one."
                )
    return matched, unmatched


def _was_cut(clip: Clip) -> bool:
    return any(map(clip.source.get, EDGES))


def _cut_like(clips: Sequence[Clip], whole: _Found) -> Iterator[tuple[str, _Found]]:
    """Each clip's part of its recording's captions. That of a deleted clip goes to none."""
    text = final_text(whole.content) if isinstance(whole.content, list) else whole.content
    if text.text.strip() and not is_timed(text):
        raise InputError(
            f"{whole.file.path} has no times, so it cannot be cut as {clips[0].id!r} was. "
            "Give a file for each clip, or add the recording with --whole."
        )
    edges = {clip.source.get(edge) for clip in clips for edge in EDGES}
    cuts = sorted(filter(None, edges))
    parts = dict(zip(pairwise([None, *cuts, None]), split(text, cuts), strict=True))
    for clip in clips:
        start, end = (clip.source.get(edge) or None for edge in EDGES)
        if (start, end) not in parts:
            raise InputError(
                f"Clip {clip.id!r} overlaps another of its recording, so {whole.file.path} cannot "
                "be cut to match. Delete the clips that are left from an earlier cut."
            )
        yield clip.id, whole._replace(content=parts[start, end])
