"""Making and opening a set, and finding its clips and runs."""

import dataclasses
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import Any, Self

from capgauge.errors import InputError
from capgauge.files import write_whole
from capgauge.sets import clips
from capgauge.sets.clips import Clip, Made
from capgauge.sets.names import checked_name, inside, name_of
from capgauge.sets.records import copy_whole, suggestion
from capgauge.sets.runs import Run, RunWriter, writing_run
from capgauge.sets.settings import SETTINGS, Settings, read_settings, settings_text
from capgauge.sets.store import SCRATCH, Store
from capgauge.transcript import Transcript

__all__ = ["SETTINGS", "CaptionSet"]

_CONTENTS = ("clips", "runs", "log.jsonl")
_FOR_GIT = {
    ".gitignore": f"{SCRATCH}/\n.*.partial\n",
    # Originals stay byte for byte, and two branches' log entries merge.
    ".gitattributes": "/clips/** -text\n/runs/** -text\n/log.jsonl -text merge=union\n",
}


class CaptionSet(Store):
    """An open set. Only `set.toml` is read until a clip or run is asked for."""

    def __init__(self, path: str | PathLike[str]) -> None:
        super().__init__(Path(path).absolute())
        if not (self.path / SETTINGS).is_file():
            raise InputError(
                f"{path} is not a set: it has no {SETTINGS}. `capgauge init` makes one."
            )
        self.reload()

    @classmethod
    def create(cls, path: str | PathLike[str], **settings: Any) -> Self:
        """Make a set with these `Settings`, in a new folder or beside other files."""
        text = settings_text(Settings(**settings))
        store = Store(Path(path))
        if store.path.is_file():
            raise InputError(f"{path} is a file, and a set is a folder. Give another name.")
        store.path.mkdir(parents=True, exist_ok=True)
        with store.locked():
            if inside(store.path, SETTINGS).exists():
                raise InputError(f"{path} is a set already.")
            for name in _CONTENTS:
                if inside(store.path, name).exists():
                    raise InputError(f"{path} already holds {name}. Make the set in a new folder.")
            for name, content in _FOR_GIT.items():
                if not inside(store.path, name).exists():
                    write_whole(store.path / name, content)
            write_whole(store.path / SETTINGS, text)
        return cls(path)

    @property
    def name(self) -> str:
        return name_of(self.path.resolve().name)

    def refuse_own_path(self, path: Path) -> None:
        """Keep an output from landing on, or among, the set's own files."""
        target, home = path.resolve(), self.path.resolve()
        parts = target.relative_to(home).parts if target.is_relative_to(home) else ()
        if parts and parts[0].casefold() in (SETTINGS, *_CONTENTS):
            raise InputError(f"{path} is among the set's own files. Write it somewhere else.")

    def reload(self) -> None:
        """Read `settings` again, as a long-lived program should before it relies on them."""
        self.settings = read_settings(inside(self.path, SETTINGS))

    def change_settings(self, **changes: Any) -> None:
        """Rewrite `set.toml` with these `Settings` changed. The caller logs why."""
        with self.locked():
            self.reload()
            changed = dataclasses.replace(self.settings, **changes)
            write_whole(self.path / SETTINGS, settings_text(changed))
            self.reload()

    def clip_ids(self) -> list[str]:
        return self.names_in("clips")

    def clips(self) -> list[Clip]:
        folder = inside(self.path, "clips")
        return [Clip(self, inside(folder, name), name) for name in self.clip_ids()]

    def find_clip(self, clip_id: str) -> Clip | None:
        folder = self.find("clips", clip_id)
        return Clip(self, folder, name_of(folder.name)) if folder else None

    def clip(self, clip_id: str) -> Clip:
        if found := self.find_clip(clip_id):
            return found
        raise InputError(f"The set has no clip {clip_id!r}. {suggestion(clip_id, self.clip_ids())}")

    def language_of(self, clip: Clip) -> str | None:
        return clip.language or self.settings.language

    def add_clip(
        self,
        clip_id: str,
        *,
        language: str | None = None,
        tags: Iterable[str] = (),
        seconds: float | None = None,
        source: Mapping[str, Any] | None = None,
        audio: Path | None = None,
        reference: Transcript | None = None,
        made: Made = "subtitles",
        by: str | None = None,
        draft: Transcript | None = None,
        translation: Transcript | None = None,
    ) -> Clip:
        """Make a clip, whole or not at all. Hold `locked` around many, to list the set once."""
        clip_id = checked_name(clip_id, "clip id")
        details = {"language": language, "tags": list(tags), "seconds": seconds, "source": source}
        with self.creating("clips", clip_id) as folder:
            clips.write_details(folder, details, clip_id)
            if audio:
                copy_whole(audio, clips.audio_path(folder, audio.suffix))
            if reference:
                clips.write_reference(folder, reference, made, by)
            if draft:
                clips.log_draft(self, clip_id, draft)
                clips.write_draft(folder, draft)
            if translation:
                clips.write_translation(folder, translation)
        return self.clip(clip_id)

    def run_names(self) -> list[str]:
        return self.names_in("runs")

    def find_run(self, name: str) -> Run | None:
        folder = self.find("runs", name)
        # A disk that ignores case would find "Old" too, and the log must work on every disk.
        if folder and (stored := name_of(folder.name)) in self.run_names():
            return Run(folder, stored)
        return None

    def run(self, name: str) -> Run:
        if found := self.find_run(name):
            return found
        raise InputError(f"The set has no run {name!r}. {suggestion(name, self.run_names())}")

    def writing_run(
        self,
        name: str,
        kind: str,
        *,
        settings: Mapping[str, Any] | None = None,
        versions: Mapping[str, str] | None = None,
        may_be_translated: bool = False,
    ) -> AbstractContextManager[RunWriter]:
        """Begin a run, or resume an unfinished one that has the same settings and versions."""
        return writing_run(self, name, kind, settings or {}, versions or {}, may_be_translated)
