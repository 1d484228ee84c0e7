"""Reading a downloaded track: WebVTT, SRT, or TikTok's own JSON."""

import json

from capgauge.audit.tiktok.rows import CAPTION_DOWNLOAD_FAILED, NO_PUBLIC_CAPTIONS, NoCaptionsError
from capgauge.errors import InputError
from capgauge.formats.catalog import format_of
from capgauge.formats.file import File
from capgauge.formats.reading import read_file
from capgauge.formats.subtitles import tidy
from capgauge.transcript import Cue, Transcript


def read_track(data: bytes) -> tuple[Transcript, str]:
    """The captions and their file's suffix. An error page must not pass for a transcript."""
    file = File(data, "captions")
    try:
        if file.text.lstrip().startswith("{"):
            format, captions = "json", _utterances(file.text)
        elif (format := format_of(file)) in ("vtt", "srt"):
            [captions] = read_file(file, format).values()
        else:
            raise file.error("these are no captions.")
    except (InputError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        reason = "What came back is not a caption file."
        raise NoCaptionsError(CAPTION_DOWNLOAD_FAILED, reason) from None
    if not captions.text.strip():
        raise NoCaptionsError(NO_PUBLIC_CAPTIONS, "The video's caption track holds no text.")
    return captions, f".{format}"


def _utterances(text: str) -> Transcript:
    return Transcript.from_cues(
        Cue(words, int(line["start_time"]), int(line["end_time"]))
        for line in json.loads(text)["utterances"]
        if (words := tidy(str(dict(line).get("text") or "")))
    )
