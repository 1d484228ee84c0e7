"""A reference and the systems to score against it, from the paths that a user names."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.catalog import BY_SUFFIX, FORMATS, format_named, format_of
from capgauge.formats.decoding import STDIN
from capgauge.formats.file import File
from capgauge.formats.folders import file_id, media_in
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.formats.pairing import Side, fitted, formats_alike, paired
from capgauge.formats.reading import (
    Transcripts,
    collector_paused,
    read_file,
    read_folder,
)


@dataclass
class Inputs:
    reference: Transcripts
    systems: dict[str, Transcripts]

    @cached_property
    def audio(self) -> dict[str, Path]:
        """Each item's recording: the one that a column names, or one beside its files."""
        in_folder = cache(media_in)
        beside = cache(lambda path: in_folder(Path(path).parent))
        found: dict[str, Path] = {}
        for transcripts in (*reversed(self.systems.values()), self.reference):
            for id, transcript in transcripts.items():
                named = (transcript.columns or {}).get("audio")
                if named and os.path.isfile(named):  # noqa: PTH113 (it never raises)
                    found[id] = Path(named)
                elif source := transcript.source:
                    name = file_id(source.path) if source.is_document else id
                    if path := beside(source.path).get(name) or beside(source.path).get(id):
                        found[id] = path
        return found


@collector_paused()
def load_inputs(paths: Sequence[str | os.PathLike[str]], options: ReadOptions = DEFAULTS) -> Inputs:
    """Read a reference and hypotheses, or one table that holds them side by side."""
    names = [os.fspath(path) for path in paths]
    if not names:
        raise InputError("Name a reference and a hypothesis, or one table that holds both.")
    if names.count(STDIN) > 1:
        raise InputError("Standard input (-) can stand for only one of the files.")
    if len(names) == 1:
        return _side_by_side(names[0], options)
    columns = options.hypothesis_columns
    if len(columns) > 1:
        if len(names) > 2:
            raise InputError("Several hypothesis columns need the hypotheses in one table.")
        names += [names[1]] * (len(columns) - 1)
    roles = [replace(options, role="reference")] + [
        replace(options, role="hypothesis", hypothesis_columns=columns[index:] or columns)
        for index in range(len(names) - 1)
    ]
    reference, *hypotheses = fitted(list(_sides(names, _format_where_needed(names, roles))))
    systems = columns if len(columns) > 1 else _system_names(names[1:])
    pairs = zip(systems, hypotheses, strict=True)
    return Inputs(reference.transcripts, {name: paired(reference, side) for name, side in pairs})


def _format_where_needed(names: list[str], roles: list[ReadOptions]) -> list[ReadOptions]:
    """In `ref.txt - --format srt`, the format is meant for the input whose name shows none."""
    format = roles[0].format
    shown = [Path(name).suffix.lower() in BY_SUFFIX for name in names]
    if not format or all(shown) or format_named(format) in ("text", "lines", "kaldi"):
        return roles
    return [
        replace(role, format=None) if own else role for role, own in zip(roles, shown, strict=True)
    ]


def _sides(names: list[str], roles: list[ReadOptions]) -> Iterator[Side]:
    files = {
        index: File.open(name, roles[index])
        for index, name in enumerate(names)
        if name == STDIN or not Path(name).is_dir()
    }
    formats = dict(zip(files, formats_alike(list(files.values())), strict=True))
    for index, name in enumerate(names):
        if file := files.pop(index, None):
            yield Side(file.name, read_file(file, formats[index]), not file.has_own_ids)
        else:
            yield Side(name, read_folder(Path(name), roles[index]))


def _side_by_side(name: str, options: ReadOptions) -> Inputs:
    file = None if Path(name).is_dir() else File.open(name, options)
    if file:
        file.format = format_of(file)
    if not file or FORMATS[file.format][0] not in ("table", "json_file"):
        raise InputError(
            f"Name a hypothesis after {name}. Only a table can hold both sides in one file."
        )
    from capgauge.formats.table import read_side_by_side

    return Inputs(*read_side_by_side(file))


def _system_names(names: list[str]) -> list[str]:
    """The shortest kind of name that tells the systems apart."""
    paths = [Path("stdin" if name == STDIN else name).resolve() for name in names]
    stems = [path.name if path.is_dir() else path.stem for path in paths]
    folders = [path.parent.name for path in paths]
    both = [f"{folder}/{stem}" for folder, stem in zip(folders, stems, strict=True)]
    for candidates in (stems, folders, [path.name for path in paths], both):
        if len(set(candidates)) == len(candidates) and all(candidates):
            return candidates
    return [f"{stem} ({number})" for number, stem in enumerate(stems, 1)]
