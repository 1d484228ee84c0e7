"""English and Chinese under `fair`: how often it is wrong, and what it costs.

Run with no arguments for everything, or name some of: speed, pairs, earnings.
"""

import csv
import sys
import warnings
from itertools import cycle

from measuring import corpora, print_table, side_by_side

import capgauge

PUBLISHED = {"rev_espnet": 12.8, "microsoft": 15.8, "google": 17.8}
SENTENCE_ENDS = (".", "?", "!")


def share(verdicts):
    return f"{sum(verdicts)} of {len(verdicts)} ({sum(verdicts) / len(verdicts):.1%})"


def peers():
    import cn2an
    from whisper_normalizer.english import EnglishTextNormalizer

    from capgauge.languages.working import fold

    warnings.simplefilter("ignore")  # cn2an warns of every numeral that it cannot read
    return {
        "en": ("Whisper normaliser", EnglishTextNormalizer()),
        "zh": ("cn2an", lambda text: "".join(fold(cn2an.transform(text)).split())),
    }


def pairs():
    table = []
    for language, (peer, normalise) in peers().items():
        with (corpora() / f"data/pairs/{language}.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        same, changed = (
            [(row["reference"], row["hypothesis"]) for row in rows if row["verdict"] == verdict]
            for verdict in ("same", "error")
        )
        for name, order in (("fair", 1), ("fair, sides swapped", -1)):
            right, wrong = (
                capgauge.score(*list(zip(*kind, strict=True))[::order], language=language).items
                for kind in (same, changed)
            )
            faulted = [item.counts.errors > 0 for item in right]
            missed = [item.counts.errors == 0 for item in wrong]
            flagged = [any(flag.kind == "number" for flag in item.flags) for item in wrong]
            table.append([language, name, share(faulted), share(missed), share(flagged)])
        faulted = [normalise(one) != normalise(other) for one, other in same]
        missed = [normalise(one) == normalise(other) for one, other in changed]
        table.append([language, peer, share(faulted), share(missed), ""])
    header = [
        "Language",
        "Method",
        "Same speech faulted",
        "Changed digit missed",
        "Flagged `number`",
    ]
    print_table(header, table)


def calls(system):
    folder = corpora() / "data/earnings21" / system
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt"))}


def earnings():
    references = calls("reference")
    table = []
    for system, published in PUBLISHED.items():
        result = capgauge.score(references, calls(system), language="en")
        fair, literal = 100 * result.total.error_rate, 100 * result.literal.error_rate
        table.append(
            [system, published, f"{fair:.2f}", f"{fair - published:+.2f}", f"{literal:.2f}"]
        )
    print_table(["System", "Published WER %", "fair", "Difference", "literal"], table)


def sentences(reference, hypothesis):
    """Cut a call where a sentence of the reference ends on a word that both texts have."""
    (item,) = capgauge.score(reference, hypothesis, language="en", profile="plain").items
    ref_done = hyp_done = 0
    for stretch in item.alignment:
        if stretch.kind == "match":
            for said, shown in zip(stretch.reference, stretch.hypothesis, strict=True):
                if reference.startswith(SENTENCE_ENDS, said.end):
                    ref_end, hyp_end = said.end + 1, shown.end + 1
                    yield reference[ref_done:ref_end].strip(), hypothesis[hyp_done:hyp_end].strip()
                    ref_done, hyp_done = ref_end, hyp_end


def utterances():
    """Each call once, by each system in turn."""
    references = calls("reference")
    outputs = cycle([calls(system) for system in PUBLISHED])
    cut = [
        pair for name, text in references.items() for pair in sentences(text, next(outputs)[name])
    ]
    return [list(side) for side in zip(*cut, strict=True)]


def speed():
    import jiwer

    references, hypotheses = utterances()
    _, normalise = peers()["en"]
    contestants = {
        "fair": lambda: capgauge.score(references, hypotheses, language="en").total,
        "peer": lambda: jiwer.process_words(
            list(map(normalise, references)), list(map(normalise, hypotheses))
        ),
    }
    table = []
    # The first run loads the rules and fills their caches, so it is shown on its own.
    for run, rounds in (("first", 1), ("best of the next two", 2)):
        fair, peer = side_by_side(contestants, rounds).values()
        table.append([run, len(references), f"{fair:.2f}", f"{peer:.2f}", f"{fair / peer:.2f}"])
    header = ["Run", "Sentences", "fair, CPU s", "whisper-normalizer with jiwer, CPU s", "Ratio"]
    print_table(header, table)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["speed", "pairs", "earnings"]:
        {"speed": speed, "pairs": pairs, "earnings": earnings}[name]()
        print()
