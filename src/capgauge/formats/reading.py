"""From a path to its transcripts."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.catalog import FORMATS, format_of
from capgauge.formats.file import File
from capgauge.formats.folders import file_id, transcripts_in
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.transcript import Source, Transcript

Transcripts = dict[str, Transcript]


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    style: str | None = None,
    lines: bool = False,
    id_column: str | None = None,
    text_column: str | None = None,
    keep_repeats: bool = False,
    subtitle_language: str | None = None,
) -> Transcripts:
    """Read a file, a folder of files, or standard input (`-`), into transcripts by id.

    A subtitle file or document gives one transcript, whose id is the file's stem. A corpus or
    table gives one for each utterance, and so does a text file with `lines`. `style` picks the
    styles of an ASS file, and `subtitle_language` one half of bilingual subtitles. `keep_repeats`
    keeps rolling and doubled cues. The format, encoding and columns are identified unless given.
    """
    options = ReadOptions(format, encoding, style, lines, id_column, text_column)
    options = replace(options, keep_repeats=keep_repeats, subtitle_language=subtitle_language)
    if Path(path).is_dir():
        return read_folder(Path(path), options)
    return read_file(File.open(path, options))


def read_bytes(data: bytes, name: str, options: ReadOptions = DEFAULTS) -> Transcripts:
    """Read what a file called `name` would hold."""
    return read_file(File(data, name, options))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Records hold no cycles, and searching a million for them doubles the time to read."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@collector_paused()
def read_file(file: File, format: str | None = None, id: str | None = None) -> Transcripts:
    """`id` is given to a document, in place of its file's name."""
    file.format = format or format_of(file)
    module, _ = FORMATS[file.format]
    if module != "lines" and _is_blank(file):
        content: Transcript | Transcripts = Transcript("")
    else:
        content = import_module(f"capgauge.formats.{module}").read(file)
    if isinstance(content, Transcript):
        content.source, content.set_aside = file.source(is_document=True), tuple(file.left_out)
        return {id or file_id(file.name): content}
    set_source(content, file.source(is_document=False))
    return content


def set_source(transcripts: Transcripts, source: Source) -> None:
    for transcript in transcripts.values():
        transcript.source = source


def _is_blank(file: File) -> bool:
    return not file.data.startswith(b"PK\x03\x04") and (not file.text or file.text.isspace())


def read_folder(folder: Path, options: ReadOptions) -> Transcripts:
    found: Transcripts = {}
    for name, path in transcripts_in(folder, options.format).items():
        file = File.open(path, options)
        file.in_folder = True
        for own_id, transcript in read_file(file, id=name).items():
            id = own_id if file.has_own_ids else f"{name}:{own_id}"
            if (earlier := found.get(id)) and earlier.source:
                raise InputError(f"{earlier.source.path} and {path} both hold the id '{id}'.")
            found[id] = transcript
    return found
