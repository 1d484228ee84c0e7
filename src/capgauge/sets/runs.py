"""A run: what one system captioned. It is written clip by clip, then sealed for good."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from capgauge.errors import InputError
from capgauge.files import write_whole
from capgauge.live.event_log import final_cues, read_events, write_events
from capgauge.sets import records
from capgauge.sets.names import checked_name, folded, inside
from capgauge.sets.privacy import HASHED, shareable, without_folders
from capgauge.sets.records import Record
from capgauge.sets.settings import FORMAT_VERSION
from capgauge.sets.store import Store, folder_names
from capgauge.sets.texts import read_text, write_text
from capgauge.transcript import CaptionEvent, Cue, Transcript

SUCCEEDED = "succeeded"
DETAILS, EVIDENCE = "run.json", "evidence.jsonl"
RESULT, EVENTS, CAPTIONS, ERRORS = "result.json", "events.jsonl", "captions.jsonl", "errors.txt"


@dataclass(frozen=True)
class Result:
    """How one clip went. Any status but `succeeded` leaves the clip unscored."""

    status: str = SUCCEEDED
    reason: str | None = None
    audio_sha256: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def failure(self) -> str:
        """The status and its reason, fit for a report. Format 1 kept whole paths in a reason."""
        return ": ".join(filter(None, [self.status, without_folders(self.reason or "")]))


class Run:
    """A run's folder, for reading."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        path = inside(folder, DETAILS)
        self._details = records.read_json(path)
        try:
            self.format: int = self._details.get("format", 1)
            self.kind: str = self._details["kind"]
            self.started: str = self._details["started"]
            self.finished: str | None = self._details["finished"]
            self.may_be_translated: bool = self._details["may_be_translated"]
            self.settings: Record = dict(self._details["settings"])
            self.versions: Record = dict(self._details["versions"])
            self.summary: Record = dict(self._details["summary"])
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{path} is damaged. Restore it, or remove the run.") from None

    def clip_ids(self) -> list[str]:
        """The clips that have a result."""
        clips = inside(self.folder, "clips")
        return [name for name in folder_names(clips) if inside(clips, name, RESULT).exists()]

    def result(self, clip_id: str) -> Result | None:
        path = self._path(clip_id, RESULT)
        try:
            return Result(**records.read_json(path))
        except FileNotFoundError:
            return None
        except TypeError:
            raise InputError(f"{path} is damaged. Restore it, or remove the run.") from None

    def events(self, clip_id: str) -> list[CaptionEvent] | None:
        """None where the run holds captions for the clip, or nothing."""
        path = self._path(clip_id, EVENTS)
        return read_events(path) if path.exists() else None

    def transcript(self, clip_id: str) -> Transcript | None:
        """The clip's captions, or the final text of its events. None unless it succeeded."""
        result = self.result(clip_id)
        if result is None or result.status != SUCCEEDED:
            return None
        if (captions := self._path(clip_id, CAPTIONS)).exists():
            return read_text(captions)[0]
        events = self.events(clip_id)
        if events is None:
            raise InputError(f"Run {self.name!r} has lost its captions for {clip_id!r}.")
        return final_text(events)

    def sha256(self) -> str:
        """Of what the run captioned: not of its name, its dates, or how its files are laid out."""
        digest = hashlib.sha256()
        for clip_id in self.clip_ids():
            result = self.result(clip_id) or Result()
            lines = [
                line
                for name in (CAPTIONS, EVENTS)
                for line in records.read_appended(self._path(clip_id, name))
                if "capgauge" not in line  # the heading says only where the captions came from
            ]
            content = [clip_id, result.status, result.audio_sha256, lines]
            digest.update(json.dumps(content, sort_keys=True).encode())
        return digest.hexdigest()

    def error_output(self, clip_id: str) -> str:
        path = self._path(clip_id, ERRORS)
        return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""

    def original(self, clip_id: str | None = None) -> Path | None:
        """The file that a clip's captions came in, or with no clip the whole run's, unchanged."""
        folder = self._path(clip_id) if clip_id else self.folder
        return next((inside(folder, path.name) for path in folder.glob("original.*")), None)

    def evidence(self) -> list[Record]:
        """Rows that belong to no clip, such as inputs that named no video."""
        return records.read_appended(inside(self.folder, EVIDENCE))

    def _path(self, clip_id: str, *names: str) -> Path:
        return inside(self.folder, "clips", checked_name(clip_id, "clip id"), *names)


