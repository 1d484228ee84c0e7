"""A reference and the systems to score against it, from the paths that a user names."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.catalog import format_of
from capgauge.formats.decoding import STDIN
from capgauge.formats.file import File
from capgauge.formats.folders import media_in
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.formats.reading import Transcripts, read_file, read_folder
from capgauge.transcript import Source


@dataclass
class Inputs:
    reference: Transcripts
    systems: dict[str, Transcripts]

    @cached_property
    def audio(self) -> dict[str, Path]:
        """Each item's recording: the one that a column names, or one beside its files."""
        found: dict[str, Path] = {}
        beside: dict[Source, dict[str, Path]] = {}
        folders: dict[Path, dict[str, Path]] = {}
        for transcripts in (*reversed(self.systems.values()), self.reference):
            for id, transcript in transcripts.items():
                source = transcript.source
                if source and source not in beside:
                    folder = Path(source.path).parent
                    if folder not in folders:
                        folders[folder] = media_in(folder)
                    beside[source] = folders[folder]
                named = (transcript.columns or {}).get("audio")
                if named and os.path.isfile(named):  # noqa: PTH113 (never raises on a bad name)
                    found[id] = Path(named)
                elif source and id in beside[source]:
                    found[id] = beside[source][id]
        return found


def load_inputs(paths: Sequence[str | os.PathLike[str]], options: ReadOptions = DEFAULTS) -> Inputs:
    """Read a reference and hypotheses, or one table that holds them side by side."""
    names = [os.fspath(path) for path in paths]
    if names.count(STDIN) > 1:
        raise InputError("Standard input (-) can stand for only one of the files.")
    if len(names) == 1:
        return _side_by_side(names[0], options)

    roles = [_as_reference(options), *[_as_hypothesis(options)] * (len(names) - 1)]
    files = {
        index: File.open(name, role)
        for index, (name, role) in enumerate(zip(names, roles, strict=True))
        if not Path(name).is_dir()
    }
    formats = dict(zip(files, _formats_alike(list(files.values())), strict=True))
    reference, *hypotheses = (
        read_file(files.pop(index), formats[index])
        if index in files
        else read_folder(Path(name), roles[index])
        for index, name in enumerate(names)
    )
    systems = {
        system: _paired(reference, hypothesis, names[0], name)
        for system, name, hypothesis in zip(
            _system_names(names[1:]), names[1:], hypotheses, strict=True
        )
    }
    return Inputs(reference, systems)


def _side_by_side(name: str, options: ReadOptions) -> Inputs:
    raise InputError(f"Name a hypothesis to score against {name}.")


def _as_reference(options: ReadOptions) -> ReadOptions:
    return replace(options, text_column=options.reference_column or options.text_column)


def _as_hypothesis(options: ReadOptions) -> ReadOptions:
    return options


def _formats_alike(files: list[File]) -> list[str]:
    return [format_of(file) for file in files]


def _paired(
    reference: Transcripts, hypothesis: Transcripts, reference_name: str, name: str
) -> Transcripts:
    if _is_one_document(reference, reference_name) and _is_one_document(hypothesis, name):
        return dict(zip(reference, hypothesis.values(), strict=True))
    return hypothesis


def _is_one_document(transcripts: Transcripts, name: str) -> bool:
    source = next(iter(transcripts.values())).source if transcripts else None
    return bool(source and source.is_document) and not Path(name).is_dir()


def _system_names(paths: list[str]) -> list[str]:
    """The shortest kind of name that tells the systems apart."""
    full = [Path("stdin" if path == STDIN else path).absolute() for path in paths]
    stems = [path.name if path.is_dir() else path.stem for path in full]
    for names in (stems, [path.parent.name for path in full], [path.name for path in full], paths):
        if len(set(names)) == len(names):
            return names
    seen: Counter[str] = Counter()
    return [
        f"{name} ({seen[name]})" if seen.update([name]) or seen[name] > 1 else name
        for name in stems
    ]
