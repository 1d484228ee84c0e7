"""A clip: its details, audio, reference, draft and human translation."""

import hashlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

from capgauge.errors import InputError
from capgauge.files import read_toml, write_whole
from capgauge.sets import records
from capgauge.sets.names import checked_name, inside
from capgauge.sets.records import AMOUNT, LANGUAGE, TABLE, TEXTS, Record, Rule
from capgauge.sets.store import Store
from capgauge.sets.texts import content, read_heading, read_text, write_text
from capgauge.transcript import Transcript

Made = Literal["subtitles", "proofread draft", "blind"]
DETAILS, REFERENCE, DRAFT = "clip.toml", "reference.jsonl", "draft.jsonl"
TRANSLATION = "translation.jsonl"
TAG_SEPARATOR = ", "
EDGES = ("start_ms", "end_ms")
"""The keys of `source` that place a clip in the recording that it was cut from."""


def _is_span(span: Any) -> bool:
    return isinstance(span, list) and list(map(type, span)) == [int, int] and 0 <= span[0] < span[1]


_RULES: dict[str, Rule] = {
    "language": LANGUAGE,
    "tags": (
        lambda tags: TEXTS[0](tags) and all(tag.strip() and "," not in tag for tag in tags),
        'a list of names without commas, such as ["talk", "accent"]',
    ),
    "seconds": AMOUNT,
    "spans": (
        lambda spans: isinstance(spans, list) and all(map(_is_span, spans)),
        "a list of [start, end] in whole milliseconds",
    ),
    "source": (
        lambda source: (
            TABLE[0](source) and all(type(source.get(edge) or 0) is int for edge in EDGES)
        ),
        "a table, whose start_ms and end_ms are whole milliseconds",
    ),
}


@dataclass(frozen=True)
class Reference:
    """What a person says was said, and how that came to be written."""

    transcript: Transcript
    made: Made
    by: str | None
    time: str | None


class Clip:
    """A clip's folder. Its details are read once, when first used; its texts on every call."""

    def __init__(self, store: Store, folder: Path, id: str) -> None:
        self._store, self.folder, self.id = store, folder, id

    @cached_property
    def _details(self) -> Record:
        path = inside(self.folder, DETAILS)
        details = read_toml(path) if path.exists() else {}
        check_details(details, path)
        return details

    @property
    def language(self) -> str | None:
        """The clip's own. `CaptionSet.language_of` falls back on the set's."""
        return self._details.get("language")

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(tag.strip() for tag in self._details.get("tags", ())))

    @property
    def seconds(self) -> float | None:
        return self._details.get("seconds")

    @property
    def source(self) -> Record:
        return dict(self._details.get("source", {}))

    @property
    def spans(self) -> tuple[tuple[int, int], ...]:
        """The clearly audible stretches, in milliseconds. None marked means the whole clip."""
        return tuple((start, end) for start, end in self._details.get("spans", ()))

    def update(self, **changes: Any) -> None:
        """Change `language`, `tags`, `seconds`, `spans` or `source`. None removes one."""
        with self._store.changing():
            vars(self).pop("_details", None)
            write_details(self.folder, self._details | changes, self.id)
            del self._details

    @property
    def audio(self) -> Path | None:
        name = min((path.name for path in self.folder.glob("audio.*")), default=None)
        return inside(self.folder, name) if name else None

    def audio_sha256(self) -> str | None:
        return records.file_sha256(audio) if (audio := self.audio) else None

    def attach_audio(self, file: Path, *, suffix: str | None = None, replace: bool = False) -> None:
        """Copy in a sound or video file as it is. `suffix` stands in for the file's own."""
        target = audio_path(self.folder, suffix or file.suffix)
        file.stat()  # so that no replacement is logged for a file that is not there
        with self._store.changing():
            old = self.audio
            if old and not replace:
                raise InputError(f"Clip {self.id!r} already has audio. Ask to replace it.")
            if old:
                self._store.log("audio replaced", clip=self.id, kept=self._keep(old))
            records.copy_whole(file, target)
            if old and old != target:
                old.unlink()

    @property
    def has_reference(self) -> bool:
        """A draft that was copied or renamed into the reference's place is still a draft."""
        path = self.folder / REFERENCE
        return path.exists() and not is_draft(inside(self.folder, REFERENCE))

    def reference(self) -> Reference | None:
        if not self.has_reference:
            return None
        path = self.folder / REFERENCE
        transcript, heading = read_text(path)
        if heading.get("made") not in get_args(Made):
            raise InputError(
                f"{path} does not say how it was made. "
                "Give the clip its reference with `capgauge add --reference FILE --replace`."
            )
        return Reference(transcript, heading["made"], heading.get("by"), heading.get("time"))

    def set_reference(
        self,
        transcript: Transcript,
        made: Made,
        *,
        by: str | None = None,
        replace: bool = False,
        **logged: Any,
    ) -> None:
        """Give the clip a reference. An old one is kept, and `logged` joins the log entry."""
        path = inside(self.folder, REFERENCE)
        with self._store.changing():
            action = "reference added"
            if path.exists():
                if not replace and self.has_reference:
                    raise InputError(
                        f"Clip {self.id!r} already has a reference. To replace it, add --replace."
                    )
                action, logged["kept"] = "reference replaced", self._keep(path)
            # Logged first, so that no kill can leave a change that the log does not know.
            self._store.log(action, clip=self.id, made=made, by=by, **logged)
            write_reference(self.folder, transcript, made, by)

    @property
    def draft_path(self) -> Path | None:
        if (self.folder / DRAFT).exists():
            return inside(self.folder, DRAFT)
        renamed = inside(self.folder, REFERENCE)
        return renamed if is_draft(renamed) else None

    @property
    def has_draft(self) -> bool:
        return self.draft_path is not None

    def draft(self) -> Transcript | None:
        return read_text(path)[0] if (path := self.draft_path) else None

    def set_draft(self, transcript: Transcript, *, replace: bool = False) -> None:
        """Store a machine's text for a person to proofread."""
        path = inside(self.folder, DRAFT)
        with self._store.changing():
            if path.exists() and not replace:
                raise InputError(
                    f"Clip {self.id!r} already has a draft. To replace it, add --replace."
                )
            kept = self._keep(path) if path.exists() else None
            log_draft(self._store, self.id, transcript, kept)
            write_draft(self.folder, transcript)

    def edit_draft(self, transcript: Transcript) -> None:
        """Save proofreading that is under way. It stays a draft."""
        with self._store.changing():
            write_draft(self.folder, transcript)

    def mark_proofread(
        self, transcript: Transcript | None = None, *, by: str | None = None, replace: bool = False
    ) -> None:
        """A person has checked the draft (now `transcript`, if given) against the sound."""
        with self._store.changing():
            checked = transcript or self.draft()
            if checked is None:
                raise InputError(f"Clip {self.id!r} has no draft to mark as proofread.")
            if not self._says(checked):
                self.set_reference(checked, "proofread draft", by=by, replace=replace)
            if self.has_draft:
                self._keep(inside(self.folder, DRAFT))
                (self.folder / DRAFT).unlink()

    def _says(self, transcript: Transcript) -> bool:
        try:
            reference = self.reference()
        except InputError:
            return False
        return reference is not None and content(reference.transcript) == content(transcript)

    def translation(self) -> Transcript | None:
        """A person's translation of the speech, with its `language` where that is known."""
        path = inside(self.folder, TRANSLATION)
        return read_text(path)[0] if path.exists() else None

    def set_translation(self, transcript: Transcript, *, replace: bool = False) -> None:
        path = inside(self.folder, TRANSLATION)
        with self._store.changing():
            if path.exists():
                if not replace:
                    raise InputError(
                        f"Clip {self.id!r} already has a translation. To replace it, add --replace."
                    )
                self._store.log("translation replaced", clip=self.id, kept=self._keep(path))
            write_translation(self.folder, transcript)

    def file(self, name: str) -> Path:
        """The path of a further file of this clip, which can never be one of the clip's own."""
        return inside(self.folder, "files", checked_name(name, "file name"))

    def read_json(self, name: str) -> Record | None:
        path = self.file(name)
        return records.read_json(path) if path.exists() else None

    def write_json(self, name: str, record: Mapping[str, Any]) -> None:
        self.write_file(name, records.as_json(record, indent=2))

    def write_file(self, name: str, data: str | bytes) -> None:
        path = self.file(name)
        with self._store.changing():
            path.parent.mkdir(exist_ok=True)
            write_whole(path, data)

    def _keep(self, path: Path) -> str:
        """Copy a file that is about to go into `earlier/`, and say where it is."""
        earlier = inside(self.folder, "earlier")
        earlier.mkdir(exist_ok=True)
        kept = inside(earlier, f"{path.stem}-{records.file_sha256(path)[:12]}{path.suffix}")
        records.copy_whole(path, kept)
        return kept.relative_to(self.folder).as_posix()


