"""Finding the recordings and caption files in the folders that people bring to a set."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.formats.catalog import BY_SUFFIX
from capgauge.formats.folders import MEDIA_SUFFIXES, file_id, media_in, transcripts_in
from capgauge.languages import language_code
from capgauge.sets.names import checked_name, folded
from capgauge.sets.records import suggestion
from capgauge.sets.settings import SETTINGS

_SUBTITLE_FORMATS = ("srt", "vtt", "ass", "sbv", "ttml")


class Recording(NamedTuple):
    path: Path
    id: str
    other_ids: tuple[str, ...]
    """What else its transcript may be called."""


def find_recordings(paths: Sequence[Path], given_id: str | None) -> list[Recording]:
    """Those named, and those in the folders named. With several, `given_id` begins each id."""
    found: dict[str, Path] = {}
    for path in paths:
        for id, media in _recordings_at(path):
            if found.setdefault(id, media) != media:
                raise InputError(
                    f"{found[id]} and {media} would get the same id. "
                    "Add the folder above them, or each with its own --id."
                )
    stems = Counter(media.stem for media in found.values())
    recordings = []
    for own, media in found.items():
        id = own if given_id is None else given_id + f"-{own}" * (len(found) > 1)
        others = (own, media.stem, file_id(media)) if stems[media.stem] == 1 else (own,)
        recordings.append(Recording(media, checked_name(id, "clip id"), others))
    return recordings


def _recordings_at(path: Path) -> list[tuple[str, Path]]:
    if not path.is_dir():
        path.stat()  # so that a missing file is refused before any other is added
        if path.suffix.lower() in BY_SUFFIX:
            raise InputError(f"{path} is a text, not a recording. Give it with --reference.")
        return [(path.stem, path)]
    within = [
        (prefix + media.stem, media)
        for prefix, folder in _folders_holding(MEDIA_SUFFIXES, path)
        for media in sorted(set(media_in(folder).values()))
    ]
    if not within:
        raise InputError(f"{path} holds no audio or video. For texts alone, use --reference.")
    return within


def find_clips(given: Sequence[str], clip_ids: Sequence[str]) -> list[str]:
    """The ids that are `given`, where `*` and `?`, which no id holds, match the set's clips."""
    found = []
    for id in given:
        if "*" not in id and "?" not in id:
            found.append(checked_name(id, "clip id"))
            continue
        pattern = folded(id).replace("[", "[[]")
        if not (matches := [each for each in clip_ids if fnmatchcase(folded(each), pattern)]):
            raise InputError(f"No clip matches {id!r}. {suggestion(id, clip_ids)}")
        found += matches
    return list(dict.fromkeys(found))


def find_captions(path: Path, format: str | None) -> list[tuple[str, Path]]:
    """The caption files at `path`, each with what its subfolder puts before its id."""
    if not path.is_dir():
        return [("", path)]
    folders = list(_folders_holding(BY_SUFFIX, path)) or [("", path)]
    return [
        (prefix, file)
        for prefix, folder in folders
        for file in transcripts_in(folder, format).values()
    ]


def _folders_holding(
    suffixes: Container[str], folder: Path, prefix: str = ""
) -> Iterator[tuple[str, Path]]:
    """`folder` or, if it has no such file, its subfolders: `ja/talk.srt` is then `ja-talk`."""
    visible = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    if any(path.suffix.lower() in suffixes for path in visible):
        yield prefix, folder
        return
    for path in visible:
        if path.is_dir() and not path.is_symlink() and not (path / SETTINGS).exists():
            yield from _folders_holding(suffixes, path, f"{prefix}{path.name}-")


class TextsBeside:
    """The transcript files that are named after recordings. Each folder is listed once."""

    def __init__(self) -> None:
        self._folders: dict[Path, dict[str, list[Path]]] = {}

    def named_after(self, media: Path) -> list[Path]:
        if media.parent not in self._folders:
            by_id = self._folders[media.parent] = defaultdict(list)
            for path in sorted(media.parent.iterdir()):
                if path.suffix.lower() in BY_SUFFIX:
                    for id in {path.stem, file_id(path)}:
                        by_id[id].append(path)
        return self._folders[media.parent][media.stem]

    def subtitles(self, media: Path, language: str | None) -> Path | None:
        files = self.named_after(media)
        files = [path for path in files if BY_SUFFIX[path.suffix.lower()] in _SUBTITLE_FORMATS]
        return self._spoken(media, files, language)

    def plain_text(self, media: Path, language: str | None) -> Path | None:
        files = [path for path in self.named_after(media) if path.suffix.lower() == ".txt"]
        return self._spoken(media, files, language)

    def _spoken(self, media: Path, files: Sequence[Path], language: str | None) -> Path | None:
        """`talk.srt`, or else `talk.en.srt` if English is spoken: if not, it is a translation."""
        found = [path for path in files if path.stem == media.stem]
        if language and not found:
            spoken = language_code(language)
            found = [path for path in files if language_code(Path(path.stem).suffix[1:]) == spoken]
        if len(found) > 1:
            names = " and ".join(path.name for path in found)
            raise InputError(f"{media} has {names}. Name one with --reference.")
        return found[0] if found else None
