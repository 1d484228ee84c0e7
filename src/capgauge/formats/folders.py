"""Which files of a folder are transcripts or media, and the id that each name gives."""

import re
from collections import Counter
from pathlib import Path, PurePath
from unicodedata import normalize

from capgauge.errors import InputError
from capgauge.formats.catalog import BY_SUFFIX, format_named

MEDIA_SUFFIXES = (
    *(".wav", ".flac", ".mp3", ".m4a", ".ogg", ".oga", ".opus", ".aac", ".aif", ".aiff", ".wma"),
    *(".sph", ".mp4", ".m4v", ".webm", ".mkv", ".mov", ".avi"),
)
# Three letters alone are as often a word (talk.old.srt), so those codes are listed.
_LANGUAGE_TAG = re.compile(
    r"(?i)\.(?:[a-z]{2}|[a-z]{2,3}(?=[-_][a-z]{2}\b|-han[st])"
    r"|eng|jpn|zho|chi|cmn|yue|chs|cht|kor|spa|fra|fre|deu|ger|ita|por|rus|ara|hin|tha|vie|fil)"
    r"(?:[-_](?:[a-z]{2}|han[st]|latn|cyrl|orig|auto|419)){0,2}$"
)


def file_id(name: str | PurePath) -> str:
    """A file's name without its suffix or language tag: `talk.en.vtt` gives `talk`."""
    stem = _stem(PurePath(name))
    return _LANGUAGE_TAG.sub("", stem) or stem


def _stem(path: PurePath) -> str:
    """macOS may keep が in a name as two characters, where a table has one."""
    return normalize("NFC", path.stem)


def transcripts_in(folder: Path, format: str | None = None) -> dict[str, Path]:
    """The transcript files of a folder, by id. A named format picks among several kinds."""
    others = [path for path in _files_in(folder) if path.suffix.lower() not in MEDIA_SUFFIXES]
    paths = [path for path in others if path.suffix.lower() in BY_SUFFIX]
    if format:
        name = format_named(format)
        paths = (
            [path for path in paths if BY_SUFFIX[path.suffix.lower()] == name] or paths or others
        )
    if not paths:
        unread = ", ".join(sorted({path.suffix for path in others} - {""})[:5])
        raise InputError(
            f"{folder} holds no transcript files, such as .txt, .srt or .vtt."
            + (
                f" Its {unread} files are not read: convert them, or give --format."
                if unread
                else ""
            )
        )

    short_ids = [file_id(path) for path in paths]
    takers = Counter(short_ids)
    found: dict[str, Path] = {}
    for path, short_id in zip(paths, short_ids, strict=True):
        id = short_id if takers[short_id] == 1 else _stem(path)
        if id in found:
            raise InputError(
                f"{found[id]} and {path} are both transcripts of '{id}'. "
                "Move one away, or pick a kind with --format."
            )
        found[id] = path
    return found


def media_in(folder: Path) -> dict[str, Path]:
    """The audio and video files of a folder, by id. Audio is preferred to video."""
    media = [path for path in _files_in(folder) if path.suffix.lower() in MEDIA_SUFFIXES]
    media.sort(key=lambda path: -MEDIA_SUFFIXES.index(path.suffix.lower()))
    return {file_id(path): path for path in media} | {_stem(path): path for path in media}


def _files_in(folder: Path) -> list[Path]:
    # Office keeps a lock file, ~$name, beside each open document.
    visible = (path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    return sorted(path for path in visible if not path.is_dir())
