"""JSON, told apart by its shape."""

import re
from itertools import chain, islice
from typing import Any

from capgauge.errors import InputError
from capgauge.formats import json3
from capgauge.formats.columns import count_known, holds_text
from capgauge.formats.file import File
from capgauge.formats.ids import by_id
from capgauge.formats.recognisers import RECOGNISERS
from capgauge.formats.recognisers.whisper import CONTROL_TOKEN
from capgauge.formats.records import json_values, records_table
from capgauge.formats.subtitles import spoken
from capgauge.formats.table import read_table
from capgauge.formats.unread import refuse_by_keys
from capgauge.transcript import Transcript

_WRONG_SHAPE = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)
_OF_WORDS = re.compile("(?i)text|transcript|content|words?|value|sentence|utterance|onebest")
_HEAD = 100


def read(file: File) -> Transcript | dict[str, Transcript]:
    if b'"systeminfo"' in file.data[:_HEAD]:
        # whisper.cpp writes UTF-8, but cuts characters in two in its lists of tokens.
        file.text = file.data.decode(errors="replace")
    values = json_values(file)
    opening = list(islice(values, 2))
    data = opening[0][1]
    is_one_object = len(opening) == 1 and isinstance(data, dict)
    if not (is_one_object and "RecognitionStatus" in data):
        refuse_by_keys(file, data[0] if isinstance(data, list) and data else data)
    if is_one_object:
        if (document := _document(file, data)) is not None:
            return document
        if not any(map(holds_text, data)) and not file.options.text_column:
            return _texts_by_id(file, data)
    return read_table(file, records_table(file, chain(opening, values), with_lists=False))


def _document(file: File, data: dict[str, Any]) -> Transcript | None:
    for name, shape in {"json3": json3, **RECOGNISERS}.items():
        try:
            if shape.matches(data):
                cues = shape.cues(file, data)
                if not cues and _holds_words(data):
                    raise _unknown(file, data)
                file.format = name
                if shape is json3:
                    return spoken(file, cues)
                file.machine_made = set(data) != {"text"}  # which a person may have typed
                return Transcript.from_cues(cues)
        except InputError:
            raise
        except _WRONG_SHAPE as error:
            detail = f"{error} is missing" if isinstance(error, KeyError) else error
            raise file.error(f"this looks like {name} JSON, but is damaged ({detail}).") from error
    return None


def _holds_words(value: Any, key: str = "") -> bool:
    """Whether words stand anywhere in it, so that it cannot be a transcript of silence."""
    if isinstance(value, str):
        return bool(_OF_WORDS.fullmatch(key)) and bool(
            re.search(r"\w", CONTROL_TOKEN.sub("", value))
        )
    if isinstance(value, dict):
        is_partial = False in (value.get("isFinal"), value.get("is_final"))
        return not is_partial and any(map(_holds_words, value.values(), value))
    return isinstance(value, list) and any(_holds_words(member, key) for member in value)


def _unknown(file: File, data: dict[str, Any]) -> InputError:
    return file.error(
        f"this JSON is no transcript of a known shape ({', '.join(RECOGNISERS)}, json3, "
        f"or rows with a text). Its keys are: {', '.join(islice(data, 10)) or 'none'}."
    )


def _texts_by_id(file: File, data: dict[str, Any]) -> dict[str, Transcript]:
    """An object such as {"utt1": "some words"}."""
    is_report = count_known(data) or {"error", "message", "status"} & {key.lower() for key in data}
    if not data or is_report or not all(isinstance(text, str) for text in data.values()):
        raise _unknown(file, data)
    _, pairs = next(json_values(file, object_pairs_hook=list))  # a dict would hide a repeated id
    file.line_word = "entry"
    transcripts = (Transcript(data[id]) for id, _ in pairs)
    return by_id(file, [id for id, _ in pairs], transcripts, range(1, len(pairs) + 1))
