"""YouTube's json3 captions."""

from capgauge.formats.file import File
from capgauge.formats.markup import timed_words
from capgauge.formats.recognisers.timing import Json, whole
from capgauge.formats.subtitles import tidy
from capgauge.transcript import Cue


def matches(data: Json) -> bool:
    return isinstance(data.get("events"), list)


def cues(file: File, data: Json) -> list[Cue]:
    found = []
    for event in data["events"]:
        start = whole(event.get("tStartMs")) or 0
        end = start + (whole(event.get("dDurationMs")) or 0)
        segments = event.get("segs") or ()
        runs = [
            (seg.get("utf8", ""), start + (whole(seg.get("tOffsetMs")) or 0)) for seg in segments
        ]
        # Only automatic captions time each word, or say how sure they are of it.
        is_automatic = any("acAsrConf" in seg or "tOffsetMs" in seg for seg in segments)
        file.machine_made |= is_automatic
        if text := tidy("".join(run for run, _ in runs)):
            found.append(
                Cue(text, start, end, None, timed_words(runs, end) if is_automatic else ())
            )
    return found
