"""What the live benchmarks share: the speech clips, and one way to caption them."""

from typing import NamedTuple

from measuring import corpora

from capgauge.audio.chunks import SAMPLE_RATE, Samples, paced, rechunk
from capgauge.audio.decode import load
from capgauge.formats import read
from capgauge.live import Captioner
from capgauge.transcript import Transcript

LANGUAGES = ("en", "ja", "zh")


class Clip(NamedTuple):
    audio: Samples
    reference: Transcript


def speech_files(folder, corpus="speech"):
    return sorted((corpora() / "data" / corpus / folder).glob("*.flac"))


def read_clip(path, seconds=None):
    """The whole clip, or the cues that end within its first `seconds`."""
    (reference,) = read(path.with_suffix(".srt")).values()
    if seconds is None:
        return Clip(load(path), reference)
    cues = [cue for cue in reference.cues if cue.end_ms <= 1000 * seconds]
    return Clip(load(path)[: cues[-1].end_ms * SAMPLE_RATE // 1000], Transcript.from_cues(cues))


def caption(audio, recogniser, settings, language, realtime=False):
    """Every event that the production pipeline gives for this audio."""
    events = []
    chunks = rechunk([audio])
    with Captioner(
        recogniser, events.append, settings=settings, language=language, realtime=realtime
    ) as captioner:
        for chunk in paced(chunks) if realtime else chunks:
            captioner.feed(chunk)
        captioner.finish()
    return events
