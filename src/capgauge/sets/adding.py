"""Adding recordings and texts to a set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from capgauge.errors import InputError
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.languages import UNKNOWN, language_code
from capgauge.languages.detection import detect, identify
from capgauge.progress import Progress, no_progress
from capgauge.sets.clips import check_details, log_draft
from capgauge.sets.cutting import cut_times, is_timed, split
from capgauge.sets.finding import Recording, TextsBeside, find_clips, find_recordings
from capgauge.sets.folder import CaptionSet
from capgauge.sets.incoming import Texts, refuse_machine_text
from capgauge.sets.names import checked_name, decoded
from capgauge.sets.placing import Added, Adding, Part, place
from capgauge.sets.records import file_sha256
from capgauge.transcript import Source, Transcript

Drafter = Callable[[Path, str | None], Transcript]
"""Writes a draft of a recording, in a language if one is known."""

_LATE_MS = 1_000  # a last cue may be timed a little past the sound


@dataclass(frozen=True)
class Material:
    """What there is to add."""

    media: Sequence[Path] = ()
    """Recordings, or folders of them."""
    text: Path | Transcript | Drafter | None = None
    """With none, a recording takes the subtitles, or else the plain text, that lies beside it."""
    translation: Path | None = None
    translation_language: str | None = None
    clip_id: str | Sequence[str] | None = None
    """With several recordings, it begins each id. With none, it may be several, or patterns."""
    whole: bool = False
    reading: ReadOptions = DEFAULTS

    @property
    def ids(self) -> Sequence[str]:
        return [self.clip_id] if isinstance(self.clip_id, str) else self.clip_id or []


def add(
    caption_set: CaptionSet, material: Material, how: Adding, progress: Progress = no_progress
) -> Added:
    """Add each recording as clips of about two minutes, or give texts to the clips they name."""
    if how.language:
        language_code(how.language)
    how = replace(how, tags=list(map(decoded, how.tags)))
    check_details({"tags": how.tags}, "--tag")
    if material.media and len(material.ids) > 1:
        raise InputError("With recordings, give one --id: it names the clip, or begins each id.")
    recordings = find_recordings(material.media, next(iter(material.ids), None))
    adder = _Adder(caption_set, material, how, progress)
    for recording in recordings:
        adder.add_recording(recording, alone=len(recordings) == 1)
    if not recordings:
        adder.add_texts()
    return adder.added


class _Adder:
    def __init__(
        self, caption_set: CaptionSet, material: Material, how: Adding, progress: Progress
    ) -> None:
        self.added = Added()
        self._set, self._material, self._how, self._progress = caption_set, material, how, progress
        self._spoken = how.language or caption_set.settings.language
        self._beside = TextsBeside()
        self._texts = self._read(material.text) if isinstance(material.text, Path) else None
        self._translations = self._read(material.translation) if material.translation else None
        if material.translation_language:
            language_code(material.translation_language)

    def add_texts(self) -> None:
        if named := self._texts or self._translations:  # a file's texts go to no clip by pattern
            names = list(dict.fromkeys(self._material.ids or named.by_id))
        elif self._material.ids:
            names = find_clips(self._material.ids, self._set.clip_ids())
        else:
            raise InputError(
                "Give a recording, a --reference, or the --id of a clip to change ('*' is all)."
            )
        parts = [self._text_part(name, alone=len(names) == 1) for name in names]
        self._refuse_machine_text([part.text for part in parts if part.text])
        self._place(parts)

    def _text_part(self, name: str, alone: bool) -> Part:
        given = self._material.text
        if self._texts:
            text: Transcript | None = self._texts.pick([name], alone)
        elif isinstance(given, Transcript):
            text = given
        elif callable(given):
            clip = self._set.clip(name)
            if clip.audio is None:
                raise InputError(f"Clip {name!r} has no audio to draft from.")
            text = given(clip.audio, self._how.language or self._set.language_of(clip))
        elif self._how.made == "proofread draft":
            if (text := self._set.clip(name).draft()) is None:
                raise InputError(f"Clip {name!r} has no draft to mark as proofread.")
        else:
            text, name = None, self._set.clip(name).id
        return Part(checked_name(name, "clip id"), text, self._translation([name], alone))

    def add_recording(self, recording: Recording, alone: bool) -> None:
        from capgauge.sets.recordings import cut_audio

        media, name, whole = recording.path, recording.id, self._material.whole
        names = [name, *recording.other_ids]
        text, translation = self._text_of(media, names, alone), self._translation(names, alone)
        cuts = [] if whole else _cuts(media, text, translation, self.added)
        with TemporaryDirectory() as folder:
            pieces = cut_audio(media, cuts, Path(folder), self._progress)
            if late := _overrun(media, text, pieces[-1].start_ms + pieces[-1].length_ms):
                if not whole:
                    raise InputError(f"{late} If they do belong together, add --whole.")
                self.added.warnings.append(late)
            cuts = cuts[: len(pieces) - 1]
            origin = {"file": media.name, "sha256": file_sha256(media)}
            parts = [
                Part(id, own, translated, audio, length / 1000, origin | _stretch(start, cut))
                for id, (audio, start, length), cut, own, translated in zip(
                    _numbered(name, len(pieces)),
                    pieces,
                    [*cuts, None],
                    _shares(text, cuts),
                    _shares(translation, cuts),
                    strict=True,
                )
            ]
            self._place(parts)
        stale = self._set.find_clip(_numbered(name, len(parts) + 1)[-1])
        if stale and (cuts or stale.source.get("sha256") == origin["sha256"]):
            self.added.warnings.append(
                f"Clip {stale.id!r} is left from an earlier cut. If it repeats these, delete it."
            )
        if self._how.made == "draft" and text and cuts:
            log_draft(self._set, name, text)  # so that the uncut text is known as a draft too

    def _text_of(self, media: Path, names: Sequence[str], alone: bool) -> Transcript | None:
        given = self._material.text
        if callable(given):
            return self._automatic_captions(media, names) or given(media, self._spoken)
        if isinstance(given, Transcript):
            text = given
        elif self._texts:
            text = self._texts.pick(names, alone)
        elif beside := self._beside.subtitles(media, self._spoken):
            text = self._read(beside).pick(names, alone=True)
        elif written := self._plain_text(media, names):
            text = written
        elif passed_over := self._beside.named_after(media):
            self.added.warnings.append(
                f"{passed_over[0]} was not taken as a reference. If it is one, "
                "give it with --reference, and --replace."
            )
            return None
        else:
            return None
        self._refuse_machine_text([text])
        return text

    def _plain_text(self, media: Path, names: Sequence[str]) -> Transcript | None:
        """An empty file waits for its transcript. It does not say that nobody speaks."""
        beside = self._beside.plain_text(media, self._spoken)
        text = self._read(beside).pick(names, alone=True) if beside else None
        return text if text and text.text.strip() else None

    def _automatic_captions(self, media: Path, names: Sequence[str]) -> Transcript | None:
        """Those beside a recording are a draft already, so no recogniser need write one."""
        beside = self._beside.subtitles(media, self._spoken)
        text = self._read(beside).pick(names, alone=True) if beside else None
        return text if text and text.source and text.source.machine_made else None

    def _translation(self, names: Sequence[str], alone: bool) -> Transcript | None:
        if not self._translations:
            return None
        text = self._translations.pick(names, alone)
        if text.source and text.source.machine_made:
            raise InputError(f"{text.source.path} is a machine's text, not a human translation.")
        return replace(text, language=self._material.translation_language or text.language)

    def _read(self, path: Path) -> Texts:
        texts = Texts(path, self._material.reading)
        self.added.sources += texts.sources
        self.added.warnings += [line for source in texts.sources for line in source.warnings]
        return texts

    def _refuse_machine_text(self, texts: Sequence[Transcript]) -> None:
        if self._how.made in ("subtitles", "blind"):
            refuse_machine_text(self._set, texts)

    def _place(self, parts: Sequence[Part]) -> None:
        """Give the parts to the set, with the language and tags that their texts show."""
        files: dict[Source | None, list[str]] = {}
        for part in parts:
            if part.text and not (self._how.language or part.text.language):
                files.setdefault(part.text.source, []).append(part.text.text)
        evident = {source: self._evident_languages(texts) for source, texts in files.items()}
        described = [
            replace(
                part,
                language=text.language or evident.get(text.source, {}).get(text.text),
                tags=_tags(text),
            )
            if (text := part.text)
            else part
            for part in parts
        ]
        place(self._set, described, self._how, self.added, self._progress)

    def _evident_languages(self, texts: Sequence[str]) -> dict[str, str | None]:
        """By text, for one file, which may be a table that mixes languages."""
        groups: dict[str, list[str]] = {}
        for text, code in zip(texts, identify(texts, progress=self._progress), strict=True):
            groups.setdefault(code, []).append(text)
        evident: dict[str, str | None] = {}
        for group in groups.values():
            evident |= dict.fromkeys(group, self._evident_language(sorted(group)))
        return evident

    def _evident_language(self, texts: Sequence[str]) -> str | None:
        """The language that some texts are plainly in, unless it is the set's."""
        guess, usual = detect(texts), self._set.settings.language
        if not guess.sure or guess.code in (UNKNOWN, usual and language_code(usual)):
            return None
        warning = f"A text is in {guess.code}, not the set's {usual}. --language overrules that."
        if usual and warning not in self.added.warnings:
            self.added.warnings.append(warning)
        return guess.code


