"""Storing captions that were made elsewhere as a run."""

import hashlib
import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.formats.file import File
from capgauge.formats.folders import file_id, transcripts_in
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.formats.reading import read_file
from capgauge.live.event_log import KINDS, read_events
from capgauge.progress import Progress, no_progress
from capgauge.sets.folder import CaptionSet
from capgauge.sets.incoming import by_recording, source_warnings
from capgauge.sets.names import checked_name, folded
from capgauge.sets.records import suggestion
from capgauge.transcript import CaptionEvent, Transcript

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

    `clip_id` says which clip a single document belongs to, whatever the file is called.
    """
    name = checked_name(name, "run name")
    paths = list(transcripts_in(path, options.format).values()) if path.is_dir() else [path]
    files, found = [], []
    for done, each in enumerate(paths):
        progress("Reading captions", done, len(paths))
        file = File.open(each, options)
        file.in_folder = path.is_dir()
        files.append(_Original(each, file.data))  # a reader may let go of the bytes
        found += _read(file, files[-1])
    clip_ids = caption_set.clip_ids()
    if clip_id is None and len(clip_ids) == len(found) == 1 and not path.is_dir():
        clip_id = clip_ids[0] if found[0].has_file_to_itself else None  # whatever it is called
    if clip_id is not None:
        matched, unmatched = {caption_set.clip(clip_id).id: _single(found, path)}, list[str]()
    else:
        matched, unmatched = _match(found, clip_ids, path)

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
        run.finish(unmatched=unmatched)
    missing = [id for id in clip_ids if id not in matched]
    texts = [each.content for each in found if isinstance(each.content, Transcript)]
    return Imported(name, sorted(matched), missing, unmatched, source_warnings(texts))


def _read(file: File, original: _Original) -> list[_Found]:
    path = original.path
    names = (path.stem, file_id(path))
    if not file.options.format and _is_event_log(file):
        return [_Found((*names, path.stem.removesuffix(".events")), read_events(path), original)]
    found = []
    for id, text in by_recording(read_file(file)).items():
        if text.source and text.source.is_document:
            found.append(_Found(names, text, original))
        else:
            own = id if file.has_own_ids or not file.in_folder else f"{file_id(path)}:{id}"
            found.append(_Found((own,), text, original, has_file_to_itself=False))
    return found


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


def _match(
    found: list[_Found], clip_ids: list[str], path: Path
) -> tuple[dict[str, _Found], list[str]]:
    # No two clips differ only in case, so a file's name need not match in case either.
    by_folded = {folded(id): id for id in clip_ids}
    matched: dict[str, _Found] = {}
    unmatched = []
    for each in found:
        id = next((by_folded[key] for key in map(folded, each.ids) if key in by_folded), None)
        if id is None:
            unmatched.append(each.ids[0])
        elif matched.setdefault(id, each) is not each:
            raise InputError(
                f"{matched[id].file.path} and {each.file.path} both hold captions for {id!r}. "
                "Keep only one."
            )
    if not matched:
        first = unmatched[0] if unmatched else ""
        raise InputError(
            f"Nothing in {path} is named after a clip of the set: it begins with {first!r}. "
            f"{suggestion(first, clip_ids)} For a single file, name its clip with --id."
        )
    return matched, unmatched
