"""From the cues that a subtitle file shows to the words that were spoken."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from capgauge.formats.bilingual import in_one_language
from capgauge.formats.file import File
from capgauge.formats.repeats import once, without_opening
from capgauge.transcript import CUE_BREAK, Cue, Transcript

_BEFORE_A_LABEL = re.compile(r"[ \t\u3000]*(?:[-–—][ \t]*)?")


def tidy(text: str) -> str:
    """A cue's text with no empty lines, since an empty line would read as a break between cues."""
    lines = text.replace("\xa0", " ").split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def spoken(file: File, cues: list[Cue], *, has_repeats: bool = True) -> Transcript:
    """Each line once, with typed labels (`NAME: text`) moved to the cue's speaker."""
    if has_repeats and not file.options.keep_repeats:
        cues = once(file, cues)
    transcript = Transcript.from_cues(cues := in_one_language(file, cues))
    text = transcript.text
    if ":" not in text and "：" not in text:
        return transcript
    from capgauge.languages.speaker_labels import find_labels, speaker_names

    starts = list(accumulate((len(cue.text) + len(CUE_BREAK) for cue in cues), initial=0))
    labelled: dict[int, list[tuple[int, int, str]]] = {}
    for start, _, end, name in find_labels(text, speaker_names(text)):
        line = text.rfind("\n", 0, end) + 1
        # Inside a line, a label stays in the text for the profile to deal with.
        if line <= start and _BEFORE_A_LABEL.fullmatch(text, line, start):
            index = bisect_right(starts, line) - 1
            labelled.setdefault(index, []).append((line - starts[index], end - starts[index], name))
    turns: list[Cue] = []
    for index, cue in enumerate(cues):
        turns += _turns(file, cue, labelled[index]) if index in labelled else [cue]
    return Transcript.from_cues(turns)


def _turns(file: File, cue: Cue, labels: list[tuple[int, int, str]]) -> Iterator[Cue]:
    """A cue for each labelled turn in a cue."""
    text, start, end, speaker, words = cue
    done = 0
    for label_start, label_end, name in [*labels, (len(text), len(text), "")]:
        later = without_opening(words, text[done:label_start]) if name else ()
        if said := text[done:label_start].strip():
            yield Cue(said, start, end, speaker, words[: len(words) - len(later)])
        if label := text[label_start:label_end]:
            file.set_aside("label", label, start)
        speaker, words, done = name, without_opening(later, label), label_end
