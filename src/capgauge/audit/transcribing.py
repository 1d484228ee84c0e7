"""A listener's transcription: saved as it is typed, then submitted. No caption is read here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Literal

from capgauge.audit.editing import with_cues
from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.errors import InputError
from capgauge.sets import CaptionSet, Clip
from capgauge.sets.names import inside
from capgauge.sets.records import Record, now
from capgauge.sets.texts import read_text
from capgauge.transcript import Cue, Transcript

Listener = Literal["first", "second"]
SECOND_SUBMITTED = "second transcription submitted"
REPLACED = "reference replaced"
FILES: dict[Listener, str] = {"first": "first-listener.json", "second": "second-listener.json"}
_LENGTH_SLACK = 1.0  # seconds; TikTok gives a video's length in whole ones


@dataclass(frozen=True)
class Sheet:
    """What one listener has written for a clip."""

    passages: tuple[Cue, ...]
    """One for each audible span, or a single one without times for the whole clip."""
    revision: str
    submitted: bool
    unsubmitted_changes: bool
    fixed_times: bool
    """The passages were laid out by someone else, and only their words may change."""
    language: str | None = None
    """The language that was chosen while typing. Submitting gives it to the clip."""
    typed_over_another: bool = False
    """The reference has been replaced since the unsubmitted changes were begun."""


@dataclass(frozen=True)
class Blind:
    """A transcription as it was submitted, before its author could see any other text."""

    transcript: Transcript
    by: str


def sheet(clip: Clip, listener: Listener = "first") -> Sheet:
    stored = clip.read_json(FILES[listener]) or {}
    empty = tuple(Cue("", *span) for span in clip.spans) or (Cue(""),)
    if listener == "second":
        if not clip.has_reference:
            raise InputError("The first listener has not submitted this video yet.")
        passages = _cues(stored["blind"]["passages"] if "blind" in stored else stored.get("typed"))
        changes = "typed" in stored
        return Sheet(passages or empty, fingerprint(stored), "blind" in stored, changes, True)
    reference, typed, language = (
        clip.reference(),
        _cues(stored.get("typed")),
        stored.get("language"),
    )
    if reference is None:
        return Sheet(typed or empty, fingerprint(stored), False, bool(typed), False, language)
    base, passages = _base(clip), passages_of(reference.transcript)
    if language is None and _rows(_tidied(typed)) == _rows(passages):
        typed = ()  # as after a kill in the middle of submitting
    return Sheet(
        typed or passages,
        fingerprint(stored, base),
        submitted=True,
        unsubmitted_changes=bool(typed),
        fixed_times=reference.made != "blind",
        language=language,
        typed_over_another=bool(typed) and stored.get("base") != base,
    )


def save(
    caption_set: CaptionSet,
    clip_id: str,
    passages: Sequence[Cue] | None,
    *,
    listener: Listener = "first",
    language: str | None = None,
    revision: str | None = None,
) -> Sheet:
    """Keep what has been typed so far, or with None drop it. It is no reference yet."""
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        current = sheet(clip, listener)
        # A save whose answer was lost may come again.
        same = passages is not None and _rows(passages) == _rows(current.passages)
        if same and language == current.language:
            return current
        _require_open(current, listener, revision)
        stored = _kept(clip, listener)
        if passages is not None:
            stored["typed"] = _rows(_checked(passages, current))
            if listener == "first":
                stored |= {"base": _base(clip), "language": language}
        clip.write_json(FILES[listener], stored)
        return sheet(clip, listener)


def submit(
    caption_set: CaptionSet,
    clip_id: str,
    passages: Sequence[Cue],
    *,
    by: str,
    listener: Listener = "first",
    language: str | None = None,
    reason: str = "",
    sound_seconds: float | None = None,
    revision: str | None = None,
) -> Sheet:
    """The first listener's becomes the reference. Submitting it again is logged as not blind."""
    by = signed(by)
    with caption_set.locked():
        clip = caption_set.clip(clip_id)
        current = sheet(clip, listener)
        _require_open(current, listener, revision)
        cues = _tidied(_checked(passages, current))
        blind = {"blind": {"passages": _rows(cues), "by": by, "time": now()}}
        if listener == "second":
            _require_another_person(clip, by)
            caption_set.log(SECOND_SUBMITTED, clip=clip.id, by=by)
            clip.write_json(FILES[listener], blind)
            return sheet(clip, listener)
        if current.submitted and not reason.strip():
            raise InputError("Say why you are changing it. The edit is logged as not blind.")
        details: Record = {"language": language} if language else {}
        if not current.fixed_times:
            details["spans"] = [cue[1:3] for cue in cues if cue.start_ms is not None]
            for _, end in set(details["spans"]) - set(clip.spans):
                require_within(clip, end / 1000, sound_seconds)
        clip.update(**details)
        if current.submitted:
            revise(clip, cues, by=by, reason=reason.strip())
        else:
            # With the typed text beside it, a kill before the next line loses nothing.
            clip.write_json(FILES[listener], blind | {"typed": _rows(cues)})
            clip.set_reference(with_cues(Transcript(""), cues), "blind", by=by, blind=True)
        clip.write_json(FILES[listener], _kept(clip, listener))
        return sheet(clip, listener)