def check_details(details: Mapping[str, Any], place: object) -> None:
    records.check_table(details, _RULES, place)


def write_details(folder: Path, details: Mapping[str, Any], clip_id: str) -> None:
    given = {key: value for key, value in details.items() if value not in (None, (), [], {})}
    if "tags" in given:
        given["tags"] = list(given["tags"])
    if "spans" in given:
        given["spans"] = [list(span) for span in given["spans"]]
    check_details(given, f"Clip {clip_id!r}")
    write_whole(inside(folder, DETAILS), records.as_toml(given))


def audio_path(folder: Path, suffix: str) -> Path:
    return inside(folder, checked_name(f"audio.{suffix.lstrip('.').lower() or 'bin'}", "file name"))


def write_reference(folder: Path, transcript: Transcript, made: Made, by: str | None) -> None:
    heading = {"capgauge": "reference", "made": made, "by": by, "time": records.now()}
    write_text(folder / REFERENCE, transcript, heading)


def is_draft(path: Path) -> bool:
    return read_heading(path).get("capgauge") == "draft"


def write_draft(folder: Path, transcript: Transcript) -> None:
    write_text(inside(folder, DRAFT), transcript, {"capgauge": "draft"})


def write_translation(folder: Path, transcript: Transcript) -> None:
    write_text(folder / TRANSLATION, transcript, {"capgauge": "translation"})


def log_draft(store: Store, clip_id: str, transcript: Transcript, kept: str | None = None) -> None:
    store.log("draft written", clip=clip_id, fingerprint=fingerprint(transcript), kept=kept)


def fingerprint(transcript: Transcript) -> str | None:
    """What a text keeps when it is saved in another format, cut into other cues, or tidied."""
    text = unicodedata.normalize("NFKC", transcript.text).casefold()
    letters = "".join(filter(str.isalnum, text))
    return hashlib.sha256(letters.encode()).hexdigest()[:16] if letters else None
