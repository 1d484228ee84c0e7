"""WebVTT."""

import re

from capgauge.formats.file import File, quoted
from capgauge.formats.markup import without_markup
from capgauge.formats.repeats import distinct
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import ARROW_TIMES, Block, refuse_without_cues, split_blocks
from capgauge.transcript import Cue, Transcript

_PARAGRAPH = re.compile(r"(?:[^\n]+\n?)+")
_NOT_A_CUE = re.compile(r"\s*(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_UNFINISHED_TAG = re.compile(r"<[<A-Za-z0-9:./]{0,40}\s*$")
_WORDS = re.compile(r"[^\w:]*+\w[^:]*+")  # every cue setting has a colon
_LOOSE_NOTE = re.compile(r"\n[ \t]+\nNOTE\s")
_YOUTUBE_WORD = re.compile(r"\d>(?:<c[^<>]*>)+[^<>]+</c>")


def read(file: File) -> Transcript:
    head, blocks = split_blocks(file, ARROW_TIMES, comment=r"\n\n(?:NOTE|STYLE)\s")
    following = next(blocks, None)
    if following is None and not _NOT_A_CUE.match(head):
        raise refuse_without_cues(file, "WebVTT")
    _report_strays(file, head.partition("\n\n")[2], head.find("\n\n") + 2, following is not None)
    # Only YouTube's automatic captions have this header and time each word.
    file.machine_made = "\nKind: captions" in head and bool(_YOUTUBE_WORD.search(file.text))

    cues: list[Cue] = []
    before = head.rstrip("\n")
    while following:
        block, following = following, next(blocks, None)
        text, before = _payload(file, block, before, following is not None), block.body
        if block.after_times and _WORDS.fullmatch(block.after_times):
            message = f"{quoted(block.after_times)} is on the line of times, and is left out."
            file.warn(message, offset=block.offset - 1)
        if "<" in text:
            text = _without_unfinished_tag(file, text, block.offset)
        if text := tidy(text):
            cues.append(Cue(text, block.start_ms, block.end_ms))
    if "X-TIMESTAMP-MAP" in head:
        cues = distinct(file, cues)  # a stream repeats a cue in each segment that it spans
    return spoken(file, without_markup(cues, webvtt=True))


def _payload(file: File, block: Block, before: str, cue_follows: bool) -> str:
    """A cue's text ends at an empty line. Comments and the next cue's id come after that.

    `before` is the text that ends with this cue's own id.
    """
    text, gap, rest = block.body.partition("\n\n")
    if "NOTE" in text and (note := _LOOSE_NOTE.search(text)):
        return text[: note.start()]
    if gap:
        if "\n" in rest or not cue_follows:
            _report_strays(file, rest, block.offset + len(text) + 2, cue_follows)
        return text
    # With no empty line, the last is an id if a line of spaces, an arrow or its number says so.
    said, _, last = text.rpartition("\n")
    above, _, gap = said.rpartition("\n")
    own_id = before.rpartition("\n")[2].strip()
    is_next = own_id.isdecimal() and len(own_id) < 10 and last.strip() == str(int(own_id) + 1)
    is_id = is_next or "-->" in last or (gap.isspace() and above.strip())
    return said if cue_follows and is_id else text


def _report_strays(file: File, text: str, offset: int, cue_follows: bool) -> None:
    if cue_follows:
        text = text.rpartition("\n")[0]  # the last line is that cue's id
    for paragraph in _PARAGRAPH.finditer(text):
        if paragraph[0].strip() and not _NOT_A_CUE.match(paragraph[0]):
            message = f"{quoted(paragraph[0])} belongs to no cue, and is left out as players do."
            file.warn(message, offset=offset + paragraph.start())


def _without_unfinished_tag(file: File, text: str, offset: int) -> str:
    if text.rfind("<") > text.rfind(">") and (tag := _UNFINISHED_TAG.search(text)):
        message = f"the unfinished tag {quoted(tag[0])} is left out. Write &lt; for a < in text."
        file.warn(message, offset=offset + tag.start())
        return text[: tag.start()]
    return text
