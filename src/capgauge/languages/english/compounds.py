"""Whether words written apart are the same speech as one word written closed."""

import re
from collections.abc import Sequence

from capgauge.languages.english.spelling import one_spelling


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A grammatical word seldom makes a compound. It makes another word: a part, not able, the rapist.
_NO_FIRST_PART = _words(
    """a am an and are as at be but by can do for go had has he her him his i if in is it may me
    my no nor not now of on or our per she so the their to us was we you"""
)
_NO_LAST_PART = _words(
    """a able age am an and ant are as at ate he her him his i ice if is it me of or our she so
    the to us was we"""
)
_COMPOUNDS_ALL_THE_SAME = _words(
    """a-lot a-while an-other by-law by-laws by-line by-pass by-product by-products by-stander
    can-do can-not do-able for-ever go-ahead go-live go-to go-to-market her-self here-to him-self
    how-to i-cloud i-mac i-os i-pad i-pads i-phone i-phones i-pod i-tunes in-app in-as-much
    in-between in-bound in-box in-built in-coming in-deed in-depth in-door in-doors in-flight
    in-flow in-flows in-game in-home in-house in-law in-laws in-line in-patient in-patients
    in-person in-put in-puts in-roads in-season in-side in-so-far in-source in-sourcing in-stead
    in-stock in-store in-to it-self my-self no-body no-brainer no-one no-show no-where
    not-with-standing not-withstanding now-a-days on-board on-boarded on-boarding on-coming
    on-demand on-going on-line on-prem on-premise on-premises on-screen on-set on-shore on-site
    on-stage on-to our-selves per-cent so-called there-of there-to to-day to-do to-morrow to-night
    where-as where-of you-tube"""
)
_OTHER_WORDS_APART = _words(
    """allready anyway bargain button capsize cargo carpet carrot dragon everyday forgive history
    kidnap legend lesson manage manslaughter meaningless mistake nevermore office often outlaw
    overall overtime pardon penis recount recover recreate recreation redress reform relay release
    repress resent reserve resign resolve resort season sometime somewhat together
    understand"""
)
_LETTERS = 2  # the longest piece of something spelled out: e s t, ph d


def _is_other_word(closed: str) -> bool:
    stem = re.sub("(?:e?s|ed|ing)$", "", closed)
    return not _OTHER_WORDS_APART.isdisjoint((closed, stem, stem + "e"))


def is_compound(word: str, parts: Sequence[str]) -> bool:
    """Given that `parts` hold the letters of `word`."""
    if "'" in word and word.split("'") == list(parts):
        return True
    closed = one_spelling("".join(parts))
    if "-".join(parts) in _COMPOUNDS_ALL_THE_SAME or all(len(part) == 1 for part in parts):
        return True
    if parts[0] in _NO_FIRST_PART or parts[-1] in _NO_LAST_PART or _is_other_word(closed):
        return False
    # A last letter on its own is said by name: plan t is not plant.
    return len(parts[-1]) > 1 or all(len(part) <= _LETTERS for part in parts)
