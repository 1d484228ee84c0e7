"""What is found once for each file and never line by line: its language and speaker labels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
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


def rules_for(
    base: Rules, references: list[Text], hypotheses: list[Text], *, only_strings: bool
) -> list[Rules]:
    """Each item's rules."""
    if not references:
        return []

    @cache
    def shared(code: str, said: frozenset[str], shown: frozenset[str]) -> Rules:
        return replace(base, code=code, reference_speakers=said, hypothesis_speakers=shown)

    if only_strings:
        [code] = [base.code] if base.code else _languages([references], [hypotheses])
        said, shown = (_labels(cast("list[str]", side)) for side in (references, hypotheses))
        return [shared(code, said, shown)] * len(references)
    files = _grouped(references, lambda text: (text.source, text.language))
    codes = [base.code] * len(files)
    if not base.code:
        codes = _languages(
            *([[side[i] for i in file] for file in files] for side in (references, hypotheses))
        )
    languages = _spread(files, codes, len(references))
    return list(map(shared, languages, _speakers(references), _speakers(hypotheses)))


def _grouped(texts: list[Text], key: Callable[[Transcript], object]) -> list[list[int]]:
    groups: dict[object, list[int]] = {}
    for index, text in enumerate(texts):
        groups.setdefault(None if isinstance(text, str) else key(text), []).append(index)
    return list(groups.values())


def _spread(groups: list[list[int]], values: Sequence[T], length: int) -> list[T]:
    spread = [values[0]] * length
    for group, value in zip(groups[1:], values[1:], strict=True):
        for index in group:
            spread[index] = value
    return spread


def _languages(files: list[list[Text]], hypotheses: list[list[Text]]) -> list[str]:
    declared = [None if isinstance(file[0], str) else file[0].language for file in files]
    known = [language_code(tag) for tag in declared if tag]
    open_files = [index for index, tag in enumerate(declared) if not tag]
    guesses = [detect(_sample(files[index])) for index in open_files]
    if not known and not any(guess.could_be or guess.sure for guess in guesses) and _silent(files):
        # N is 0 in any language, so the hypothesis may say what its insertions are counted in.
        guesses = [detect(_sample(hypotheses[index])) for index in open_files]
    found = iter(settle(guesses, known))
    return [language_code(tag) if tag else next(found) for tag in declared]


def _sample(file: list[Text]) -> list[str]:
    spread = [text_of(text) for text in file[:: len(file) // _LANGUAGE_SAMPLE + 1]]
    return spread if any(spread) else list(filter(None, map(text_of, file)))


def _silent(files: list[list[Text]]) -> bool:
    texts = (text_of(text) for file in files for text in file)
    return not any(Working(blank_annotations(text), WORDS).tokens for text in texts)


def _speakers(texts: list[Text]) -> list[frozenset[str]]:
    # A transcript made by hand with cues is a document of its own.
    files = _grouped(texts, lambda text: text.source or (id(text) if text.cues else None))
    names = [
        _labels([text_of(texts[i]) for i in file if not _has_speakers(texts[i])]) for file in files
    ]
    return _spread(files, names, len(texts))


def _has_speakers(text: Text) -> bool:
    return not isinstance(text, str) and any(cue.speaker for cue in text.cues)


def _labels(texts: list[str]) -> frozenset[str]:
    parts = ("".join(texts[first : first + _CHUNK]) for first in range(0, len(texts), _CHUNK))
    if not any(":" in part or "：" in part for part in parts):
        return frozenset()
    whole = CUE_BREAK.join(texts)
    return speaker_names(whole.split(CUE_BREAK if CUE_BREAK in whole.strip() else "\n"))
