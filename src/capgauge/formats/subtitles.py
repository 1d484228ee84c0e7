"""From the cues that a subtitle file shows to the words that were spoken."""

from collections.abc import Callable, Iterator
from functools import partial

from capgauge.formats.rolling import unroll, without_opening
from capgauge.transcript import Cue, Transcript


def tidy(text: str) -> str:
    """A cue's text with no empty lines, since an empty line would read as a break between cues."""
    lines = text.replace("\xa0", " ").split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def spoken(cues: list[Cue]) -> Transcript:
    """Each line once, with typed labels (`NAME: text`) moved to the cue's speaker."""
    cues = unroll(cues)
    if not any(":" in cue.text or "：" in cue.text for cue in cues):
        return Transcript.from_cues(cues)
    from capgauge.languages.annotations import speaker_names, split_speaker

    split = partial(split_speaker, names=speaker_names([cue.text for cue in cues]))
    turns: list[Cue] = []
    for cue in cues:
        turns += _turns(cue, split) if ":" in cue.text or "：" in cue.text else [cue]
    return Transcript.from_cues(turns)


def _turns(cue: Cue, split: Callable[[str], tuple[str | None, str]]) -> Iterator[Cue]:
    """A cue for each labelled turn in a cue."""
    _, start, end, speaker, words = cue
    said: list[str] = []
    for line in cue.text.split("\n"):
        name, rest = split(line) if ":" in line or "：" in line else (None, line)
        if name:
            later = words and without_opening(words, "".join(said))
            if said:
                yield Cue("\n".join(said), start, end, speaker, words[: len(words) - len(later)])
            speaker, said = name, []
            words = later and without_opening(later, line.removesuffix(rest))
        if rest:
            said.append(rest)
    if said:
        yield Cue("\n".join(said), start, end, speaker, words)
