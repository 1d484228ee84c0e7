"""Exact figures on the public corpora, for each version of each profile.

A change that moves one raises the profile's version in `scoring/profiles.py`, and pins the new
figures under it. `python tests/languages/test_pinned_figures.py` prints the table.
"""

import csv
import os
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from capgauge import score
from capgauge.scoring.profiles import PROFILES

PINNED = {
    "fair-2": {
        "en digit": (222, 0, 0),
        "en numerals": (222, 2, 2),
        "ja digit": (329, 0, 0),
        "ja kana": (2493, 35, 7),
        "ja mixed": (1404, 9, 1),
        "ja mora": (2493, 4, 0),
        "ja negation": (1229, 0, 0),
        "ja numerals": (329, 0, 0),
        "zh digit": (246, 0, 0),
        "zh numerals": (246, 0, 0),
        "rev_espnet": (363194, 25909, 9664, 9167),
        "microsoft": (363194, 25715, 20008, 6324),
        "google": (363194, 27525, 23268, 6674),
    },
    "plain-2": {
        "en digit": (222, 0),
        "en numerals": (222, 222),
        "ja digit": (329, 0),
        "ja kana": (2493, 2493),
        "ja mixed": (1404, 1404),
        "ja mora": (2493, 0),
        "ja negation": (1229, 0),
        "ja numerals": (329, 328),
        "zh digit": (246, 0),
        "zh numerals": (246, 246),
        "rev_espnet": (363194, 32930, 9945, 18548),
        "microsoft": (363194, 33863, 20109, 14913),
        "google": (363194, 31378, 23440, 10358),
    },
    "raw-1": {
        "rev_espnet": (15313, 4102, 275, 815),
        "microsoft": (15313, 3414, 671, 661),
        "google": (15313, 3144, 741, 375),
    },
    "caseless-1": {
        "rev_espnet": (15313, 3284, 282, 822),
        "microsoft": (15313, 2748, 674, 664),
        "google": (15313, 2473, 748, 382),
    },
    "whisper-1": {
        "rev_espnet": (15314, 963, 311, 323),
        "microsoft": (15314, 935, 478, 236),
        "google": (15314, 1009, 494, 227),
    },
}

PUBLISHED = {"rev_espnet": 0.128, "microsoft": 0.158, "google": 0.178}
MOST_FAULTED = {
    "ja kana": 0.02, "ja mixed": 0.008, "ja numerals": 0.01,
    "zh numerals": 0.015, "en numerals": 0.04,
}  # fmt: skip
FLAG_FOR = {"digit": "number", "negation": "negation"}
SAMPLED_CALLS = 2  # for the profiles with no rules of capgauge's own


def on_pairs(corpora, profile):
    """For each kind: the pairs, those judged wrongly, and those with a false or a missing flag."""
    seen, misjudged, misflagged = Counter(), Counter(), Counter()
    for language in ("en", "ja", "zh"):
        with (corpora / f"data/pairs/{language}.tsv").open(encoding="utf-8", newline="") as file:
            _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        verdicts, kinds, references, hypotheses = zip(*rows, strict=True)
        items = score(references, hypotheses, language=language, profile=profile).items
        for verdict, kind, item in zip(verdicts, kinds, items, strict=True):
            name = f"{language} {kind}"
            seen[name] += 1
            misjudged[name] += bool(item.counts.errors) != (verdict == "error")
            if profile == "fair" and verdict == "same":
                misflagged[name] += bool(item.flags)
            elif profile == "fair" and kind in FLAG_FOR:
                misflagged[name] += all(flag.kind != FLAG_FOR[kind] for flag in item.flags)
    flags = [misflagged] if profile == "fair" else []
    return {name: tuple(of[name] for of in (seen, misjudged, *flags)) for name in sorted(seen)}


def on_earnings_calls(corpora, profile, limit=None):
    """For each system: N, substitutions, deletions and insertions."""

    def calls(system):
        paths = sorted((corpora / "data/earnings21" / system).glob("*.txt"))[:limit]
        return {path.stem: path.read_text(encoding="utf-8") for path in paths}

    references = calls("reference")
    figures = {}
    for system in PUBLISHED:
        total = score(references, calls(system), language="en", profile=profile).total
        figures[system] = total.n, total.substitutions, total.deletions, total.insertions
    return figures


@cache
def measure(corpora, profile):
    if profile in ("fair", "plain"):
        return on_pairs(corpora, profile) | on_earnings_calls(corpora, profile)
    return on_earnings_calls(corpora, profile, SAMPLED_CALLS)


@pytest.mark.parametrize("profile", PROFILES)
def test_no_figure_moves_within_a_version(corpora, profile):
    assert measure(corpora, profile) == PINNED[f"{profile}-{PROFILES[profile]}"]


def test_few_correct_pairs_are_faulted(corpora):
    for name, share in MOST_FAULTED.items():
        pairs, faulted, _ = measure(corpora, "fair")[name]
        assert faulted <= share * pairs, name


def test_earnings_calls_come_out_near_their_published_rates_and_in_that_order(corpora):
    rates = [sum(errors) / n for n, *errors in map(measure(corpora, "fair").get, PUBLISHED)]
    assert rates == sorted(rates)
    assert rates == pytest.approx(list(PUBLISHED.values()), abs=0.025)


if __name__ == "__main__":
    for profile, version in PROFILES.items():
        print(f'    "{profile}-{version}": {{')
        for name, figures in measure(Path(os.environ["CAPGAUGE_CORPORA"]), profile).items():
            print(f'        "{name}": {figures},')
        print("    },")
