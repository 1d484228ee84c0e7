"""Raw scoring against jiwer and werx: many utterances, long texts, memory and start-up."""

import lzma
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import corpora, print_table, side_by_side

import capgauge

os.environ["CAPGAUGE_JOBS"] = "1"


def utterances(count):
    references, hypotheses = [], []
    while len(references) < count:  # read again each time, so that no string is shared
        with lzma.open(corpora() / "data/utterances/earnings21.tsv.xz", "rt") as rows:
            next(rows)
            for row in rows:
                _, reference, hypothesis, *_ = row.split("\t")
                references.append(reference)
                hypotheses.append(hypothesis)
    return references[:count], hypotheses[:count]


def calls(words):
    """Whole calls, joined until they have about so many words."""
    folder = corpora() / "data/earnings21"
    reference = hypothesis = ""
    for path in sorted((folder / "reference").iterdir())[5:]:
        if len(reference.split()) >= words:
            break
        reference += path.read_text("utf-8").strip() + " "
        hypothesis += (folder / "google" / path.name).read_text("utf-8").strip() + " "
    return reference.strip(), hypothesis.strip()


def raw(reference, hypothesis, **options):
    return capgauge.score(reference, hypothesis, profile="raw", **options).total


def race(work, contestants, rounds):
    seconds = side_by_side(contestants, rounds)
    ours = seconds.pop("capgauge")
    for peer, theirs in seconds.items():
        yield work, f"{ours:.4f}", peer, f"{theirs:.4f}", f"{theirs / ours:.2f}×"


def races():
    import jiwer
    import werx

    many = utterances(200_000)
    peers = {"werx.wer": werx.wer, "werx.analysis": werx.analysis, "capgauge": raw}
    runs = {name: lambda peer=peer: peer(*many) for name, peer in peers.items()}
    yield from race("200,000 utterances", runs, 7)
    runs = {"capgauge": lambda: raw(*many), "jiwer": lambda: jiwer.process_words(*many)}
    yield from race("200,000 utterances", runs, 2)

    for words, unit, rounds in ((10_000, "word", 30), (10_000, "char", 9), (120_000, "word", 3)):
        texts = calls(words)
        peer = jiwer.process_words if unit == "word" else jiwer.process_characters
        runs = {
            "capgauge": lambda texts=texts, unit=unit: raw(*texts, unit=unit),
            "jiwer": lambda texts=texts, peer=peer: peer(*texts),
        }
        yield from race(f"{len(texts[0].split()):,} words, by {unit}", runs, rounds)

    with tempfile.TemporaryDirectory() as folder:
        reference, hypothesis = Path(folder, "reference.txt"), Path(folder, "hypothesis.txt")
        reference.write_text("i water the red plant\n")
        hypothesis.write_text("i water a red plan\n")
        commands = {
            "capgauge": ["capgauge", "score", reference, hypothesis],
            "jiwer": ["jiwer", "-r", reference, "-h", hypothesis],
        }
        runs = {name: lambda words=words: run(*words) for name, words in commands.items()}
        yield from race("the command on a tiny pair", runs, 15)


def run(program, *arguments):
    command = [Path(sys.executable).with_name(program), *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def peak_memory(texts):
    """Megabytes of a fresh process that makes the texts and scores them (Linux)."""
    script = (
        f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); from scoring import *; "
        f"raw(*{texts}); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(run("python", "-c", script)) // 1024


if __name__ == "__main__":
    print_table(("Work", "capgauge, CPU s", "Peer", "Peer, CPU s", "Speed-up"), races())
    sizes = {"120,000 words": "calls(120_000)", "1,000,000 utterances": "utterances(1_000_000)"}
    print_table(("Work", "Peak MB"), [(work, peak_memory(texts)) for work, texts in sizes.items()])