class RunWriter(Run):
    """An unfinished run, held by one command. Leaving it unfinished lets a later one resume."""

    def store(
        self,
        clip_id: str,
        *,
        status: str = SUCCEEDED,
        reason: str | None = None,
        events: Iterable[CaptionEvent] | None = None,
        captions: Transcript | None = None,
        original: tuple[str, bytes] | None = None,
        error_output: str = "",
        audio_sha256: str | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> None:
        """Keep one clip's outcome. `original` is the suffix and bytes of the captions' file."""
        self._refuse_if_sealed()
        if status == SUCCEEDED and events is None and captions is None:
            raise ValueError("a clip that succeeded needs events or captions")
        folder = self._path(clip_id)
        folder.mkdir(parents=True, exist_ok=True)
        # The result goes first and comes back last, so a clip is in the run whole or not at all.
        for leftover in (folder / RESULT, *folder.iterdir()):
            leftover.unlink(missing_ok=True)
        if events is not None:
            write_events(folder / EVENTS, events)
        if captions is not None:
            write_text(folder / CAPTIONS, captions, {"capgauge": "captions"})
        if original:
            _write_original(folder, *original)
        if error_output:
            write_whole(
                folder / ERRORS, without_folders(error_output).encode(errors="backslashreplace")
            )
        result = Result(
            status, reason and without_folders(reason), audio_sha256, dict(details or {})
        )
        records.write_json(folder / RESULT, asdict(result))

    def keep_original(self, suffix: str, content: bytes) -> None:
        """Keep the one file that the whole run came in."""
        self._refuse_if_sealed()
        _write_original(self.folder, suffix, content)

    def add_evidence(self, *rows: Mapping[str, Any]) -> None:
        self._refuse_if_sealed()
        records.append(inside(self.folder, EVIDENCE), rows)

    def finish(self, **summary: Any) -> None:
        """Seal the run. Nothing changes it after this."""
        self._refuse_if_sealed()
        finished = records.now()
        sealed = self._details | {"finished": finished, "summary": summary}
        records.write_json(self.folder / DETAILS, sealed)
        self.finished, self.summary = finished, summary

    def _refuse_if_sealed(self) -> None:
        if self.finished:
            raise InputError(
                f"Run {self.name!r} is finished, and a finished run is never overwritten. "
                "Give another --name."
            )


def final_text(events: Iterable[CaptionEvent]) -> Transcript:
    """What the events were left saying. Where none has a time, they were not all said at 0:00."""
    cues = final_cues(events)
    is_timed = any(cue.start_ms or cue.end_ms for cue in cues)
    return Transcript.from_cues(cues if is_timed else [Cue(cue.text) for cue in cues])


def _write_original(folder: Path, suffix: str, content: bytes) -> None:
    name = checked_name(f"original.{suffix.lstrip('.') or 'txt'}", "file name")
    write_whole(folder / name, content)


@contextmanager
def writing_run(
    store: Store,
    name: str,
    kind: str,
    settings: Mapping[str, Any],
    versions: Mapping[str, str],
    may_be_translated: bool,
) -> Iterator[RunWriter]:
    name = checked_name(name, "run name")
    wanted = {
        "kind": kind,
        "may_be_translated": may_be_translated,
        "settings": settings,
        "versions": {"capgauge": version("capgauge"), **versions},
    }
    wanted = json.loads(records.as_json(wanted))  # as it will read back, tuples as lists
    busy = f"Another capgauge command is writing run {name!r}. Wait, or give another --name."
    with store.holding(f"run-{folded(name)}", 0, busy):
        if name not in store.names_in("runs"):
            with store.creating("runs", name) as folder:
                unfinished: Record = {"started": records.now(), "finished": None, "summary": {}}
                records.write_json(
                    folder / DETAILS, {"format": FORMAT_VERSION} | wanted | unfinished
                )
        writer = RunWriter(inside(store.path, "runs", name), name)
        writer._refuse_if_sealed()
        if changed := _differences(writer._details, wanted):
            raise InputError(
                f"Run {name!r} is unfinished, and was begun with another {', '.join(changed)}. "
                "Resume it as it was begun, or give another --name."
            )
        store.upgrade()  # the run may have been begun in an older format
        yield writer


def _differences(stored: Record, wanted: Record) -> list[str]:
    changed = [key for key in ("kind", "may_be_translated") if stored[key] != wanted[key]]
    for table, suffix in (("settings", ""), ("versions", " version")):
        old, new = shareable(stored[table]), shareable(wanted[table])  # format 1 kept them whole
        keys = (key for key in old | new if old.get(key) != new.get(key))
        changed += dict.fromkeys(key.removesuffix(HASHED) + suffix for key in keys)
    return changed
