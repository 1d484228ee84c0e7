"""Japanese `fair`: how often it is wrong on data/pairs/ja.tsv, and its CPU time.

The peer is the usual reading CER: one fugashi reading a side, then an edit distance.
"""

import csv
import random
import re
import time
import zlib
from collections import Counter

import fugashi
from measuring import corpora, print_table, side_by_side
from rapidfuzz.distance import Levenshtein

from capgauge.scoring import score

FLAG_FOR = {"digit": "number", "negation": "negation"}
LITERAL_ERROR_RATE = 0.07
CHARACTERS_IN_TWO_HOURS = 40_000

tagger = fugashi.Tagger()
to_katakana = {code: code + 0x60 for code in range(0x3041, 0x3097)}
punctuation = re.compile(r"\W")


def one_reading(text):
    reading = "".join(word.feature.kana or word.surface for word in tagger(text))
    return punctuation.sub("", reading).translate(to_katakana)


def one_reading_errors(references, hypotheses):
    return [
        Levenshtein.distance(one_reading(reference), one_reading(hypothesis))
        for reference, hypothesis in zip(references, hypotheses, strict=True)
    ]


def read_rows():
    with (corpora() / "data/pairs/ja.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def accuracy(rows):
    """The rules were developed on half of the references, and the rest were held out."""
    references, hypotheses = ([row[side] for row in rows] for side in ("reference", "hypothesis"))
    items = score(references, hypotheses, language="ja").items
    peer = one_reading_errors(references, hypotheses)
    wrong, seen = Counter(), Counter()
    for row, item, peer_errors in zip(rows, items, peer, strict=True):
        half = "held out" if zlib.crc32(row["reference"].encode()) % 2 else "developed on"
        kind, is_error = row["kind"], row["verdict"] == "error"
        flags = {flag.kind for flag in item.flags}
        verdict = f"`{kind}` {'missed' if is_error else 'faulted'}"
        faults = {
            (verdict, half): bool(item.counts.errors) != is_error,
            (verdict, "peer"): bool(peer_errors) != is_error,
        }
        if kind in FLAG_FOR:
            faults[f"`{kind}` without its flag", half] = FLAG_FOR[kind] not in flags
        if not is_error:
            faults["`same` with any flag", half] = bool(flags)
        seen.update(faults.keys())
        wrong.update(key for key, is_wrong in faults.items() if is_wrong)

    def share(measure, *columns):
        count, total = (sum(tally[measure, name] for name in columns) for tally in (wrong, seen))
        return f"{count / total:.2%} ({count}/{total})" if total else ""

    halves = ["developed on", "held out"]
    print_table(
        ["Pairs", "All", "Half developed on", "Half held out", "One fugashi reading"],
        [
            [
                name,
                share(name, *halves),
                *(share(name, half) for half in halves),
                share(name, "peer"),
            ]
            for name in sorted({name for name, _ in seen})
        ],
    )


def misrecognised(sentences):
    """Each sentence with words swapped, dropped, added or put in kana, as a recogniser might."""
    chance = random.Random(0)
    parsed = [[(word.surface, word.feature.kana) for word in tagger(text)] for text in sentences]
    vocabulary = [surface for words in parsed for surface, kana in words if kana]

    def heard(surface, kana):
        if not kana or chance.random() > LITERAL_ERROR_RATE * 1.1:
            return surface
        other = chance.choice(vocabulary)
        return chance.choice([other, other, "", surface + other, kana])

    return ["".join(heard(*word) for word in words) for words in parsed]


def scattered(sentences):
    """Each sentence with single characters changed: more mismatches for the same error rate."""
    chance = random.Random(0)
    characters = punctuation.sub("", "".join(sentences))

    def heard(character):
        if not character.isalpha() or chance.random() > LITERAL_ERROR_RATE:
            return character
        other = chance.choice(characters)
        return chance.choice([other, other, "", character + other])

    return ["".join(map(heard, text)) for text in sentences]


def speed(sentences, damage):
    """The first call is timed apart: later ones find the vocabulary's readings cached."""

    def fair(hypotheses):
        return score(sentences, hypotheses, language="ja")

    def row(name, hypotheses):
        start = time.process_time()
        literal = fair(hypotheses).literal.error_rate
        first = time.process_time() - start
        contestants = {
            "peer": lambda: one_reading_errors(sentences, hypotheses),
            "score": lambda: fair(hypotheses).total,
            "flags": lambda: [item.flags for item in fair(hypotheses).items],
        }
        peer, *ours = side_by_side(contestants, rounds=9).values()
        cells = [f"{taken:.2f} ({taken / peer:.2f}×)" for taken in (*ours, first)]
        return [name, f"{literal:.1%}", f"{peer:.2f}", *cells]

    print_table(
        [
            f"{len(sentences):,} sentences, CPU s",
            *("Literal errors", "One fugashi reading", "capgauge", "With flags", "First call"),
        ],
        [row(name, hypotheses) for name, hypotheses in damage.items()],
    )


def long_texts(sentences, hypotheses):
    whole = "".join(sentences)
    count = len(sentences) * CHARACTERS_IN_TWO_HOURS // len(whole)
    pairs = {
        "two hours as one document": ("".join(sentences[:count]), "".join(hypotheses[:count])),
        "two unrelated texts": (whole[:20_000], whole[20_000:40_000]),
    }
    seconds = side_by_side(
        {
            name: lambda pair=pair: score(*pair, language="ja").items[0].flags
            for name, pair in pairs.items()
        }
    )
    print_table(
        ["Input", "Characters", "CPU s, with flags"],
        [[name, f"{len(pairs[name][0]):,}", f"{taken:.2f}"] for name, taken in seconds.items()],
    )


if __name__ == "__main__":
    rows = read_rows()
    sentences = [row["reference"] for row in rows if row["kind"] == "kana"]
    hypotheses = misrecognised(sentences)
    speed(sentences, {"wrong words": hypotheses, "scattered characters": scattered(sentences)})
    print()
    long_texts(sentences, hypotheses)
    print()
    accuracy(rows)
