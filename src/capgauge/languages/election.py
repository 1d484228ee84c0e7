"""From the votes of many texts to a language for each, with as few languages as explain them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum, inf, log10

from capgauge.languages import UNKNOWN
from capgauge.languages.votes import ENGLISH_QUORUM, LATIN, Ballot

# In votes.
_CLEAR_LEAD = 3.2  # more than two words can give
_ONE_WORD = 2.05  # more than a lone word can give, with its vote as the whole text
_SLIM_LEAD = 0.5
_COMPANY = 3.0  # for the language that all the other texts are in
_ENGLISH = 2.0  # English borrows freely, and its short words are many languages' too

_QUORUM = 0.25  # of the turnout
_STRAY_SHARE = 0.02  # of a file's texts, which can look foreign by chance


def elect_alone(cast: Ballot) -> tuple[str, bool]:
    """One text's language, and whether it is too clear for any company to change."""
    [code] = elect([cast], [1], Counter())
    return code, min(_margin(cast.votes, code), cast.claim) >= _CLEAR_LEAD


def elect(ballots: Sequence[Ballot], weights: Sequence[float], known: Counter[str]) -> list[str]:
    """Each text's language. One that says too little takes the commonest.

    `weights` are how many texts each ballot stands for, and `known` counts texts beside them.
    """
    scripts: dict[str, list[int]] = defaultdict(list)
    for index, cast in enumerate(ballots):
        if cast.script:
            scripts[cast.script].append(index)
    sizes = {
        script: fsum(weights[i] * min(1, ballots[i].claim) for i in indexes)
        for script, indexes in scripts.items()
    }
    largest = max([known.total(), *sizes.values()])
    codes = [""] * len(ballots)
    for script, indexes in scripts.items():
        # Any language may have a line that is only "OK" or a product's name.
        behind = 1 - sizes[script] / largest if largest else 0
        if behind and all(ballots[i].claim < _CLEAR_LEAD for i in indexes):
            continue
        own = [i for i in indexes if ballots[i].claim >= _COMPANY * behind]
        found = _within_script([ballots[i] for i in own], [weights[i] for i in own], known)
        for index, code in zip(own, found, strict=True):
            codes[index] = code
    shares = _shares([*known.items(), *((c, w) for c, w in zip(codes, weights, strict=True) if c)])
    usual = max(sorted(shares), key=shares.__getitem__, default=UNKNOWN)
    return [code or usual for code in codes]


def _within_script(
    ballots: Sequence[Ballot], weights: Sequence[float], known: Counter[str]
) -> list[str]:
    beside = _shares(known.items())
    admitted = _admitted(ballots, weights, beside)

    def choices(shares: Mapping[str, float]) -> list[str]:
        return [
            max(admitted, key=lambda code: cast.votes.get(code, 0) + _COMPANY * shares.get(code, 0))
            for cast in ballots
        ]

    if len(admitted) == 1:
        codes = admitted * len(ballots)
    else:
        codes = choices(_shares(zip(choices({}), weights, strict=True)))
    voters: dict[str, list[Ballot]] = defaultdict(list)
    for code, cast in zip(codes, ballots, strict=True):
        voters[code].append(cast)
    named = {code: _Poll(own, beside).verdict(code) for code, own in voters.items()}
    return [named[code] for code in codes]


def _admitted(
    ballots: Sequence[Ballot], weights: Sequence[float], beside: Mapping[str, float]
) -> list[str]:
    """The favourite, and further languages for texts that are clearly in none of those so far."""
    admitted = [_Poll(ballots, beside).favourite()]
    size = fsum(weights)
    left = [(c, weight, _lead(c, admitted[0])) for c, weight in zip(ballots, weights, strict=True)]
    while left := [entry for entry in left if entry[2] >= _CLEAR_LEAD]:
        # The text that is furthest from them names the next.
        lead, code = max(
            (lead, max(sorted(c.votes), key=c.votes.__getitem__)) for c, _, lead in left
        )
        count = fsum(weight for cast, weight, _ in left if _lead(cast, code) < _CLEAR_LEAD)
        # The more texts there are, the further the oddest of them strays.
        if lead >= _CLEAR_LEAD + 0.7 * log10(size) or count >= max(2, _STRAY_SHARE * size):
            admitted.append(code)
        left = [(cast, weight, min(lead, _lead(cast, code))) for cast, weight, lead in left]
    return admitted


class _Poll:
    """The votes of texts in one script, and of the languages `beside` them by their shares."""

    def __init__(self, ballots: Sequence[Ballot], beside: Mapping[str, float]) -> None:
        self._script = ballots[0].script
        self._turnout = fsum(cast.turnout for cast in ballots)
        self._votes = votes = _summed(vote for cast in ballots for vote in cast.votes.items())
        for code in votes.keys() & beside.keys():
            votes[code] += _COMPANY * beside[code]
        self._favoured = dict(votes)
        if "en" in votes:
            self._favoured["en"] += min(_ENGLISH, votes["en"]) if self._script == LATIN else -inf

    def favourite(self) -> str:
        return max(sorted(self._favoured), key=self._favoured.__getitem__)

    def verdict(self, code: str) -> str:
        """`code` if the votes are enough to name it, and otherwise unknown."""
        if not self._turnout:
            return code  # the script decided, and an unknown language would be counted in words
        votes = self._votes.get(code, 0)
        if code == "en":
            enough = self._script == LATIN and votes + _SLIM_LEAD >= ENGLISH_QUORUM * self._turnout
        else:
            has_quorum = votes >= max(_QUORUM * self._turnout, _ONE_WORD)
            enough = has_quorum and _margin(self._favoured, code) >= _SLIM_LEAD
        return code if enough else UNKNOWN


def _lead(cast: Ballot, code: str) -> float:
    """How far the text's favourite is ahead of `code`, if that is no near relative of it."""
    best, own = max(cast.votes.values()), cast.votes.get(code, 0)
    # English has votes from every word that the model does not know.
    return best - own if own < best * (0.4 if code == "en" else 0.2) else 0


def _margin(votes: Mapping[str, float], code: str) -> float:
    rivals = (vote for other, vote in votes.items() if other not in (code, UNKNOWN))
    return votes.get(code, 0) - max(rivals, default=0)


def _summed(amounts: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Exactly, so that order cannot matter."""
    parts: dict[str, list[float]] = defaultdict(list)
    for code, amount in amounts:
        parts[code].append(amount)
    return {code: fsum(own) for code, own in parts.items()}


def _shares(amounts: Iterable[tuple[str, float]]) -> dict[str, float]:
    sums = _summed(amounts)
    whole = fsum(sums.values())
    return {code: amount / whole for code, amount in sums.items()}
