"""What is found once for each file and never line by line: its language and speaker labels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import TypeVar, cast

from capgauge.languages import language_code
from capgauge.languages.annotations import blank_annotations, speaker_names
from capgauge.languages.detection import detect, settle
from capgauge.languages.working import WORDS, Working
from capgauge.scoring.pairing import Text, text_of
from capgauge.scoring.profiles import Rules
from capgauge.transcript import CUE_BREAK, Transcript

T = TypeVar("T")
_LANGUAGE_SAMPLE = 500  # utterances
_CHUNK = 500  # utterances searched at once: as many as stay in the processor's cache
_NO_NAMES = frozenset[str]()


def rules_for(
    base: Rules, references: list[Text], hypotheses: list[Text], *, only_strings: bool
) -> list[Rules]:
    """Each item's rules. Strings that come from no file count as one file."""
    if not references:
        return []

    @cache
    def shared(code: str, said: frozenset[str], shown: frozenset[str]) -> Rules:
        return replace(base, code=code, reference_speakers=said, hypothesis_speakers=shown)

    columns = (
        [base.code] if base.code else _languages(references, hypotheses, only_strings),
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


def _languages(references: list[Text], hypotheses: list[Text], only_strings: bool) -> list[str]:
    files = _files(references, attrgetter("source", "language"), only_strings)
    declared = [getattr(references[file[0]], "language", None) for file in files]
    known = [language_code(tag) for tag in declared if tag]
    undeclared = [file for file, tag in zip(files, declared, strict=True) if not tag]
    guesses = [detect(_sample(references, file)) for file in undeclared]
    if not known and not any(g.could_be or g.sure for g in guesses) and _silent(references):
        # N is 0 in any language, so the hypothesis may say what its insertions are counted in.
        guesses = [detect(_sample(hypotheses, file)) for file in undeclared]
    found = iter(settle(guesses, known))
    return _spread(files, [language_code(tag) if tag else next(found) for tag in declared])


def _sample(texts: list[Text], file: Sequence[int]) -> list[str]:
    spread = [text_of(texts[index]) for index in file[:: len(file) // _LANGUAGE_SAMPLE + 1]]
    return spread if any(spread) else [text for index in file if (text := text_of(texts[index]))]


def _silent(texts: list[Text]) -> bool:
    return not any(Working(blank_annotations(text_of(text)), WORDS).tokens for text in texts)


def _speakers(texts: list[Text], only_strings: bool) -> list[frozenset[str]]:
    strings = cast("list[str]", texts) if only_strings else list(map(text_of, texts))
    chunks = ("".join(strings[first : first + _CHUNK]) for first in range(0, len(texts), _CHUNK))
    if not any(":" in chunk or "：" in chunk for chunk in chunks):
        return [_NO_NAMES]
    # A transcript made by hand with cues is a document of its own.
    files = _files(
        texts, lambda text: text.source or (text.cues and id(text)) or None, only_strings
    )
    names = []
    for file in files:
        whole = CUE_BREAK.join(strings[i] for i in file if not _has_speakers(texts[i]))
        names.append(speaker_names(whole.split(CUE_BREAK if CUE_BREAK in whole.strip() else "\n")))
    return _spread(files, names)


def _has_speakers(text: Text) -> bool:
    return not isinstance(text, str) and any(cue.speaker for cue in text.cues)
