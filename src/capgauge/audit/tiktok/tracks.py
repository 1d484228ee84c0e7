"""A video's caption tracks, and the choice of one."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from yt_dlp.utils import ISO639Utils, traverse_obj

from capgauge.audit.tiktok.rows import (
    LANGUAGE_UNAVAILABLE,
    NO_PUBLIC_CAPTIONS,
    NoCaptionsError,
    known_language,
)
from capgauge.languages import language_code

RECOGNISED, TRANSLATED = "speech_recognition", "machine_translation"
CREATOR, UNSTATED = "creator", "unknown"
_ORIGINS = {"ASR": RECOGNISED, "MT": TRANSLATED, "LC": CREATOR, "MU": CREATOR}
_CHINESE_VARIETIES = frozenset({"cmn", "yue", "nan", "wuu", "hak"})
_SCRIPT_OF_REGION = {"tw": "hant", "hk": "hant", "mo": "hant", "cn": "hans", "sg": "hans"}


class Track(NamedTuple):
    url: str
    language: str | None
    origin: str


class Offer(NamedTuple):
    """The tracks in the page's order, and the language that the page says is spoken."""

    tracks: list[Track]
    spoken: str | None

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> "Offer":
        """A record lists its tracks in two places, either of which may be empty."""
        listed = traverse_obj(record, ("video", "subtitleInfos", ..., {dict}))
        more = traverse_obj(record, ("video", "claInfo", "captionInfos", ..., {dict}))
        by_url = {_text(info, "url"): _caption_origin(info) for info in more}
        tracks = [
            Track(
                url,
                known_language(_text(info, "LanguageCodeName")),
                _ORIGINS.get(_text(info, "Source").upper()) or by_url.get(url, UNSTATED),
            )
            for info in listed
            if (url := _text(info, "Url"))
        ]
        languages = {track.language for track in tracks}
        for info in more:
            language = known_language(_text(info, "language"))
            if (url := _text(info, "url")) and language not in languages:
                tracks.append(Track(url, language, by_url[url]))
        path = ("video", "claInfo", "originalLanguageInfo", "language", {str})
        return cls(tracks, known_language(traverse_obj(record, path)))

    def choose(self, languages: Sequence[str], translations: bool) -> list[Track]:
        """The track to take, and then any other file of it, should the first fail."""
        if not self.tracks:
            raise NoCaptionsError(NO_PUBLIC_CAPTIONS, "The video has no public captions.")
        originals = [track for track in self.tracks if not self._may_be_translation(track)]
        for wanted in languages:
            for allowed in (originals, self.tracks) if translations else (originals,):
                if matching := [track for track in allowed if matches(wanted, track.language)]:
                    return _files_of(max(matching, key=lambda t: _shared(wanted, t)), matching)
        if not languages and (in_speech := list(filter(self._is_spoken, originals))):
            return _files_of(in_speech[0], in_speech)
        offered = dict.fromkeys(
            (track.language or "unnamed") + " (translation)" * self._may_be_translation(track)
            for track in self.tracks
        )
        wanted = " or ".join(languages) or "the spoken language"
        raise NoCaptionsError(
            LANGUAGE_UNAVAILABLE,
            f"No {'' if translations else 'original '}track in {wanted}. "
            f"It has: {', '.join(offered)}.",
        )

    def _is_spoken(self, track: Track) -> bool:
        """Speech recognition writes what is spoken. With no sign at all, any track may."""
        heard = [each.language for each in self.tracks if each.origin == RECOGNISED]
        spoken = {_base(tag) for tag in (self.spoken, *heard) if tag}
        if track.origin == RECOGNISED or not spoken:
            return True
        return track.language is not None and _base(track.language) in spoken

    def _may_be_translation(self, track: Track) -> bool:
        unstated = track.origin == UNSTATED and track.language is not None
        return track.origin == TRANSLATED or (unstated and not self._is_spoken(track))


def _text(info: Mapping[str, Any], key: str) -> str:
    return value if isinstance(value := info.get(key), str) else ""


def _caption_origin(info: Mapping[str, Any]) -> str:
    if info.get("isOriginalCaption") is False:
        return TRANSLATED
    if info.get("isOriginalCaption") is True and "isAutoGen" in info:
        return RECOGNISED if info["isAutoGen"] else CREATOR
    return UNSTATED


def _files_of(chosen: Track, tracks: Sequence[Track]) -> list[Track]:
    return [t for t in tracks if (t.language, t.origin) == (chosen.language, chosen.origin)]


def matches(wanted: str, tag: str | None) -> bool:
    """`zh` matches any Chinese, but `zh-Hans` no `Hant` track, and `yue` no Mandarin one."""
    if tag is None or _base(wanted) != _base(tag):
        return False
    varieties = {_parts(each)[0] for each in (wanted, tag)} & _CHINESE_VARIETIES
    scripts = {_script(each) for each in (wanted, tag)} - {None}
    return len(varieties) < 2 and len(scripts) < 2


def _parts(tag: str) -> list[str]:
    return re.split("[-_]", tag.strip().casefold())


def _base(tag: str) -> str:
    code = language_code(tag)
    return ISO639Utils.long2short(code) or code


def _script(tag: str) -> str | None:
    subtags = _parts(tag)[1:]
    stated = [subtag for subtag in subtags if len(subtag) == 4]
    implied = [_SCRIPT_OF_REGION.get(subtag) for subtag in subtags if _base(tag) == "zh"]
    return next(filter(None, [*stated, *implied]), None)


def _shared(wanted: str, track: Track) -> int:
    return len(set(_parts(wanted)[1:]) & set(_parts(track.language or "")[1:]))
