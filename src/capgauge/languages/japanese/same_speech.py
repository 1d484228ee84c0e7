"""Searching two texts' ways of being said for one that they share."""

from collections.abc import Container

from capgauge.languages.japanese.alternatives import Leeway, Script, is_whole, ways_from
from capgauge.languages.japanese.kana import LENGTHENERS
from capgauge.languages.japanese.kanji import KANJI
from capgauge.languages.japanese.reading import Reading

Point = tuple[int, int]
"""A token index in the reference, and one in the hypothesis."""

_Progress = tuple[int, str, Script]
"""The token that one side has reached, with the sound that the other has yet to say."""

_MOST_STEPS = 400  # real respellings take a few dozen


def meet(
    reference: Reading, hypothesis: Reading, start: Point, goals: Container[Point], leeway: Leeway
) -> Point | None:
    """A goal that both texts reach from `start` by saying exactly the same."""
    # Both sides' progress, and what would lengthen the last vowel that both have said.
    stack: list[tuple[_Progress, _Progress, str]] = [
        ((start[0], "", ""), (start[1], "", ""), _lengtheners_before(reference, start[0]))
    ]
    seen: set[object] = set()
    while stack and len(seen) < _MOST_STEPS:
        if (state := stack.pop()) in seen:
            continue
        seen.add(state)
        (here, our_rest, our_script), (there, their_rest, their_script), long = state
        if not our_rest and not their_rest:
            if (here, there) in goals:
                return here, there
            if length := _identical(reference, hypothesis, here, there):
                after = LENGTHENERS.get(reference.tokens[here + length - 1], "")
                stack.append(((here + length, "", ""), (there + length, "", ""), after))
                if after and length == 1:  # the same kana can only be the same sound
                    continue
        ours = [(0, our_rest, our_script)] if our_rest else ways_from(reference, here, leeway)
        theirs = (
            [(0, their_rest, their_script)] if their_rest else ways_from(hypothesis, there, leeway)
        )
        for length, sound, _ in theirs:
            if not sound:
                stack.append((state[0], (there + length, "", ""), long))
        for length, sound, script in ours:
            if not sound:
                stack.append(((here + length, "", ""), state[1], long))
                continue
            first = sound[0]
            for other_length, other, other_script in theirs:
                if not other or (other[0] != first and first not in long):
                    continue
                if script and script == other_script:
                    continue
                if (left := _agree(sound, other, long)) is not None:
                    progress = (here + length, sound[len(other) :], script)
                    other_progress = (there + other_length, other[len(sound) :], other_script)
                    stack.append((progress, other_progress, left))
    return None


def _identical(reference: Reading, hypothesis: Reading, here: int, there: int) -> int:
    """How many tokens can be passed unread. Half a word cannot: 議長 and 議場 only look alike."""
    token = reference.tokens[here : here + 1]
    # Digits are the same only as whole numbers, or 3-4 would be 34.
    if not token or not hypothesis.tokens.startswith(token, there) or "0" <= token <= "9":
        return 0
    if not KANJI.match(token):
        return 1
    (start, word), (other_start, other) = reference.word_at(here), hypothesis.word_at(there)
    if (word.surface, here - start) == (other.surface, there - other_start):
        return start + word.length - here
    return int(not any(side.length > 1 and is_whole(side) for side in (word, other)))


def _lengtheners_before(text: Reading, token: int) -> str:
    if not token:
        return ""
    start, word = text.word_at(token - 1)
    return LENGTHENERS.get(word.sound[token - 1 - start if word.is_kana else -1], "")


def _agree(first: str, second: str, long: str) -> str | None:
    """What would lengthen the last vowel, if the sounds agree as far as the shorter goes."""
    for ours, theirs in zip(first, second, strict=False):
        if ours not in long or theirs not in long:
            if ours != theirs:
                return None
            long = LENGTHENERS.get(ours, "")
    return long
