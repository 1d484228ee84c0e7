"""The formats, and how to tell which one a file is in."""

import re
from pathlib import PurePath

from capgauge.errors import InputError
from capgauge.formats import unread
from capgauge.formats.file import File

FORMATS = {
    # name: (module, suffixes)
    "text": ("text", (".txt", ".text", ".lab", ".ref", ".hyp")),
    "lines": ("lines", ()),
    "srt": ("srt", (".srt",)),
    "vtt": ("webvtt", (".vtt", ".webvtt")),
    "sbv": ("sbv", (".sbv",)),
    "ass": ("ass", (".ass", ".ssa")),
    "ttml": ("ttml", (".ttml", ".dfxp", ".itt", ".xml")),
    "kaldi": ("kaldi", ()),
    "trn": ("trn", (".trn",)),
    "stm": ("stm", (".stm",)),
    "ctm": ("ctm", (".ctm",)),
    "nlp": ("nlp", (".nlp",)),
    "csv": ("table", (".csv",)),
    "tsv": ("table", (".tsv", ".tab")),
    "xlsx": ("table", (".xlsx", ".xlsm")),
    "jsonl": ("table", (".jsonl", ".ndjson")),
    "json": ("json_file", (".json", ".json3")),
    "docx": ("docx", (".docx",)),
}
BY_SUFFIX = {suffix: name for name, (_, suffixes) in FORMATS.items() for suffix in suffixes}
OTHER_NAMES = {suffix[1:]: name for suffix, name in BY_SUFFIX.items()}

_HEAD = 4096
# Openings that prose does not have. They outrank a suffix, since files get renamed.
_OPENINGS = (
    ("vtt", r"WEBVTT\b"),
    ("srt", r"(?:.*\n++){0,3}? *\d+:\d\d:\d\d[,.]\d+ *--> *\d+:\d\d:\d\d[,.]\d+[ XY\d:]*$"),
    ("sbv", r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+ *$"),
    ("ass", r"(?i:\[(?:Script Info|Events)\]$)"),
    ("ttml", r"(?:<[?!][^<]*)*<(?:\w+:)?tt\s"),
    ("nlp", r"token\|speaker\|"),
)


def format_of(file: File) -> str:
    """The format that the user named, or else the one that the content or the suffix shows.

    A file that is in none of them is refused.
    """
    if named := file.options.format:
        return format_named(named)
    unread.refuse_by_bytes(file)
    if file.data.startswith(b"PK\x03\x04"):
        from capgauge.formats.office import office_format

        return office_format(file)
    by_suffix = BY_SUFFIX.get(PurePath(file.name).suffix.lower(), "text")
    head = file.text[:_HEAD].lstrip()
    if by_suffix == "vtt" and not head.startswith("1\n"):
        return by_suffix
    for name, opening in _OPENINGS:
        if re.match(opening, head, re.MULTILINE):
            return name
    unread.refuse_by_opening(file, head)
    if by_suffix != "text":
        return by_suffix
    from capgauge.formats.sniffing import text_format

    return text_format(file)


def format_named(name: str) -> str:
    name = name.lower().lstrip(".")
    if name not in FORMATS and name not in OTHER_NAMES:
        raise InputError(f"There is no format '{name}'. Choose from: {', '.join(FORMATS)}.")
    return name if name in FORMATS else OTHER_NAMES[name]
