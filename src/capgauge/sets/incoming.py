"""Reading the files that people bring to a set, and telling a machine's text from a person's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats.file import File
from capgauge.formats.folders import file_id
from capgauge.formats.options import ReadOptions
from capgauge.formats.reading import read_file, read_folder
from capgauge.formats.stm import whole_recordings
from capgauge.sets.clips import fingerprint
from capgauge.sets.records import file_sha256, suggestion
from capgauge.sets.store import Store
from capgauge.sets.texts import read_heading, read_text
from capgauge.transcript import Source, Transcript


class Texts:
    """The transcripts of a file or folder: what `capgauge.read` reads, or a set's own file."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self._path = path
        self.by_id = by_recording(_read(path, replace(options, role="reference")))
        self.sources = sources_of(self.by_id.values())

    def pick(self, names: Sequence[str], alone: bool) -> Transcript:
        """The transcript with one of these ids. A clip that is `alone` takes the only one."""
        if found := next((self.by_id[name] for name in names if name in self.by_id), None):
            return found
        if alone and len(self.by_id) == 1:
            return next(iter(self.by_id.values()))
        raise InputError(
            f"{self._path} has no transcript called {names[0]!r}. "
            + suggestion(names[0], self.by_id)
        )


def _read(path: Path, options: ReadOptions) -> dict[str, Transcript]:
    if path.is_dir():
        return read_folder(path, options)
    if not path.is_file() or not (heading := read_heading(path)):
        return read_file(File.open(path, options))
    machine_made = heading["capgauge"] in ("draft", "captions")
    source = Source(str(path), file_sha256(path), "capgauge", machine_made=machine_made)
    return {file_id(path): replace(read_text(path)[0], source=source)}


def by_recording(transcripts: dict[str, Transcript]) -> dict[str, Transcript]:
    """An stm file lists segments, but a clip is a whole recording."""
    if transcripts and all(t.source and t.source.format == "stm" for t in transcripts.values()):
        return whole_recordings(transcripts)
    return transcripts


def sources_of(transcripts: Iterable[Transcript]) -> list[Source]:
    return list(dict.fromkeys(text.source for text in transcripts if text.source))


def refuse_machine_text(store: Store, transcripts: Iterable[Transcript]) -> None:
    """Refuse automatic captions, and any draft that this set has held, under whatever name."""
    drafts = {entry.get("fingerprint") for entry in store.entries("draft written")} - {None}
    for transcript in transcripts:
        source = transcript.source
        name = source.path if source else "The text"
        from_a_set = source and source.machine_made and source.format == "capgauge"
        if from_a_set or (drafts and fingerprint(transcript) in drafts):
            raise InputError(
                f"{name} is a copy of a draft, and a draft is no reference. "
                "Once a person has checked it against the sound, add --proofread."
            )
        if source and source.machine_made:
            raise InputError(
                f"{name} holds automatic captions, and a reference must be a person's. "
                "To keep it as a draft to proofread, add --draft."
            )
