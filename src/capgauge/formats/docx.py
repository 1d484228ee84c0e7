"""Word documents, as they read with every tracked change accepted."""

import io
from typing import Any

from mammoth import documents, docx

from capgauge.formats.file import File
from capgauge.formats.limits import XML_BYTES
from capgauge.formats.lines import numbered
from capgauge.formats.office import reporting_damage, xml_parts
from capgauge.transcript import CUE_BREAK, Transcript


def read(file: File) -> Transcript | dict[str, Transcript]:
    with reporting_damage(file, "Word"):
        for _ in xml_parts(file, XML_BYTES):
            pass  # each is checked as it is unpacked
        result = docx.read(io.BytesIO(file.data))
        text = _text(result.value)
    for message in result.messages:
        if "element was ignored" in message.message and "ruby" in message.message:
            file.warn("words that carry ruby are left out. Remove the ruby in Word.")
    if file.options.lines:
        return numbered(file, text.replace(CUE_BREAK, "\n"))
    return Transcript(text.strip())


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
