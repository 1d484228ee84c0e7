"""Telling a corpus from prose, where a file's name says only that it is text."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import PurePath

from capgauge.errors import InputError
from capgauge.formats.file import File
from capgauge.formats.unread import refuse_unless_prose

_SAMPLE = 1 << 16
_TITLE_LINES = 10
_MANY = 8  # lines, which prose does not all start with different words of one pattern
_CUE_TIMES = r"\d+:\d\d:\d\d[,.]\d+ *--> *\d+:\d\d:\d\d[,.]\d+$"
_TIME = r"(?:\d+(?:\.\d*)?|\.\d+)"
_STM = rf"\S+\s+\S{{1,8}}\s+\S+\s+\d+\.\d+\s+{_TIME}(?:\s|$)"
_CTM = rf"\S+\s+\w{{1,2}}\s+(?:\d+\.\d+\s+{_TIME}|\*\s+\*)\s+\S+(?:\s+\S+){{0,3}}\s*$"
_ID = r"[\w.:/\\#@+=-]*\w"
# What opens a line of prose or of numbered captions: 12, 3.5, 1-2, 1990s, 2nd, 10am, Q3, times.
_NOT_ID = (
    r"(?:[1-9]\d{0,3}|0|\d+\.\d+|\d{1,4}[-/.]\d{1,4}(?:[-/.]\d{1,4})?|.*\d:\d\d.*"
    r"|\d+-?[A-Za-z-]+|[HQS]\d\d?)"
)
# Marks of a made-up name that a word of prose, such as mp3 or COVID-19, does not have.
_SURELY_ID = (
    r"_|(?<!\d)0\d\d|\d{5}|\d[-.]\w+[-.]\d|\d[A-Za-z]+\d+[A-Za-z]*\d|^utt|\.(?:wav|flac|mp3)$"
)


class UnclearIdsError(InputError):
    """The lines' first words may be ids or speech."""


def opening_lines(file: File) -> list[str]:
    lines = [stripped for line in file.text[:_SAMPLE].split("\n") if (stripped := line.strip())]
    if len(file.text) > _SAMPLE and len(lines) > 1:
        lines.pop()  # it may be cut short
    return lines


def text_format(file: File) -> str:
    """What a file is whose name says only that it is text, or says nothing."""
    lines = opening_lines(file)
    if re.match(r'(?:\[\s*)?\{\s*"[^"]*"\s*:', file.text[:_SAMPLE].lstrip()):
        return "json"
    if header := _header(lines):
        return "tsv" if "\t" in header else "csv"
    if sum(bool(re.match(_CUE_TIMES, line)) for line in lines) > 1:  # under a long title
        return "srt"
    if file.options.lines:
        if lines and all(re.search(_SURELY_ID, line.split()[0]) for line in lines):
            file.warn("the lines seem to start with ids, which --lines scores as words.")
        return "lines"
    if format := lines and _corpus_format(file, lines):
        return format
    refuse_unless_prose(file, lines)
    return "text"


def _corpus_format(file: File, lines: list[str]) -> str | None:
    lines = [line for line in lines if not line.startswith(";;")] or lines
    for name, pattern in (("ctm", _CTM), ("stm", _STM)):
        if all(re.match(pattern, line) for line in lines):
            return name
    if _end_with_ids(lines):
        return "trn"
    if id_separator(lines):
        return "kaldi"
    is_kaldi_file = PurePath(file.name).name == "text" or ".kaldi." in PurePath(file.name).name
    if len(lines) == 1 and not (is_kaldi_file or _is_id_alone(lines[0].split()[0], file.name)):
        return None
    if not _start_with_ids(lines, is_kaldi_file):
        return None
    firsts = [line.split(None, 1)[0] for line in lines]
    if is_kaldi_file or "\t" in lines[0] or _are_surely_ids(firsts):
        return "kaldi"
    raise UnclearIdsError(
        f"{file.name}: its lines start with {', '.join(firsts[:3])}, which may be ids or speech. "
        "Add --format kaldi if they are ids, and --lines or --format text if not."
    )


