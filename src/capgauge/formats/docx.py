"""Word documents, as they read with every tracked change accepted."""

import io
import re
import zipfile
from typing import Any

from mammoth import documents, docx

from capgauge.formats import srt, webvtt
from capgauge.formats.file import File
from capgauge.formats.limits import XML_BYTES
from capgauge.formats.lines import numbered
from capgauge.formats.office import reporting_damage, xml_parts
from capgauge.formats.text import read_prose
from capgauge.formats.timed_blocks import STAMP
from capgauge.transcript import CUE_BREAK, Transcript

# mammoth drops these elements with the words inside them, so their tags are taken off first.
_WRAPPERS = re.compile(rb"</?w:(?:ruby|rubyBase|fldSimple|dir|bdo)(?:\s[^<>]*)?>")
_CUE_TIMES = re.compile(rf"^{STAMP} --> {STAMP}", re.MULTILINE)
_TEAMS_SPEAKER = re.compile(
    r"^(\d+:\d+:\d+\.\d+ --> \d+:\d+:\d+\.\d+\n)([^<>\n.?!]{1,60})\n(?=(?!\d+:\d).)", re.MULTILINE
)
_BREAKS = re.compile(rb"<w:(?:cr|ptab)(?:\s[^<>]*)?/>")
_HIDDEN_RUN = re.compile(
    rb"""<w:r(?:\s[^<>]*)?>\s*<w:rPr>(?:\s*<[^<>]*/>)*?\s*
    <w:vanish(?:\s+w:val="(?:1|true|on)")?\s*/> (?:[^<]|<(?!/?w:r[\s>]))*+ </w:r>""",
    re.VERBOSE,
)


def read(file: File) -> Transcript | dict[str, Transcript]:
    with reporting_damage(file, "Word"):
        text = _text(docx.read(_repacked(file)).value)
    if _CUE_TIMES.search(text):  # subtitles, pasted in to be proofread
        file.text = text.replace(CUE_BREAK, "\n")
        if text.startswith("0:0:"):  # only Teams pads no time, and it names each cue's speaker
            file.text = _TEAMS_SPEAKER.sub(r"\1<v \2>", file.text)
        return webvtt.read(file) if text.lstrip().startswith("WEBVTT") else srt.read(file)
    if file.options.lines:
        return numbered(file, text.replace(CUE_BREAK, "\n"))
    return read_prose(file, text.strip())


def _repacked(file: File) -> io.BytesIO:
    """The document with no pictures, and with only the parts that were checked for size."""
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in dict(xml_parts(file, XML_BYTES)).items():
            shown = _HIDDEN_RUN.sub(b"", content) if b"<w:vanish" in content else content
            archive.writestr(name, _BREAKS.sub(b"<w:br/>", _WRAPPERS.sub(b"", shown)))
    return package


def _text(element: Any) -> str:
    # mammoth's own raw text drops line breaks, which joins the words on either side.
    if isinstance(element, documents.Text):
        return str(element.value)
    if isinstance(element, documents.Tab):
        return "\t"
    if isinstance(element, documents.Break):
        return "\n"
    text = "".join(map(_text, getattr(element, "children", ())))
    return text + CUE_BREAK if isinstance(element, documents.Paragraph) else text
