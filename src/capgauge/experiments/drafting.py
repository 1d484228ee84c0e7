"""A recogniser's first try at a reference, a sentence to a cue, for a person to proofread."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from capgauge.audio.chunks import CHUNK_SECONDS
from capgauge.audio.decode import decode, duration
from capgauge.live import Captioner, Settings, load_recogniser
from capgauge.live.event_log import final_cues
from capgauge.progress import Progress, no_progress
from capgauge.sets.cutting import SENTENCE_END, ends_sentence
from capgauge.sets.recordings import Loudness
from capgauge.transcript import CaptionEvent, Cue, Transcript

_LONGEST_SENTENCE_MS = 20_000  # more is hard to check by ear, whatever the punctuation says
_LONGEST_PAUSE_MS = 1_500
_PAUSE_REACH_MS = 800  # how far a sentence's end may be from where its length puts it


@dataclass(frozen=True)
class RecogniserDrafter:
    """Writes drafts through the live pipeline."""

    model: str
    settings: Settings
    progress: Progress = no_progress

    def __call__(self, media: Path, language: str | None) -> Transcript:
        seconds = duration(media)  # a file that is no recording fails before a model is fetched
        settings = self.settings.changed({"provisional_interval": 0})
        recogniser = load_recogniser(self.model, settings, progress=self.progress)
        events: list[CaptionEvent] = []
        with Captioner(recogniser, events.append, settings=settings, language=language) as pipeline:
            for number, chunk in enumerate(decode(media)):
                pipeline.feed(chunk)
                self.progress(f"Drafting {media.name}", number * CHUNK_SECONDS, seconds)
            pipeline.finish()
        return Transcript.from_cues(sentences(final_cues(events), Loudness(media)))


def sentences(segments: Iterable[Cue], loudness: Loudness) -> list[Cue]:
    """Segments end at pauses. Split and join them so that cues end with sentences."""
    cues: list[Cue] = []
    for segment in segments:
        for part in _parts(segment, loudness):
            if cues and _continues(cues[-1], part):
                begun = cues.pop()
                part = Cue(_joined(begun.text, part.text), begun.start_ms, part.end_ms)
            cues.append(part)
    return cues


def _parts(segment: Cue, loudness: Loudness) -> Iterator[Cue]:
    text, start, end = segment.text, segment.start_ms or 0, segment.end_ms or 0
    while (stop := SENTENCE_END.search(text)) and (rest := text[stop.end() :].strip()):
        guess = start + (end - start) * stop.end() // len(text)
        reach = min(_PAUSE_REACH_MS, (guess - start) // 2, (end - guess) // 2)
        pause = min(max(loudness.quietest(guess, reach), start), end)
        yield Cue(text[: stop.end()], start, pause)
        text, start = rest, pause
    yield Cue(text, start, end)


def _continues(begun: Cue, part: Cue) -> bool:
    return (
        not ends_sentence(begun.text)
        and (part.start_ms or 0) - (begun.end_ms or 0) <= _LONGEST_PAUSE_MS
        and (part.end_ms or 0) - (begun.start_ms or 0) <= _LONGEST_SENTENCE_MS
    )


def _joined(left: str, right: str) -> str:
    unspaced = all("\u3000" <= end <= "\u9fff" or end >= "\uff00" for end in (left[-1], right[0]))
    return left + right if unspaced else f"{left} {right}"
