"""Errors that may change the meaning, marked for a person to check."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from capgauge.languages.passages import Span
from capgauge.languages.unit_case import clashes
from capgauge.scoring import aligner
from capgauge.scoring.alignment import Side, times
from capgauge.scoring.glossary import TermCounts
from capgauge.scoring.hearing import Hearing
from capgauge.scoring.terms import follow_terms, touching
from capgauge.transcript import Transcript

FLAG_KINDS = ("negation", "number", "unit", "name", "homophone", "omission", "invention", "loop")

_PHRASE = {"word": 4, "char": 6}  # the fewest tokens that make a phrase
_PHRASE_OF_SOUNDS = 8
_UNRELATED = 3  # phrases; text that stays wrong for so long is not a mishearing of it
_CHANCE_MATCH = {"word": 1, "char": 2}  # so few matching tokens do not end a phrase
_TOKENS_A_DIGIT = 2  # "two hundred" for the 2 of 215: a misheard number is no lost phrase
_LONGEST_LOOP = 60  # tokens in the part that repeats
_REPEATS = re.compile(rf"(.{{1,{_LONGEST_LOOP}}}?)\1{{2,}}", re.DOTALL)


class Flag(NamedTuple):
    kind: str
    reference: str
    hypothesis: str
    time: float | None
    """Seconds, where either text has times."""
    end_time: float | None
    reference_offsets: tuple[int, int]
    hypothesis_offsets: tuple[int, int]


class Findings(NamedTuple):
    flags: tuple[Flag, ...] = ()
    terms: dict[str, TermCounts] | None = None


_NOTHING = Findings()


class _Mishearing(NamedTuple):
    span: Span
    said: int
    """Its length in what errors are counted in."""
    shown: int
    by_sound: bool


def examine(
    hearing: Hearing, reference: Transcript | str, hypothesis: Transcript | str
) -> Findings:
    """A pair's flags, and how its glossary terms fared."""
    if not hearing.differences and not hearing.rules.glossary:
        return _NOTHING
    homophones = [span for span, kind, *_ in hearing.differences if kind == "homophone"]
    marks = [(span, "homophone") for span in homophones]
    mishearings = list(_mishearings(hearing))
    for passage in _passages(mishearings, _CHANCE_MATCH[hearing.language.splitter.unit]):
        span = _covering(passage)
        if kind := _phrase_kind(hearing, passage, span):
            marks.append((span, kind))
            continue
        for part in _passages(passage, 0):
            span = _covering(part)
            kinds = hearing.language.meaning_changes(hearing.reference, hearing.hypothesis, span)
            if clashes(hearing.reference, hearing.hypothesis, span):
                kinds = ["unit", *(kind for kind in kinds if kind != "name")]
            marks += [(span, kind) for kind in kinds]
    terms = None
    if glossary := hearing.rules.glossary:
        wrong = sorted([*homophones, *(mishearing.span for mishearing in mishearings)])
        terms, missed = follow_terms(hearing, glossary, wrong)
        named = sorted(span for span, kind in marks if kind == "name")
        marks += [(span, "name") for span in missed if not touching(named, span[0], span[1] + 1)]
    if not marks:
        return Findings((), terms) if terms else _NOTHING
    sides = Side(reference, hearing.reference), Side(hypothesis, hearing.hypothesis)
    return Findings(tuple(_flag(kind, span, *sides) for span, kind in sorted(set(marks))), terms)


def _flag(kind: str, span: Span, reference: Side, hypothesis: Side) -> Flag:
    return Flag(
        kind,
        reference.written(span[0], span[1]),
        hypothesis.written(span[2], span[3]),
        *times(reference, hypothesis, span),
        reference.offsets(span[0], span[1]),
        hypothesis.offsets(span[2], span[3]),
    )


def _mishearings(hearing: Hearing) -> Iterator[_Mishearing]:
    for difference in hearing.differences:
        if difference.kind != "misheard":
            continue
        if wrong := difference.substitutions:
            yield _Mishearing(difference.span, wrong, wrong, by_sound=False)
            continue
        said, shown = hearing.sides(difference)
        ref, _, hyp, _ = difference.span
        if said == shown:
            continue
        if difference.sounds or set(said).isdisjoint(shown):
            yield _Mishearing(difference.span, len(said), len(shown), bool(difference.sounds))
            continue
        for a, b, c, d in aligner.mismatches(aligner.align(said, shown, hearing.rules.ties)):
            yield _Mishearing((ref + a, ref + b, hyp + c, hyp + d), b - a, d - c, by_sound=False)


def _passages(mishearings: list[_Mishearing], gap: int) -> Iterator[list[_Mishearing]]:
    """Runs of mishearings with at most `gap` tokens between neighbours."""
    first = 0
    for index, mishearing in enumerate(mishearings, 1):
        if index == len(mishearings) or mishearings[index].span[0] - mishearing.span[1] > gap:
            yield mishearings[first:index]
            first = index


def _covering(passage: list[_Mishearing]) -> Span:
    first, last = passage[0].span, passage[-1].span
    return first[0], last[1], first[2], last[3]


def _phrase_kind(hearing: Hearing, passage: list[_Mishearing], span: Span) -> str | None:
    reference, hypothesis = hearing.reference.tokens, hearing.hypothesis.tokens
    said = shown = 0
    for mishearing in passage:
        said += mishearing.said
        shown += mishearing.shown
    phrase = _PHRASE[hearing.language.splitter.unit]
    if reference and hypothesis and max(said, shown) < phrase - 1:
        return None
    sides = reference[span[0] : span[1]], hypothesis[span[2] : span[3]]
    if all(sides) and _mostly_numerals(sides[shown > said]):
        return None
    phrase = _PHRASE_OF_SOUNDS if passage[0].by_sound else phrase
    said_aloud = said + _spoken_digits(sides[0])
    shown_aloud = shown + _spoken_digits(sides[1])
    if (said_aloud == said or shown > said_aloud) and _loops(hearing, span):
        return "loop"
    if not hypothesis or said - shown_aloud >= max(phrase, shown):
        return "omission"
    if not reference or shown - said_aloud >= max(phrase, said):
        return "invention"
    if min(said, shown) >= _UNRELATED * phrase and not any(map(_mostly_numerals, sides)):
        return "invention"
    return None


def _mostly_numerals(tokens: Sequence[str]) -> bool:
    return 2 * sum(map(str.isnumeric, tokens)) > len(tokens)


def _spoken_digits(tokens: Sequence[str]) -> int:
    return _TOKENS_A_DIGIT * sum(map(str.isdecimal, "".join(tokens)))


def _loops(hearing: Hearing, span: Span) -> bool:
    """Whether only the hypothesis says something here three times or more."""
    ref_start, ref_end, hyp_start, hyp_end = span
    reach = min(hyp_end - hyp_start, _LONGEST_LOOP)
    start = max(hyp_start - reach, 0)
    tokens = hearing.hypothesis.tokens[start : hyp_end + reach]
    if len(tokens) - len(set(tokens)) < 2:
        return False
    nearby = hearing.reference.tokens[max(ref_start - reach, 0) : ref_end + reach]
    shown, said = aligner.as_characters(tokens, nearby)
    least = _PHRASE[hearing.language.splitter.unit]
    for run in _REPEATS.finditer(shown):
        wrong = min(run.end(), hyp_end - start) - max(run.start(), hyp_start - start)
        if (
            len(run[0]) >= least
            and wrong >= max(least - 1, len(run[1]) + 1)
            and run[0][len(run[1]) :] not in said
            and not "".join(tokens[run.start() : run.end(1)]).isnumeric()
        ):
            return True
    return False
