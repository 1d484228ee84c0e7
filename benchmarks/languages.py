"""How often a language is identified: in a text alone, and in tables of one language or several."""

import csv
import lzma
import random
from collections import Counter

from measuring import corpora, print_table

from capgauge.languages import UNKNOWN
from capgauge.languages.detection import detect, identify


def references(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as table:
        return [
            row["reference"]
            for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


def cues(folder):
    texts = (path.read_text("utf-8").strip() for path in sorted(folder.glob("*.srt")))
    return [cue.split("\n", 2)[2] for text in texts for cue in text.split("\n\n")]


def percent(count, total):
    return f"{100 * count / total:.1f}"


def rates(code, texts, others):
    chance = random.Random(0)
    alone = Counter(detect([text]).code for text in texts)
    split = sum(len(set(identify(chance.sample(texts, 30)))) > 1 for _ in range(500))
    found = sum(
        identify([chance.choice(texts), *chance.sample(others, 30)])[0] == code for _ in range(500)
    )
    yield f"{len(texts):,}"
    yield percent(alone[code], len(texts))
    yield percent(alone[UNKNOWN], len(texts))
    yield percent(identify(texts).count(code), len(texts))
    yield percent(split, 500)
    yield percent(found, 500)


if __name__ == "__main__":
    data = corpora() / "data"
    rows = {
        "en": references(data / "utterances/earnings21.tsv.xz"),
        "fr": references(data / "ratings/preferences-fr.tsv"),
        "ja": sorted(set(references(data / "pairs/ja.tsv"))),
        "zh": cues(data / "speech/zh"),
    }
    header = "Language", "Rows", "Alone", "Unknown alone", "In one table", "Split", "One in 31"
    print_table(
        header,
        (
            (code, *rates(code, texts, rows["fr" if code == "en" else "en"]))
            for code, texts in rows.items()
        ),
    )
    mixed = [
        (code, text) for code, texts in rows.items() for text in random.Random(0).sample(texts, 100)
    ]
    found = identify([text for _, text in mixed])
    right = sum(code == own for (code, _), own in zip(mixed, found, strict=True))
    print(f"\nA table of 100 rows of each: {percent(right, len(mixed))}% of rows right")