def revise(clip: Clip, cues: Sequence[Cue], *, by: str, reason: str) -> None:
    """Change a reference whose captions are no longer withheld. The old one is kept."""
    old = clip.reference()
    assert old is not None
    new = with_cues(old.transcript, cues)
    clip.set_reference(new, old.made, by=by, replace=True, blind=False, reason=reason)


def blind_transcription(clip: Clip, listener: Listener) -> Blind | None:
    stored = (clip.read_json(FILES[listener]) or {}).get("blind")
    if stored is None:
        return None
    return Blind(with_cues(Transcript(""), _cues(stored["passages"])), stored["by"])


def replaced_references(clip: Clip, log: Iterable[Record]) -> Iterator[Transcript]:
    """The reference as it was before each of these entries that replaced it."""
    for entry in log:
        if entry.get("action") == REPLACED:
            path = inside(clip.folder, "earlier", PurePosixPath(entry["kept"]).name)
            if path.exists():
                yield read_text(path)[0]


def passages_of(transcript: Transcript) -> tuple[Cue, ...]:
    return transcript.cues or (Cue(transcript.text),)


def require_within(clip: Clip, seconds: float, sound_seconds: float | None = None) -> None:
    """Refuse a time outside the video. `sound_seconds` is its length as a player found it."""
    length = sound_seconds or clip.seconds
    if seconds < 0:
        raise InputError("A time in the video cannot be below 0.")
    if length and seconds >= length + _LENGTH_SLACK:
        raise InputError(f"The video ends at {length:g} s, so nothing can lie at {seconds:g} s.")


def _require_open(current: Sheet, listener: Listener, revision: str | None) -> None:
    require_latest(revision, current.revision)
    if listener == "second" and current.submitted:
        raise InputError("A second transcription cannot be changed once it is submitted.")


def _require_another_person(clip: Clip, by: str) -> None:
    first = blind_transcription(clip, "first") or clip.reference()
    if first and (first.by or "").casefold() == by.casefold():
        raise InputError(f"{by} was the first listener. The second must be someone else.")


def _checked(passages: Sequence[Cue], current: Sheet) -> list[Cue]:
    if current.fixed_times:
        if [cue[1:3] for cue in passages] != [cue[1:3] for cue in current.passages]:
            raise InputError("Only the words can change here, not the spans.")
        pairs = zip(current.passages, passages, strict=True)
        return [
            old if old.text == new.text else old._replace(text=new.text, words=())
            for old, new in pairs
        ]
    if len(passages) == 1 and passages[0][1:3] == (None, None):
        return list(passages)
    spans = sorted((cue.start_ms or 0, cue.end_ms or 0) for cue in passages)
    untimed = any(cue.start_ms is None for cue in passages)
    if not spans or untimed or any(not 0 <= start < end for start, end in spans):
        raise InputError("Each span needs a start, and an end that comes after it.")
    if any(later[0] < earlier[1] for earlier, later in pairwise(spans)):
        raise InputError("Two spans overlap. Shorten or remove one of them.")
    return sorted(passages, key=lambda cue: cue.start_ms or 0)


def _base(clip: Clip) -> str | None:
    reference = clip.reference()
    if reference is None:
        return None
    return fingerprint(reference.transcript.text, reference.transcript.cues, reference.time)


def _kept(clip: Clip, listener: Listener) -> Record:
    stored = clip.read_json(FILES[listener]) or {}
    return {"blind": stored["blind"]} if "blind" in stored else {}


def _tidied(cues: Sequence[Cue]) -> list[Cue]:
    lines = (filter(None, map(str.strip, cue.text.splitlines())) for cue in cues)
    return [cue._replace(text="\n".join(own)) for cue, own in zip(cues, lines, strict=True)]


def _rows(cues: Sequence[Cue]) -> list[Record]:
    named = ({key: getattr(cue, key) for key in Cue._fields[:4]} for cue in cues)
    return [{key: value for key, value in row.items() if value is not None} for row in named]


def _cues(rows: list[Record] | None) -> tuple[Cue, ...]:
    return tuple(Cue(**row) for row in rows or ())
