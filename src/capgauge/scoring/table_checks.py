"""What shows only when two tables are paired: rows out of step, or references read twice."""

import re
from collections.abc import Mapping
from itertools import count, islice
from operator import eq

from capgauge.errors import InputError
from capgauge.transcript import Source, Transcript

_SAMPLE = 1000  # rows


def refuse_doubtful_pairing(
    references: Mapping[str, object], hypotheses: Mapping[str, object]
) -> None:
    said, shown = _source(references), _source(hypotheses)
    is_as_long = len(references) == len(hypotheses) > 1
    if said and shown and is_as_long and _counts_rows(references) and _counts_rows(hypotheses):
        if references.keys() != hypotheses.keys():
            raise InputError(
                f"{said.path} counts its rows from {next(iter(references))}, and {shown.path} from "
                f"{next(iter(hypotheses))}. Give both the same ids."
            )
        _refuse_other_order(_rows(references), _rows(hypotheses), said, shown)
    elif max(len(references), len(hypotheses)) > 1:
        for source, own, other in ((said, references, hypotheses), (shown, hypotheses, references)):
            if source and source.is_numbered and _has_ids(other) and list(own) != list(other):
                raise InputError(
                    f"{source.path} has no ids, and the other side has its own, such as "
                    f"'{next(iter(other))}'. Give it the same ids, or name their column with "
                    "--id-column. Rows pair by position only where neither side has ids."
                )
    if shown and shown.unknown_columns:
        _refuse_copied_references(references, hypotheses, shown)


def _source(texts: Mapping[str, object]) -> Source | None:
    """That of a single table or corpus."""
    first = next(iter(texts.values()), None)
    source = first.source if isinstance(first, Transcript) else None
    return source if source and not source.in_folder and not source.is_document else None


def _counts_rows(texts: Mapping[str, object]) -> bool:
    """Whether the ids only count the rows, from 0 or from 1."""
    first = next(iter(texts))
    return first in ("0", "1") and all(map(eq, texts, map(str, count(int(first)))))


def _has_ids(texts: Mapping[str, object]) -> bool:
    """From a file. A caller's own mapping may well use the line numbers as its keys."""
    source = getattr(next(iter(texts.values()), None), "source", None)
    return source is not None and not source.is_numbered


def _rows(texts: Mapping[str, object]) -> list[Mapping[str, str]]:
    return [getattr(text, "columns", None) or {} for text in texts.values()]


def _refuse_other_order(
    ours: list[Mapping[str, str]], theirs: list[Mapping[str, str]], said: Source, shown: Source
) -> None:
    """A column that has the same values in both tables, in another order, is what pairs them."""
    for name in ours[0]:
        values = [row.get(name) for row in ours]
        if len(distinct := set(values)) < len(values):
            continue
        for other_name in theirs[0]:
            others = [row.get(other_name) for row in theirs]
            is_shared = 2 * len(distinct.intersection(others)) > len(values)
            if is_shared and others != values and (name == other_name or distinct == set(others)):
                raise InputError(
                    f"{said.path} and {shown.path} pair by row, but the column '{name}' shows "
                    "their rows in another order. Pair them by it with --id-column, or head it "
                    "'id' in both."
                )


def _refuse_copied_references(
    references: Mapping[str, object], hypotheses: Mapping[str, object], source: Source
) -> None:
    """A recogniser's table often repeats the references, under a header as bare as "text"."""
    pairs = [
        (reference, hypothesis)
        for id, hypothesis in islice(hypotheses.items(), _SAMPLE)
        if isinstance(hypothesis, Transcript) and (reference := references.get(id)) is not None
    ]
    if pairs and all(
        _letters(reference) == _letters(hypothesis) for reference, hypothesis in pairs
    ):
        raise InputError(
            f"{source.path}: the column '{source.column}' repeats the references, so the text to "
            f"score may be in '{source.unknown_columns[0][:40]}'. Pick with --hypothesis-column."
        )


def _letters(text: object) -> str:
    return re.sub(r"\W", "", str(getattr(text, "text", text)).casefold())