def _tags(text: Transcript) -> list[str]:
    """Those in a table's `tag` column."""
    columns = (text.columns or {}).items()
    cells = (cell for name, cell in columns if name.strip().casefold() in ("tag", "tags"))
    return [tag.strip() for cell in cells for tag in cell.split(",") if tag.strip()]


def _cuts(
    media: Path, text: Transcript | None, translation: Transcript | None, added: Added
) -> list[int]:
    from capgauge.audio.decode import duration
    from capgauge.sets.recordings import quiet_cut_times

    spoken = [each for each in (text, translation) if each and each.text.strip()]
    if not spoken:
        return quiet_cut_times(media)
    if not all(map(is_timed, spoken)):
        added.warnings.append(f"{media.name} is kept whole: its text has no times to cut at.")
        return []
    return cut_times(spoken[0].cues, round(duration(media) * 1000))


def _overrun(media: Path, text: Transcript | None, length_ms: int) -> str | None:
    last = max((cue.start_ms or 0 for cue in text.cues), default=0) if text else 0
    if last <= length_ms + _LATE_MS:
        return None
    return (
        f"The subtitles go on to {last / 1000:,.0f} s, "
        f"but the sound of {media.name} ends at {length_ms / 1000:,.0f} s."
    )


def _stretch(start_ms: int, cut_ms: int | None) -> dict[str, int | None]:
    """A clip's place in its recording. The last one has no end, so it takes late captions too."""
    return {"start_ms": start_ms, "end_ms": cut_ms}


def _numbered(name: str, count: int) -> list[str]:
    digits = max(len(str(count)), 2)
    return [name] if count == 1 else [f"{name}-{n:0{digits}}" for n in range(1, count + 1)]


def _shares(text: Transcript | None, cuts: Sequence[int]) -> Sequence[Transcript | None]:
    return split(text, cuts) if text else [None] * (len(cuts) + 1)
