"""One video's captions and sound."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from capgauge.audit.tiktok.caption_files import read_track
from capgauge.audit.tiktok.extractor import Page, Visitor
from capgauge.audit.tiktok.rows import BLOCKED, CAPTION_DOWNLOAD_FAILED, NoCaptionsError, Row
from capgauge.audit.tiktok.tracks import Track
from capgauge.formats.limits import MEGABYTE
from capgauge.sets import SUCCEEDED, Clip

CAPTION_BYTES = 8 * MEGABYTE  # an hour of speech takes a tenth of one
MEDIA_BYTES = 1024 * MEGABYTE
_MOST_TRIES = 2


def with_captions(
    visitor: Visitor, page: Page, files: Sequence[Track], row: Row
) -> tuple[Row, tuple[str, bytes]]:
    """The row with the first of a track's files that can be had, and that file."""
    track, *others = files[:_MOST_TRIES]
    content = io.BytesIO()
    try:
        visitor.download(track.url, page, content, CAPTION_BYTES)
        captions, suffix = read_track(content.getvalue())
    except NoCaptionsError as failure:
        if failure.status == BLOCKED or not others:
            raise
        return with_captions(visitor, page, others, row)
    captions.language = track.language
    row = replace(row, status=SUCCEEDED, reason=None, captions=captions)
    return row, (suffix, content.getvalue())


def save_sound(visitor: Visitor, page: Page, clip: Clip) -> None:
    """Give the clip the smallest copy of its video, as it came."""
    failure = NoCaptionsError(CAPTION_DOWNLOAD_FAILED, "The page names no file with its sound.")
    for url in page.media_urls[:_MOST_TRIES]:
        with TemporaryDirectory(prefix="capgauge-") as folder:
            path = Path(folder, "video.mp4")
            try:
                with path.open("w+b") as file:
                    visitor.download(url, page, file, MEDIA_BYTES)
                    file.seek(4)
                    is_video = file.read(4) == b"ftyp"
            except NoCaptionsError as error:
                if error.status == BLOCKED:
                    raise
                failure = error
                continue
            if is_video:
                clip.attach_audio(path)
                return
            failure = NoCaptionsError(CAPTION_DOWNLOAD_FAILED, "What came back is not a video.")
    raise failure