def _are_surely_ids(names: list[str]) -> bool:
    """u1, u2 and u3 count their lines, where A320, A350 and A380 may be aircraft."""
    if len(names) >= _MANY or any(re.search(_SURELY_ID, name) for name in names):
        return True
    numbers = {int(digits[-1]) for name in names if (digits := re.findall(r"\d+", name))}
    return max(numbers) - min(numbers) < len(names)


def id_separator(lines: list[str]) -> str | None:
    """The mark that follows each line's id where that is no space, as in JSUT and LJSpeech."""
    for mark in ":|,":
        ids = [line.partition(mark)[0].strip() for line in lines if mark in line]
        is_each_once = len(set(ids)) == len(lines) > 1
        is_sure = all(re.search(_SURELY_ID, id) and not id.isdigit() for id in ids)
        # An id may hold the mark itself, as talk_1:12 does.
        if is_each_once and is_sure and are_ids(ids) and not _have_longer_ids(lines, mark):
            return mark
    return None


def _have_longer_ids(lines: list[str], mark: str) -> bool:
    return all(re.match(r"[\d.:-]+(?:\s|$)", line.partition(mark)[2]) for line in lines)


def _is_id_alone(word: str, path: str) -> bool:
    """With no other line to go by, a first word has to be beyond doubt."""
    return word.startswith("utt") or word == PurePath(path).stem or sum(map(str.isdigit, word)) > 4


def _header(lines: list[str]) -> str | None:
    """That of a spreadsheet saved as text, or of a table on standard input."""
    for place, (line, below) in enumerate(pairwise([*lines[:_TITLE_LINES], ""])):
        has_rows = any(mark in line and mark in below for mark in "\t;,")
        if (has_rows or not (place or below)) and _is_header(line):
            return line
    return None


def _is_header(line: str) -> bool:
    """It takes two usual headers. A line that is punctuated as prose must have nothing else."""
    if len(line) > 500 or len(cells := re.split(r"[\t;]|,(?! )", line)) < 2:
        return False
    from capgauge.formats.columns import count_known, holds_text

    names = [cell.strip('" ') for cell in cells]
    if "\t" not in line and "; " in line:
        return count_known(names) == len(names) and any(map(holds_text, names))
    return count_known(names) >= 2


def _end_with_ids(lines: list[str]) -> bool:
    if not all(line.endswith(")") and "(" in line for line in lines):
        return False
    return are_ids([line[line.rindex("(") + 1 : -1] for line in lines])


def _start_with_ids(lines: list[str], is_kaldi_file: bool) -> bool:
    firsts = [line.split(None, 1)[0] for line in lines]
    if is_kaldi_file and len(set(firsts)) == len(firsts) > 1:
        return all(re.search(r"[\d_]", first) for first in firsts)
    if all(re.match(r"\w+(?:\t[^\t]*)?$", line) for line in lines) and "\t" in lines[0]:
        # A tab after a number sets it apart as a column.
        return len(set(firsts)) == len(firsts) > 1 and all(first[-1].isdigit() for first in firsts)
    # Text without spaces is one long first word, and a list of bare words is no corpus.
    return firsts != lines and are_ids(firsts)


def are_ids(names: list[str]) -> bool:
    shaped = [name for name in names if _could_be_id(name)]
    # One line in ten may be damaged, and its reader reports it.
    if len(shaped) < 0.9 * len(names):
        return False
    if len(set(shaped)) <= len(shaped) / 2 and len(shaped) > 2:
        return False  # speakers, who recur
    if all(re.search(_SURELY_ID, name) for name in shaped):
        return len(shaped) > 1 or not shaped[0].isdigit()
    stems = Counter(re.sub(r"\d+", "0", name) for name in set(shaped))
    return sum(count for count in stems.values() if count > 1) > len(set(shaped)) / 2


def _could_be_id(name: str) -> bool:
    return bool(
        len(name) <= 300
        and (name.isascii() or "_" in name)
        and re.fullmatch(_ID, name)
        and re.search(r"[\d_]|\.(?:wav|flac|mp3)$", name)
        and not re.fullmatch(_NOT_ID, name)
        and not re.match(r"(?i)(?:speaker|spk)[-_]?\d\d?$", name)
    )
