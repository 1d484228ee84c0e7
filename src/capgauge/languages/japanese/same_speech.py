"""Searching two texts' ways of being said for one that they share."""

from collections.abc import Container

from capgauge.languages.japanese.alternatives import Way, ways_from
from capgauge.languages.japanese.kana import LENGTHENERS, sound_of
from capgauge.languages.japanese.reading import Reading

Point = tuple[int, int]
"""A token index in the reference, and one in the hypothesis."""

_MOST_STEPS = 400  # real respellings take a few dozen


def meet(
    reference: Reading, hypothesis: Reading, start: Point, goals: Container[Point]
) -> Point | None:
    """A goal that both texts reach from `start` by saying exactly the same."""
    ref_start, hyp_start = start
    # For each side, a way with the part of its sound that the other has yet to say; and what
    # would lengthen the last vowel that both have said.
    stack: list[tuple[Way, Way, str]] = [
        ((ref_start, "", ""), (hyp_start, "", ""), _lengtheners(reference, ref_start))
    ]
    seen = set()
    while stack and len(seen) < _MOST_STEPS:
        if (state := stack.pop()) in seen:
            continue
        seen.add(state)
        ours, theirs, long = state
        here, there = ours[0], theirs[0]
        if not ours[1] and not theirs[1]:
            if (here, there) in goals:
                return here, there
            token = reference.tokens[here : here + 1]
            # Digits are the same only as whole numbers, or 3-4 would be 34.
            if token and hypothesis.tokens.startswith(token, there) and not "0" <= token <= "9":
                long_after = LENGTHENERS.get(sound_of(token), "")
                stack.append(((here + 1, "", ""), (there + 1, "", ""), long_after))
        their_ways = [theirs] if theirs[1] else ways_from(hypothesis, there)
        for end, sound, script in [ours] if ours[1] else ways_from(reference, here):
            for other_end, other_sound, other_script in their_ways:
                if script and script == other_script:
                    continue
                if (long_after := _agree(sound, other_sound, long)) is not None:
                    rest, other_rest = sound[len(other_sound) :], other_sound[len(sound) :]
                    stack.append(
                        ((end, rest, script), (other_end, other_rest, other_script), long_after)
                    )
    return None


def _lengtheners(text: Reading, token: int) -> str:
    """What would lengthen the vowel that is said just before a token."""
    if not token:
        return ""
    start, word = text.word_at(token - 1)
    sound = word.sound[: token - start] if word.is_kana else word.sound
    return LENGTHENERS.get(sound[-1], "")


def _agree(first: str, second: str, long: str) -> str | None:
    """What would lengthen the last vowel, if the sounds agree as far as the shorter goes."""
    for ours, theirs in zip(first, second, strict=False):
        if ours not in long or theirs not in long:
            if ours != theirs:
                return None
            long = LENGTHENERS.get(ours, "")
    return long
