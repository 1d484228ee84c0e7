"""Finding the stretches of two English texts that could be the same speech.

Most mismatches are plain mishearings, so each rule begins with a test that costs next to nothing.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from capgauge.languages.english.compounds import is_compound
from capgauge.languages.english.marks import MARK_WORDS, after_marks, has_dropped_g
from capgauge.languages.english.partings import is_counted, is_one_thing
from capgauge.languages.english.phrases import may_be_short, phrases_at, piece
from capgauge.languages.english.vocabulary import CARDINALS, ORDINALS, is_number
from capgauge.languages.misheard_figures import nearly_said
from capgauge.languages.passages import Difference, Span, best_chain, from_both_sides, widen
from capgauge.languages.wordings import Passage, Phrase, Wording
from capgauge.languages.working import Working

_CONTEXT = 2  # matching words inside one respelling: "$5 million", "five million dollars"
_SCALE_WORDS = frozenset({"hundred", "thousand", "million", "billion"})
_NUMBER_WORDS = frozenset({*CARDINALS, *ORDINALS})
_CLOCK = re.compile(r"\d+:\d+")
_ALSO_WORDS = frozenset({"no", "fig", "sat", "sun", "wed", "apt"})
_HALVES_OF_THE_DAY = frozenset({"am", "pm", "p", "o'clock", "tonight"})
_AFTER_A_TIME = frozenset({"", "already", "and", "in", "now", "on", "so", "when"})


def judge(reference: Working, hypothesis: Working, mismatches: Sequence[Span]) -> list[Difference]:
    differences = []
    for window, inside in widen(mismatches, _CONTEXT, len(reference.tokens)):
        same, wrong = from_both_sides(_respellings, reference, hypothesis, window, inside)
        if not same and not wrong:
            differences += [Difference(span, "misheard") for span in inside]
        elif all(span in same for span in inside):
            differences += [Difference(span, "spelling") for span in inside]
        else:
            chain = best_chain(reference.tokens, hypothesis.tokens, window, same, wrong)
            differences += chain or [Difference(span, "misheard") for span in inside]
    return differences


def _respellings(
    text: Working, other: Working, window: Span, inside: Sequence[Span]
) -> tuple[list[Span], dict[Span, int]]:
    """What is short or closed in `text`, and at length or apart in `other`: right, then wrong."""
    start, end, other_start, other_end = window
    tokens = text.tokens
    pieces = list(map(piece, other.tokens[other_start:other_end]))
    letters = "".join(pieces)
    phrases: list[Phrase] = []
    words = []
    for first, last, other_first, other_last in inside:
        for at in range(first, last):
            if may_be_short(token := tokens[at]):
                phrases += phrases_at(tokens, at)
            if token[-2:] == "in" and f"{token}g" in letters and has_dropped_g(text, at):
                phrases.append(Phrase(at, at + 1, Wording(f"{token}g")))
            for form in _closed_forms(token):
                if form in letters:
                    words.append(Phrase(at, at + 1, _as_wording(token)))
                    break
        # A figure that matches can still account for words beside it: May 5th, May the 5th.
        if first > start and tokens[first - 1] < "a":
            phrases += phrases_at(tokens, first - 1)
        if last < end and tokens[last] < "a":
            phrases += phrases_at(tokens, last)
        if not MARK_WORDS.isdisjoint(theirs := other.tokens[other_first:other_last]):
            phrases += after_marks(text, first, min(end, last + 1), theirs)
    if not phrases and not words:
        return [], {}
    passage = Passage(pieces, other_start)
    others = other.tokens
    found = [
        span
        for span in passage.find(phrases, inside)
        if start <= span[0] and span[1] <= end and _is_respelling(text, other, span)
    ]
    for span in passage.find(words, inside):
        word, parts = tokens[span[0]], others[span[2] : span[3]]
        if (
            is_compound(word, parts)
            if len(parts) > 1
            else (word != parts[0] and piece(word) == piece(parts[0]))
        ):
            found.append(span)
    found = [span for span in found if _is_unbroken(text, other, span)]
    figures = (
        phrase
        for phrase in phrases
        if start <= phrase.start
        and phrase.end <= end
        and any(map(str.isdecimal, "".join(tokens[phrase.start : phrase.end])))
    )
    wrong = nearly_said(figures, found, passage, inside, _NUMBER_WORDS)
    return found, {span: wrong[span] for span in wrong if _is_unbroken(text, other, span)}


def _is_unbroken(text: Working, other: Working, span: Span) -> bool:
    start, end, other_start, other_end = span
    if end - start == other_end - other_start == 1:
        return True
    short_form = " ".join(text.tokens[start:end])
    return is_one_thing(text, start, end) and is_one_thing(
        other, other_start, other_end, short_form
    )


def _is_respelling(text: Working, other: Working, span: Span) -> bool:
    start, end, other_start, other_end = span
    tokens, others = text.tokens, other.tokens
    words = others[other_start:other_end]
    if tokens[start] in _ALSO_WORDS and tokens[start] not in words:
        return _is_abbreviated(text, start)
    if _may_be_a_range(words) and _CLOCK.fullmatch(tokens[start]):
        return _tells_the_time(other, other_start, other_end)
    if others[other_start] in _SCALE_WORDS:  # "the 100 days", but "5 100" is not 500
        return not (start and is_number(tokens[start - 1])) and tokens[start] != others[other_start]
    if tokens[start] == "0" and others[other_start] in ("oh", "o"):  # "oh no" holds no number
        return sum(map(is_number, tokens[max(0, start - 1) : end + 1])) > 1
    return tokens[start:end] != words


def _is_abbreviated(text: Working, at: int) -> bool:
    """By its dot or its capital. "No" at the start of a sentence has the capital anyway."""
    start, end = text.spans[at]
    if text.spoken.startswith(".", end):
        return True
    is_mid_sentence = at > 0 and text.pause_before(at) in ("", ",")
    return text.spoken[start:end].istitle() and (text.tokens[at] != "no" or is_mid_sentence)


def _may_be_a_range(words: Sequence[str]) -> bool:
    return len(words) > 2 and words[-2] in ("to", "of", "till") and is_number(words[-3])


def _tells_the_time(text: Working, start: int, end: int) -> bool:
    """Whether "five to ten" is 9:55 here."""
    tokens = text.tokens
    before = tokens[start - 1] if start else ""
    after = tokens[end] if end < len(tokens) and not text.pause_before(end) else ""
    if after in _HALVES_OF_THE_DAY:
        return before != "from"
    if before in ("at", "until", "till"):
        return not is_counted(after)
    return before in ("", "it's", "is", "was", "now") and after in _AFTER_A_TIME


@lru_cache(maxsize=1 << 17)
def _closed_forms(token: str) -> tuple[str, ...]:
    return tuple({piece(token), token, token.replace("'", "")}) if len(token) > 1 else ()


@lru_cache(maxsize=1 << 13)
def _as_wording(token: str) -> Wording:
    return Wording(*_closed_forms(token))
