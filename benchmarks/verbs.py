"""CPU seconds of `score`, `compare` and `illustrate` with each output, and of `capgauge.read`.

Each figure is a whole command, from Python's start, in one process. A tiny input is a sentence,
a usual one is an hour-long call or 1,000 utterances, and the last is ten times that.
"""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import corpora, cpu_now, print_table

SYSTEMS = ("google", "microsoft", "rev_espnet")
OUTPUTS = ("", "--json", "--html out.html", "--xlsx out.xlsx", "--csv out.csv")
CALL_WORDS = 8_000
HEADER = ("Tiny", "Usual", "Ten times")


def cpu_seconds(folder, *arguments):
    start = cpu_now()
    subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"CAPGAUGE_JOBS": "1"},
        check=True,
        capture_output=True,
    )
    return f"{cpu_now() - start:.2f}"


def command(folder, *arguments):
    return cpu_seconds(folder, "-c", "from capgauge.cli import main; main()", *arguments)


def write_calls(folder, texts):
    """`texts` has each side's calls."""
    for side, calls in texts.items():
        (folder / side).mkdir(parents=True)
        for number, text in enumerate(calls):
            (folder / side / f"call{number}.txt").write_text(text, "utf-8")
    return folder


def call_folders(scratch):
    """A call's first words, then the call nearest to the usual length, then the ten nearest."""
    earnings = corpora() / "data" / "earnings21"
    references = (earnings / "reference").glob("*.txt")
    sizes = {path.name: len(path.read_text("utf-8").split()) for path in references}
    names = sorted(sizes, key=lambda name: (abs(sizes[name] - CALL_WORDS), name))[:10]
    ten = {
        side: [(earnings / side / name).read_text("utf-8") for name in names]
        for side in ("reference", *SYSTEMS)
    }
    tiny = {side: [" ".join(calls[0].split()[:20])] for side, calls in ten.items()}
    one = {side: calls[:1] for side, calls in ten.items()}
    named = zip(HEADER, (tiny, one, ten), strict=True)
    return [write_calls(scratch / name, texts) for name, texts in named]


def write_table(folder, rows):
    """Utterances of ten words, each with a hypothesis that loses one and mishears another."""
    texts = sorted((corpora() / "data" / "earnings21" / "reference").glob("*.txt"))
    words = " ".join(path.read_text("utf-8") for path in texts).split()
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(("id", "reference", "hypothesis"))
        for row in range(rows):
            said = words[10 * row : 10 * row + 10]
            shown = [*said[1:5], words[-row], *said[6:]]
            table.writerow((f"utt{row}", " ".join(said), " ".join(shown)))


def rows(folders):
    for label, arguments in (
        ("`score`, calls", ("score", "reference", SYSTEMS[0])),
        ("`compare`, three systems' calls", ("compare", "reference", *SYSTEMS)),
        ("`score`, utterances", ("score", "table.csv")),
    ):
        for output in OUTPUTS:
            times = (command(folder, *arguments, *output.split()) for folder in folders)
            yield label, f"`{output.split()[0]}`" if output else "terminal", *times
    words = (folders[1] / "reference" / "call0.txt").read_text("utf-8").split()
    for output in OUTPUTS[:2]:
        texts = (" ".join(words[:length]) for length in (5, 20, 50))
        times = (command(folders[0], "illustrate", text, *output.split()) for text in texts)
        yield "`illustrate`, 5, 20 and 50 words", f"`{output}`" if output else "terminal", *times
    for label, call in (
        ("calls", "read('reference')"),
        ("utterances", "read('table.csv', text_column='reference')"),
    ):
        times = (cpu_seconds(one, "-c", f"import capgauge; capgauge.{call}") for one in folders)
        yield f"`capgauge.read`, {label}", "", *times


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folders = call_folders(Path(scratch))
        for folder, size in zip(folders, (1, 1_000, 10_000), strict=True):
            write_table(folder, size)
        print_table(("Command", "Output", *HEADER), rows(folders))


if __name__ == "__main__":
    main()
