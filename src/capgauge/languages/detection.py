"""Which language a text is in, and each text of a table or folder that may mix several."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import filterfalse
from math import ceil
from typing import NamedTuple

from capgauge.languages import UNKNOWN
from capgauge.languages.election import elect, elect_alone
from capgauge.languages.votes import KANA, LATIN, LATIN_LETTERS, Ballot, ballot, script_of
from capgauge.progress import Progress, no_progress

_READ_WHOLE = 5_000  # different texts that look alike; more are judged by a sample
_SAMPLE = 400
_RARE = 2_000  # one text in so many is worth reading all the others for
_PART = 20_000  # texts


class Guess(NamedTuple):
    code: str
    sure: bool
    """False for a text too short to tell, which takes the language of the texts around it."""
    could_be: tuple[str, ...] | None = None
    """The other languages that an unsure text may be in; None for any."""
    ballot: Ballot = Ballot("", {})


def detect(texts: Sequence[str]) -> Guess:
    """The one language of these texts, taken together."""
    cast = ballot("\n\n".join(texts))
    if not cast.script:
        return Guess(UNKNOWN, sure=False)
    code, sure = elect_alone(cast)
    return Guess(code, sure, tuple(sorted(cast.votes.keys() - {code, UNKNOWN})), cast)


def settle(guesses: Sequence[Guess], known: Sequence[str]) -> list[str]:
    """Each guess's language, given the others and the `known` languages of texts beside them."""
    told = [guess.code if guess.sure and not guess.ballot.script else "" for guess in guesses]
    ballots = [guess.ballot for guess in guesses]
    found = elect(ballots, [1] * len(ballots), Counter([*known, *filter(None, told)]))
    return [given or code for given, code in zip(told, found, strict=True)]


def identify(
    texts: Sequence[str], known: Mapping[str, int] | None = None, progress: Progress = no_progress
) -> list[str]:
    """Each text's language, whatever their order. `known` counts the languages beside them."""
    groups = _by_look(texts)
    samples = list(map(_sample, groups))
    read = {text: weight for sample in samples for text, weight in sample.items()}
    ballots, weights = list(map(ballot, read)), list(read.values())
    codes = elect(ballots, weights, Counter(known))
    if len(set(codes)) == 1:
        return codes[:1] * len(texts)

    found = dict(zip(read, codes, strict=True))
    in_latin: Counter[str] = Counter()
    for code, cast, weight in zip(codes, ballots, weights, strict=True):
        in_latin[code] += ceil(weight) if cast.script == LATIN else 0
    unread: set[str] = set()
    for group, sample in zip(groups, samples, strict=True):
        seen = {found[text] for text in sample}
        if any(in_latin[code] for code in seen):
            # Where some German has umlauts, some has none and looks like English.
            seen |= {code for code, count in in_latin.items() if count * _RARE >= len(group)}
        rest = filterfalse(found.__contains__, group)
        if len(seen) == 1:
            found |= dict.fromkeys(rest, *seen)
        else:
            unread.update(rest)

    # In parts, to bound the memory. The samples give each part the same company.
    ordered = sorted(unread)
    parts = ceil(len(ordered) / _PART)
    for first in range(parts):
        part = ordered[first::parts]
        codes = elect([*map(ballot, part), *ballots], [1] * len(part) + weights, Counter(known))
        found.update(zip(part, codes, strict=False))
        progress("Identifying languages", first + 1, parts)
    return list(map(found.__getitem__, texts))


def _by_look(texts: Sequence[str]) -> list[Sequence[str]]:
    """Groups that a glance tells apart, so that no sample can miss a rare script."""
    if len(texts) <= _READ_WHOLE or not (rest := list(filterfalse(str.isascii, texts))):
        return [texts]
    kana = re.compile(f"[{KANA}]").search
    other = re.compile(rf"[^\W\d_{LATIN_LETTERS}]").search
    groups: dict[str, list[str]] = defaultdict(list, ascii=list(filter(str.isascii, texts)))
    groups["kana"] = list(filter(kana, rest))
    for text in filterfalse(kana, rest):
        groups[script_of(letter[0]) if (letter := other(text)) else LATIN].append(text)
    return list(groups.values())


def _sample(texts: Sequence[str]) -> Mapping[str, float]:
    if len(texts) <= _READ_WHOLE:
        return Counter(texts)
    # Length is the cheapest thing to choose by that does not depend on order.
    distinct = sorted({text for text in texts if len(text) % 16 == 15})
    if len(distinct) < _SAMPLE:
        counts = Counter(texts)
        if len(counts) <= _READ_WHOLE:
            return counts
        distinct = sorted(counts)
    chosen = (distinct[place * len(distinct) // _SAMPLE] for place in range(_SAMPLE))
    return dict.fromkeys(chosen, len(texts) / _SAMPLE)
