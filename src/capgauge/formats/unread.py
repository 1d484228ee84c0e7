"""Files that are no transcript in a format that is read, and what to call them in a refusal."""

import re
from pathlib import PurePath
from typing import Any

from capgauge.formats.file import File, quoted

_AS_SUBTITLES = "which is not read. Convert it to SRT or WebVTT"
_AS_TEXT = "which is not read. Save its text as SRT, a table or plain text"
_BY_BYTES = {
    rb"%PDF-": "a PDF file. Save its text as .txt or .docx",
    rb"\{\\rtf": "an RTF file. Save it as .txt or .docx",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .docx or .xlsx",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "a compressed file. Unpack it",
    rb"PAR1\x15": "a Parquet file, which is not read. Save it as CSV or JSON Lines",
    rb"\d{3}STL\d\d\.01": f"an EBU STL file, {_AS_SUBTITLES}",
    rb"ooBinaryFile": f"a Praat TextGrid, {_AS_TEXT}",
}
_XML = r"(?:<[?!][^<]*)*<"
_BY_OPENING = {
    r'(?:File type = )?"ooTextFile|"Praat chronological': f"a Praat TextGrid, {_AS_TEXT}",
    r"Scenarist_SCC": f"a Scenarist SCC file, {_AS_SUBTITLES}",
    r"File Format=MacCaption": f"a MacCaption MCC file, {_AS_SUBTITLES}",
    _XML + r"(?:timedtext[ >]|transcript>\s*<text )": f"YouTube's timed text, {_AS_SUBTITLES}",
    _XML + r"(?i:SAMI)[\s>]": f"a SAMI file, {_AS_SUBTITLES}",
    _XML + r"ANNOTATION_DOCUMENT": f"an ELAN file, {_AS_TEXT}",
    _XML + r"Trans[\s>]": f"a Transcriber file, {_AS_TEXT}",
    _XML + r"(?i:html|head|body)[\s>]": "HTML, and not TTML. Save its text as plain text",
    r"\{\d+\}\{\d*\}": f"a MicroDVD file, {_AS_SUBTITLES}",
    r"\[\d+\]\[\d*\]": f"an MPL2 file, {_AS_SUBTITLES}",
    r"@(?:UTF8|Begin)\n": f"a CHAT transcript, {_AS_TEXT}",
    r"(?:SPEAKER|SPKR-INFO|LEXEME) \S+ \d+ \S+ \S+ .*<NA>": f"an RTTM file, {_AS_TEXT}",
    r"0 \d{5,} \D": f"a TIMIT transcript, {_AS_TEXT}",
    r"\S+:\s+ref=.*\n\S+:\s+(?:hyp|timestamp_ref)=": (
        "an icefall recogs file, which is not read. Save its two sides as columns of a table"
    ),
    r"\[?\s*\{\s*'[^'\n]*'\s*:|\[\s*'[^'\n]*',": "printed Python data. Save it as JSON",
}
_BY_KEYS = {
    "Speechmatics": [{"format", "results", "metadata"}, {"format", "results", "job"}],
    "Rev.ai": [{"monologues"}],
    "Azure Speech SDK": [{"RecognitionStatus"}],
    "SegLST": [{"session_id", "words"}],
    "Vosk": [{"partial"}, {"result", "text"}],
    "IBM Watson": [{"results", "result_index"}],
    "Lhotse": [{"supervisions"}],
}
_NOT_PROSE = re.compile(
    r""".*(?: </\w+> | <\w+\ [^<>]*=["'] | \d\d:\d\d:\d\d[:;]\d\d )  # markup, and times in frames
    | [\w.\[\]-]+\ ?=\ ?\S | [\[{]\s*"                               # settings and data
    | (?:\d+\.\d+|0|\d{5,}) [\t\ ,;]+ (?:\d+\.\d+|\d{4,}) [\t\ ,;]   # a start and an end
    | [^\s:：]+\t+\S                                                 # columns
    """,
    re.VERBOSE,
)
_NOT_PROSE_SHARE = 0.3  # of the lines, as each cue of a subtitle file has one of its three


def refuse_by_bytes(file: File) -> None:
    for signature, advice in _BY_BYTES.items():
        if re.match(signature, file.data):
            raise file.error(f"this is {advice}.")


def refuse_by_opening(file: File, head: str) -> None:
    for opening, advice in _BY_OPENING.items():
        if re.match(opening, head):
            raise file.error(f"this is {advice}.")


def refuse_by_keys(file: File, record: Any) -> None:
    """`record` is a JSON document, or the first of a list or stream."""
    if not isinstance(record, dict):
        return
    # A table may have a column called "result". Vosk's is a list.
    keys = {key for key, value in record.items() if key != "result" or isinstance(value, list)}
    for name, signatures in _BY_KEYS.items():
        if any(signature <= keys for signature in signatures):
            raise file.error(f"this is {name} JSON, {_AS_TEXT}.")


def refuse_unless_prose(file: File, lines: list[str]) -> None:
    """Markup or data that was scored as words would give a figure, and a wrong one."""
    odd = [line for line in lines if _NOT_PROSE.match(line[:500])]
    is_xml = bool(lines) and bool(re.match(r"<\?xml|<!DOCTYPE|<\w+[^<>]*><\w.*</\w+>$", lines[0]))
    if is_xml or (len(odd) > 1 and len(odd) >= _NOT_PROSE_SHARE * len(lines)):
        suffix = PurePath(file.name).suffix
        fix = "If it is a table, add a header and save it as .tsv. " * ("\t" in "".join(odd))
        raise file.error(
            f"this {suffix + ' ' if suffix else ''}file is neither prose nor in a format that is "
            f"read: it has lines such as {quoted((odd or lines)[0])}. {fix}"
            "If every word of it is speech, add --format text."
        )
