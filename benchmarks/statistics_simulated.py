"""How often the 95% intervals hold the truth, and how often equal systems are told apart."""

import sys
from typing import NamedTuple

import numpy as np
from measuring import print_table

from capgauge.scoring.intervals import difference_interval, rate_interval
from capgauge.scoring.significance import LEVEL, sign_flip

TRIALS = 10_000


class World(NamedTuple):
    """Each clip has a rate of its own, log-normal about `rate`, and each system varies that."""

    clips: int = 8
    rate: float = 0.06
    spread: float = 0.6
    words: tuple[int, int] = (300, 300)

    def trial(self, chance, worse=1.0):
        sizes = chance.integers(*self.words, self.clips, endpoint=True)
        # Together the two factors have the world's spread and a mean of 1.
        difficulty = self.rate * factor(chance, 0.9 * self.spread, self.clips)
        own = np.sqrt(1 - 0.9**2) * self.spread
        a, b = (
            chance.poisson(sizes * difficulty * scale * factor(chance, own, self.clips)).tolist()
            for scale in (1, worse)
        )
        return a, b, sizes.tolist()


WORLDS = {
    "8 clips of 300 words, 6% error, mixed difficulty": World(),
    "the same, very mixed": World(spread=1.0),
    "the same, all alike": World(spread=0),
    "the same, 30 to 1,000 words": World(words=(30, 1000)),
    "the same, 0.05% error": World(rate=0.0005),
    "3 clips": World(clips=3),
    "30 clips": World(clips=30),
}


def factor(chance, spread, count):
    return chance.lognormal(-(spread**2) / 2, spread, count)


def bootstrap(chance, errors, sizes):
    picks = chance.integers(len(sizes), size=(500, len(sizes)))
    rates = np.take(errors, picks).sum(1) / np.take(sizes, picks).sum(1)
    return np.quantile(rates, [0.025, 0.975])


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def outcomes(world, chance):
    a, b, sizes = world.trial(chance)
    better, worse, lengths = world.trial(chance, worse=1.5)
    return (
        holds(rate_interval(a, sizes), world.rate),
        holds(bootstrap(chance, a, sizes), world.rate),
        holds(difference_interval(worse, lengths, better, lengths), world.rate / 2),
        sign_flip(np.subtract(a, b).tolist()) < LEVEL,
        sign_flip(np.subtract(better, worse).tolist()) < LEVEL,
    )


def main():
    chance = np.random.default_rng(0)
    shares = {
        name: np.mean([outcomes(world, chance) for _ in range(TRIALS)], axis=0)
        for name, world in WORLDS.items()
    }
    header = ["Clips", "Coverage", "A bootstrap's", "Of a difference", "False alarms"]
    print_table(
        [*header, "Finds 1.5 times the errors"],
        [[name, *(f"{share:.1%}" for share in row)] for name, row in shares.items()],
    )
    coverage, _, _, false_alarms, _ = next(iter(shares.values()))
    if coverage < 0.92 or false_alarms > 0.06:
        sys.exit("At 8 mixed clips, coverage must be at least 92% and false alarms at most 6%.")


if __name__ == "__main__":
    main()
