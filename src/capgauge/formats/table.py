"""Tables and manifests: a row is an utterance, or else a timed cue of one document."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from capgauge.errors import InputError
from capgauge.formats import columns, picking
from capgauge.formats.file import File, quoted
from capgauge.formats.folders import MEDIA_SUFFIXES
from capgauge.formats.grid import Table
from capgauge.formats.ids import by_id, is_rounded, restore_id, without_media_suffix
from capgauge.formats.reading import Transcripts, set_source
from capgauge.formats.records import json_values
from capgauge.formats.rows import table_of
from capgauge.formats.sniffing import are_ids
from capgauge.formats.timed_rows import timed_document
from capgauge.formats.unread import refuse_by_keys
from capgauge.languages import language_code
from capgauge.transcript import Transcript


def read(file: File) -> Transcript | Transcripts:
    if file.format == "jsonl":
        refuse_by_keys(file, next(json_values(file))[1])
    return read_table(file, _table(file))


def read_table(file: File, table: Table) -> Transcript | Transcripts:
    if not table.header:
        return Transcript("")
    if _lacks_header(file, table):
        first_line = max(table.lines[0] - 1, 1) if table.lines else 1
        table = Table(["id", "text"], [table.header, *table.rows], [first_line, *table.lines])
    text = picking.text_column(file, table)
    file.column = table.header[text]
    if picking.id_column(file, table) is None and (document := timed_document(file, table, text)):
        return document
    return _utterances(file, table, [text])[0]


def read_side_by_side(file: File) -> tuple[Transcripts, dict[str, Transcripts]]:
    """The references, and the hypotheses under each column's name."""
    table = _table(file)
    reference, hypotheses = picking.side_by_side_columns(file, table)
    if not table.rows:
        raise file.error("the table has a header but no rows.")
    names = [table.header[index] for index in hypotheses]
    if len(set(names)) < len(names):
        raise file.error("two columns of hypotheses have the same header. Rename one.")
    references, *systems = sides = _utterances(file, table, [reference, *hypotheses])
    source = file.source(is_document=False)
    for index, transcripts in zip([reference, *hypotheses], sides, strict=True):
        set_source(transcripts, replace(source, column=table.header[index]))
    return references, dict(zip(names, systems, strict=True))


def _table(file: File) -> Table:
    options = file.options
    named = (options.id_column, options.text_column, options.reference_column)
    table = table_of(file, file.format, [*filter(None, named), *options.hypothesis_columns])
    file.release()
    return table


def _lacks_header(file: File, table: Table) -> bool:
    """An id and a text on every line, the first included."""
    if len(table.header) != 2 or file.format not in ("csv", "tsv", "xlsx"):
        return False
    ids = [table.header[0], *(row[0] for row in table.rows[:200])]
    return bool(re.search(r"\d", ids[0])) and (are_ids(ids) or all(map(str.isdigit, ids)))


def _utterances(file: File, table: Table, texts: list[int]) -> list[Transcripts]:
    id_column = picking.id_column(file, table)
    ids = _ids(file, table, id_column)
    facts = _facts(file, table, id_column, texts)
    languages = _languages(file, table)
    return [
        by_id(
            file,
            ids,
            (
                Transcript(row[text].strip(), (), None, known, language)
                for row, known, language in zip(table.rows, facts, languages, strict=True)
            ),
            table.lines,
        )
        for text in texts
    ]


def _ids(file: File, table: Table, column: int | None) -> list[str]:
    if column is None:
        file.has_own_ids = False
        return [str(number) for number in range(1, len(table.rows) + 1)]
    file.id_column = table.header[column]
    ids = [row[column].strip() for row in table.rows]
    for index, id in enumerate(ids):
        if not id:
            ids[index] = f"{file.line_word} {table.lines[index]}"
            file.warn(f"there is no id, so it is called '{ids[index]}'.", table.lines[index])
        elif id[-1].isdigit() and ("+" in id or (len(id) > 15 and id[-1] == "0")):
            ids[index] = _restored(file, id, table.rows[index], table.lines[index])
    if column == table.find(*columns.AUDIO):
        return _ids_of_recordings(table, ids)
    return ids


def _restored(file: File, id: str, row: list[str], line: int) -> str:
    whole = restore_id(id, row)
    if whole is None:
        raise file.error(
            f"a spreadsheet has rounded the id to {id}, and no URL in the row gives it whole. "
            "Export the table again with that column as text.",
            line,
        )
    if is_rounded(id) or whole != id:
        file.warn(f"a spreadsheet rounded the id to {id}. Its URL gives {whole}.", line)
    return whole


def _ids_of_recordings(table: Table, paths: list[str]) -> list[str]:
    """The files' stems where those are distinct, so that a manifest pairs with a folder."""
    offset = table.find("offset", *columns.START)
    parts = [""] * len(paths)
    if offset is not None and len(set(paths)) < len(paths):
        parts = ["@" + re.sub(r"\.0*$", "", row[offset].strip()) for row in table.rows]
    stems = [without_media_suffix(path) + part for path, part in zip(paths, parts, strict=True)]
    if len(set(stems)) == len(stems):
        return stems
    # An id is shown in reports, where a folder of this machine has no place.
    shared = os.path.commonprefix(paths)  # noqa: RUF071 (it is cut back to a folder next)
    folder = re.match(r"(?:[A-Za-z]:)?[/\\](?:.*[/\\])?", shared)
    start = folder.end() if folder else 0
    return [path[start:] + part for path, part in zip(paths, parts, strict=True)]


def _facts(
    file: File, table: Table, id_column: int | None, texts: list[int]
) -> Sequence[dict[str, str] | None]:
    """Each row's other cells, for grouping."""
    others = {
        name: index
        for index, name in enumerate(table.header)
        if name and index != id_column and index not in texts
    }
    audio = table.find(*columns.AUDIO)
    if not others and audio is None:
        return [None] * len(table.rows)
    facts = [{name: row[index].strip() for name, index in others.items()} for row in table.rows]
    if audio is not None:
        folder = str(Path(file.name).absolute().parent)
        for known, row in zip(facts, table.rows, strict=True):
            if (path := row[audio].strip()).lower().endswith(MEDIA_SUFFIXES):
                # os.path, since a Path for each of a million rows is slow.
                known["audio"] = path if "://" in path else os.path.join(folder, path)  # noqa: PTH118
    return facts


def _languages(file: File, table: Table) -> Sequence[str | None]:
    @cache
    def code(name: str) -> str | None:
        try:
            return language_code(name) if name.strip() else None
        except InputError:
            file.warn(f"{quoted(name)} is no language code, so those rows' language is detected.")
            return None

    column = table.find(*columns.LANGUAGE)
    if column is None:
        return [None] * len(table.rows)
    return [code(row[column]) for row in table.rows]
