"""From the cues that a subtitle file shows to the words that were spoken."""

from capgauge.formats.rolling import unroll
from capgauge.transcript import Cue, Transcript


def tidy(text: str) -> str:
    """A cue's text with no empty lines, since an empty line would read as a break between cues."""
    text = text.strip()
    if "\n" not in text:
        return text
    return "\n".join([stripped for line in text.split("\n") if (stripped := line.strip())])


def spoken(cues: list[Cue]) -> Transcript:
    return Transcript.from_cues(unroll(cues))
