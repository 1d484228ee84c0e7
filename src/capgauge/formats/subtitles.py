"""From the cues that a subtitle file shows to the words that were spoken."""

from collections.abc import Iterator

from capgauge.formats.rolling import unroll, without_opening
from capgauge.transcript import Cue, Transcript


def tidy(text: str) -> str:
    """A cue's text with no empty lines, since an empty line would read as a break between cues."""
    text = text.strip().replace("\xa0", " ")
    if "\n" not in text:
        return text
    return "\n".join([stripped for line in text.split("\n") if (stripped := line.strip())])


def spoken(cues: list[Cue]) -> Transcript:
    """Each line once, with typed labels (`NAME: text`) moved to the cue's speaker."""
    transcript = Transcript.from_cues(unroll(cues))
    if ":" not in transcript.text and "：" not in transcript.text:
        return transcript
    from capgauge.languages.annotations import speaker_names

    names = speaker_names([cue.text for cue in transcript.cues])
    return Transcript.from_cues(turn for cue in transcript.cues for turn in _turns(cue, names))


def _turns(cue: Cue, names: frozenset[str]) -> Iterator[Cue]:
    """A cue for each labelled turn in a cue."""
    if ":" not in cue.text and "：" not in cue.text:
        yield cue
        return
    from capgauge.languages.annotations import split_speaker

    speaker, words = cue.speaker, cue.words
    said: list[str] = []
    for line in cue.text.split("\n"):
        name, rest = split_speaker(line, names)
        if name:
            later = without_opening(words, "".join(said))
            if text := tidy("\n".join(said)):
                yield cue._replace(
                    text=text, speaker=speaker, words=words[: len(words) - len(later)]
                )
            speaker, said, words = name, [], without_opening(later, line.removesuffix(rest))
        said.append(rest)
    if text := tidy("\n".join(said)):
        yield cue._replace(text=text, speaker=speaker, words=words)
