"""The text of an SRT or WebVTT cue, without its tags and entities."""

import re

from capgauge.formats.limits import NESTING
from capgauge.formats.subtitles import tidy
from capgauge.formats.timed_blocks import STAMP, milliseconds
from capgauge.transcript import Cue, Word

_TAG = re.compile(r"<(/[^<>]*|[A-Za-z][^<>]*|[\d:.\ufffd]*)>")
_NAME = re.compile(r"/?\s*([^\s./]*)\S*\s*(.*)", re.DOTALL)
_STAMP = re.compile(STAMP)
_STYLING = frozenset("b big br c em font i lang p rb rp rt ruby s small span strong u v".split())
_PLAIN_STYLING = re.compile(r"</?[ibuIBU]>")
# {\an8}, {Y:i}, {b} and HTML's comments, which converters bring along from other formats.
_FOREIGN = re.compile(r"\{(?:(?:\\|[Yy]:)[^{}]*|/?[ibu])\}|<!--[^<>]*-->")


def decode_entities(text: str) -> str:
    """As a browser does, which takes `&amp` without its semicolon."""
    from html import unescape

    # Longer numbers name no character, and Python refuses to convert the very long.
    return unescape(re.sub(r"&#(?=\d{10})", "&amp;#", text))


def decode_whole_entities(text: str) -> str:
    """SRT has no escapes of its own, so `R&D` and `this&not that` are text."""
    return re.sub(r"&#?\w{1,32};", lambda entity: decode_entities(entity[0]), text)


def without_markup(cues: list[Cue], *, webvtt: bool = False) -> list[Cue]:
    # Whisper can repeat a cue for each of its words, underlining one at a time from the first.
    highlights = (
        3 * sum("<u>" in cue.text for cue in cues) > len(cues) > 0 and "<u>" in cues[0].text
    )
    plain: list[Cue] = []
    for cue in cues:
        is_marked = "<" in cue.text or "&" in cue.text or "{" in cue.text
        voices = _voices(cue, webvtt=webvtt) if is_marked else [cue]
        if highlights and plain and _moves_highlight(plain[-1], cue):
            plain[-1] = plain[-1]._replace(end_ms=cue.end_ms)
        else:
            plain += voices
    return plain


def _moves_highlight(shown: Cue, cue: Cue) -> bool:
    is_same = _PLAIN_STYLING.sub("", cue.text) == shown.text and cue.start_ms == shown.end_ms
    return is_same and not cue.text.startswith("<u>")


def _voices(cue: Cue, *, webvtt: bool) -> list[Cue]:
    """A cue's spoken text: one cue for each voice in it."""
    decode = decode_entities if webvtt else decode_whole_entities
    text, start, end = cue.text, cue.start_ms, cue.end_ms
    if "{" in text or "<!" in text:
        text = _FOREIGN.sub("", text)
    if "<" not in (unstyled := _PLAIN_STYLING.sub("", text)):
        spoken = tidy(decode(unstyled) if "&" in unstyled else unstyled)
        return [Cue(spoken, start, end)] if spoken else []

    voices = _Voices(start)
    pieces = _TAG.split(text)
    closed = {tag[1:].strip().lower() for tag in pieces[1::2] if tag.startswith("/")}
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            voices.add(decode(piece))
        elif (not webvtt and _is_prose(piece, closed)) or not voices.take_tag(piece, closed):
            voices.add(f"<{decode(piece)}>")  # a sound tag, such as <inaudible>
    return voices.cues(start, end)


def _is_prose(tag: str, closed: set[str]) -> bool:
    """SRT cannot escape a <, so "a<b and c>d" holds no bold tag."""
    name, _, words = tag.lower().partition(" ")
    return (
        name in ("b", "c", "i", "p", "s", "u")
        and name not in closed
        and words[:1].isalnum()
        and "=" not in words
    )


class _Voices:
    """Follows the open tags as WebVTT's parser does, and gathers each voice's timed text."""

    def __init__(self, start: int | None) -> None:
        self.open_tags: list[str] = []
        self.time = start or 0
        self.has_times = False
        self.turns: list[tuple[str | None, list[tuple[str, int]]]] = [(None, [])]

    def add(self, text: str) -> None:
        if text and "rt" not in self.open_tags and "rp" not in self.open_tags:
            self.turns[-1][1].append((text, self.time))

    def take_tag(self, tag: str, closed: set[str]) -> bool:
        """Act on a tag. False if it is no markup."""
        if not tag[:1].isalpha() and not tag.startswith("/"):
            if stamp := _STAMP.fullmatch(tag):
                self.time, self.has_times = milliseconds(*stamp.groups()), True
            return not tag.isdigit()
        parts = _NAME.match(tag)
        name, annotation = (parts[1].lower(), parts[2]) if parts else ("", "")
        if tag.startswith("/"):
            self._close(name)
        elif name in _STYLING:
            self._open(name, annotation)
        else:
            return name in closed
        return True

    def _open(self, name: str, annotation: str) -> None:
        if name == "br":
            self.add("\n")
        elif name == "v":
            speaker, runs = self.turns[-1]
            is_mid_word = not speaker and bool(runs) and not runs[-1][0][-1].isspace()
            voice = " ".join(decode_entities(annotation).split()) or None
            self.turns.append((voice, self.turns.pop()[1] if is_mid_word else []))
        elif (name != "rt" or self.open_tags[-1:] == ["ruby"]) and len(self.open_tags) < NESTING:
            self.open_tags.append(name)

    def _close(self, name: str) -> None:
        if self.open_tags[-1:] == [name]:
            self.open_tags.pop()
        elif name == "ruby" and self.open_tags[-1:] == ["rt"]:
            del self.open_tags[-2:]

    def cues(self, start: int | None, end: int | None) -> list[Cue]:
        return [
            Cue(text, start, end, speaker, timed_words(runs, end) if self.has_times else ())
            for speaker, runs in self.turns
            if (text := tidy("".join(run for run, _ in runs)))
        ]


def timed_words(runs: list[tuple[str, int]], end: int | None) -> tuple[Word, ...]:
    """Words from runs of text and their starts. Each lasts until the next start."""
    words: list[Word] = []
    until = following = max(end or 0, runs[-1][1])
    for run, start in reversed(runs):
        if start < following:
            until, following = following, start
        words += [Word(word, start, max(start, until)) for word in reversed(run.split())]
    return tuple(reversed(words))
