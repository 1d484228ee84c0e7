"""What is found from a whole file and not from a line alone: languages and speaker labels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import TypeVar, cast

from capgauge.languages import UNKNOWN, language_code
from capgauge.languages.annotations import blank_annotations
from capgauge.languages.detection import detect, identify
from capgauge.languages.working import WORDS, Working
from capgauge.progress import Progress, no_progress
from capgauge.scoring.pairing import Text, text_of
from capgauge.scoring.profiles import Rules
from capgauge.transcript import CUE_BREAK, Transcript

T = TypeVar("T")
_ROWS_TO_TELL = 20  # a table of fewer may be too short to tell, and go with the files around it
_CHUNK = 500  # utterances searched at once: as many as stay in the processor's cache
_NO_NAMES = frozenset[str]()


def rules_for(
    base: Rules,
    references: list[Text],
    hypotheses: list[Text],
    *,
    only_strings: bool,
    progress: Progress = no_progress,
) -> list[Rules]:
    """Each item's rules. Strings that come from no file count as one file."""
    if not references:
        return []

    @cache
    def shared(code: str, said: frozenset[str], shown: frozenset[str]) -> Rules:
        return replace(base, code=code, reference_speakers=said, hypothesis_speakers=shown)

    columns = (
        [base.code] if base.code else _languages(references, hypotheses, only_strings, progress),
        _speakers(references, only_strings),
        _speakers(hypotheses, only_strings),
    )
    if all(len(column) == 1 for column in columns):
        return [shared(*(column[0] for column in columns))] * len(references)
    return list(map(shared, *(column * (len(references) // len(column)) for column in columns)))


def _files(
    texts: list[Text], key: Callable[[Transcript], object], only_strings: bool
) -> list[Sequence[int]]:
    """The indexes of each file's texts."""
    keys = [] if only_strings else [None if isinstance(text, str) else key(text) for text in texts]
    if not keys or keys.count(keys[0]) == len(keys):
        return [range(len(texts))]
    files: dict[object, list[int]] = {}
    for index, found in enumerate(keys):
        files.setdefault(found, []).append(index)
    return list(files.values())


def _spread(files: list[Sequence[int]], values: list[T]) -> list[T]:
    """A value for each text, or a single one where they all have the same."""
    if len(set(values)) == 1:
        return values[:1]
    spread = values[:1] * sum(map(len, files))
    for file, value in zip(files, values, strict=True):
        for index in file:
            spread[index] = value
    return spread


def _languages(
    references: list[Text], hypotheses: list[Text], only_strings: bool, progress: Progress
) -> list[str]:
    """A language for each text, or a single one where they all have the same."""
    files = _files(references, attrgetter("source", "language"), only_strings)
    tags = [getattr(references[file[0]], "language", None) for file in files]
    strings = _strings(references, only_strings)
    if len(files) > 1:
        codes = _across_files(strings, files, tags, progress)
    else:
        codes = [language_code(tags[0])] if tags[0] else identify(strings, progress=progress)
    if codes[0] == UNKNOWN and not any(tags) and _silent(references):
        # N is 0 in any language, so the hypothesis may say what its insertions are counted in.
        return [detect(sorted(_strings(hypotheses, only_strings))).code]
    return codes[:1] if codes.count(codes[0]) == len(codes) else codes


def _across_files(
    texts: list[str], files: list[Sequence[int]], tags: list[str | None], progress: Progress
) -> list[str]:
    """The rows of each table settle their languages among themselves, and then all the rest do."""
    codes: dict[int, str] = {}

    def settle(indexes: Sequence[int], known: Counter[str]) -> None:
        found = identify([texts[index] for index in indexes], known, progress)
        codes.update(pair for pair in zip(indexes, found, strict=True) if pair[1] != UNKNOWN)

    for file, tag in zip(files, tags, strict=True):
        if tag:
            codes |= dict.fromkeys(file, language_code(tag))
    declared = Counter(codes.values())
    for file, tag in zip(files, tags, strict=True):
        if not tag and _tells_its_language(texts, file):
            settle(file, declared)
    settle([index for index in range(len(texts)) if index not in codes], Counter(codes.values()))
    return [codes.get(index, UNKNOWN) for index in range(len(texts))]


def _tells_its_language(texts: list[str], table: Sequence[int]) -> bool:
    if len(table) == 1:
        return False
    return len(table) >= _ROWS_TO_TELL or detect(sorted(texts[index] for index in table)).sure


def _strings(texts: list[Text], only_strings: bool) -> list[str]:
    return cast("list[str]", texts) if only_strings else list(map(text_of, texts))


def _silent(texts: list[Text]) -> bool:
    return not any(Working(blank_annotations(text_of(text)), WORDS).tokens for text in texts)


def _speakers(texts: list[Text], only_strings: bool) -> list[frozenset[str]]:
    strings = _strings(texts, only_strings)
    chunks = ("".join(strings[first : first + _CHUNK]) for first in range(0, len(texts), _CHUNK))
    if not any(":" in chunk or "：" in chunk for chunk in chunks):
        return [_NO_NAMES]
    # A transcript made by hand with cues is a document of its own.
    files = _files(
        texts, lambda text: text.source or (text.cues and id(text)) or None, only_strings
    )
    from capgauge.languages.speaker_labels import speaker_names

    wholes = (CUE_BREAK.join(_labelled(texts[index]) for index in file) for file in files)
    return _spread(files, list(map(speaker_names, wholes)))


def _labelled(text: Text) -> str:
    """As it was typed, before a reader moved the labels that open a line."""
    if isinstance(text, str) or not any(each.kind == "label" for each in text.set_aside):
        return text_of(text)
    return CUE_BREAK.join(
        f"{cue.speaker}: {cue.text}" if cue.speaker else cue.text for cue in text.cues
    )
