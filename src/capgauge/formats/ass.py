"""Advanced SubStation Alpha, and SubStation Alpha before it."""

import re
from collections.abc import Iterator

from capgauge.formats.bilingual import is_latin
from capgauge.formats.file import File, quoted
from capgauge.formats.repeats import distinct
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import STAMP, milliseconds
from capgauge.languages import UNKNOWN
from capgauge.languages.detection import Guess, detect
from capgauge.transcript import Cue, Transcript

_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_OVERRIDES = re.compile(r"\{(?:(?<!\\\{)|(?=\\))([^{}]*)\}")  # \{ is a brace, unless a tag follows
_ESCAPED = {r"\N": "\n", r"\n": "\n", r"\h": " ", r"\{": "{", r"\}": "}"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPED)))
_DRAWING = re.compile(r"\\p(\d+)")
_RESET = re.compile(r"\\r([^\\]*)")
_SMALL = re.compile(r"\\fsc[xy][1-7]\d(?!\d)|\\fs\d")
_KANA = re.compile(r"[ぁ-ゖァ-ヺー・\s]+")
_KANJI = re.compile(r"[\u3400-\u9fff]")
_NOT_SPEECH = re.compile(
    r"(?i)(?<![a-z])(?:signs?|titles?|typeset|ruby|rubi|furigana|credits?|staff|notes?)(?![a-z])"
)


def read(file: File) -> Transcript:
    styles: dict[str, list[Cue]] = {}
    shown: list[tuple[int, str, Cue]] = []
    small: set[Cue] = set()  # furigana, where a line with kanji is shown at the same time
    time = 0
    for line, event in _events(file):
        start, end = _time(event["start"]), _time(event["end"])
        if start is None or end is None:
            file.warn("the times are damaged. The cue is kept without them.", line)
            start = end = None
        time = time if start is None else start
        speaker = (event.get("name") or event.get("actor") or "").strip() or None
        for style, text in _styled_texts(event["text"], event.get("style", "").strip(" *")):
            cue = Cue(text, start, end, speaker)
            if _SMALL.search(event["text"]) and _KANA.fullmatch(text):
                small.add(cue)
            styles.setdefault(style, []).append(cue)
            shown.append((time, style, cue))

    chosen = _chosen_styles(file, styles)
    with_kanji = {cue[1:3] for *_, cue in shown if small and _KANJI.search(cue.text)}
    cues = []
    for _, style, cue in sorted(shown, key=lambda event: event[0]):  # events come in any order
        if style in chosen and not (cue in small and cue[1:3] in with_kanji):
            cues.append(cue)
        else:
            file.set_aside("annotation", cue.text, cue.start_ms)
    # One line is often drawn in several layers, for an outline.
    return spoken(file, distinct(file, cues))


def _events(file: File) -> Iterator[tuple[int, dict[str, str]]]:
    fields = _USUAL_FIELDS.split(",")
    section, has_events = "", False
    for number, line in file.lines():
        kind, _, rest = line.strip().partition(":")
        kind = kind.lower().rstrip()
        if kind.startswith("[") and kind.endswith("]"):
            section = kind
            has_events |= kind in ("[events]", "[script info]")
        elif kind == "format" and section == "[events]":
            fields = [field.strip().lower() for field in rest.split(",")]
            if fields[-1] != "text" or not {"start", "end"} <= set(fields):
                raise file.error(
                    "the Format line must have Start and End, and end in Text.", number
                )
        elif kind == "dialogue":
            has_events = True
            values = rest.split(",", len(fields) - 1)
            if len(values) < len(fields):
                raise file.error(f"the event has {len(values)} of {len(fields)} fields.", number)
            yield number, dict(zip(fields, values, strict=True))
        elif section == "[events]" and not re.match(
            "$|;|comment|picture|sound|movie|command", kind
        ):
            file.warn(f"{quoted(line)} is no event, and is left out as players do.", number)
    if not has_events:
        raise file.error("no ASS events were found. If it is plain text, add --format text.")


def _time(stamp: str) -> int | None:
    found = re.fullmatch(STAMP, stamp.strip())
    return milliseconds(*found.groups()) if found else None


def _styled_texts(text: str, own_style: str) -> Iterator[tuple[str, str]]:
    """An event's text in each style that it switches to, without drawings."""
    runs = [(own_style, [""])]
    drawing = False
    for index, piece in enumerate(_OVERRIDES.split(text)):
        if index % 2 == 0:
            runs[-1][1].append("" if drawing else piece)
            continue
        if scales := _DRAWING.findall(piece):
            drawing = bool(scales[-1].strip("0"))
        # A switch within a line is for emphasis. One between lines starts a second language.
        if (resets := _RESET.findall(piece)) and "".join(runs[-1][1][-2:]).endswith("\\N"):
            runs.append((resets[-1].strip() or own_style, [""]))
    for style, pieces in runs:
        if said := tidy(_ESCAPE.sub(lambda found: _ESCAPED[found[0]], "".join(pieces))):
            yield style, said


def _chosen_styles(file: File, styles: dict[str, list[Cue]]) -> set[str]:
    if file.options.style:
        wanted = {name.strip().casefold() for name in file.options.style.split(",")}
        chosen = {style for style in styles if style.casefold() in wanted}
        if styles and not chosen:
            listed = _listed(_languages(styles))
            raise file.error(f"it has no style '{file.options.style}'. Its styles are: {listed}.")
        return chosen
    speech = {style for style in styles if not _NOT_SPEECH.search(style)} or set(styles)
    if len(speech) > 1:
        languages = _languages(styles)
        if _are_mixed({style: languages[style] for style in speech}, styles):
            listed = _listed(languages)
            raise file.error(f"it mixes languages. Pick with --style from: {listed}.")
    if signs := [style for style in styles if style not in speech]:
        file.warn(f"left out as not speech: {', '.join(signs)}. --style picks the styles to read.")
    return speech


def _languages(styles: dict[str, list[Cue]]) -> dict[str, Guess]:
    return {style: detect([cue.text for cue in cues]) for style, cues in styles.items()}


def _are_mixed(languages: dict[str, Guess], styles: dict[str, list[Cue]]) -> bool:
    """Two languages, or one beside text of an unknown language in another script."""
    samples = (" ".join(cue.text for cue in styles[style][:200]) for style in languages)
    scripts = set(map(is_latin, samples)) - {None}
    return (
        len({guess.code for guess in languages.values() if guess.sure} - {UNKNOWN}) > 1
        or len(scripts) > 1
    )


def _listed(languages: dict[str, Guess]) -> str:
    return ", ".join(
        f"{style} ({guess.code}{'' if guess.sure else '?'})" for style, guess in languages.items()
    )
