"""What the benchmarks share: the corpora, a stopwatch and a table."""

import os
import resource
import sys
import time
from pathlib import Path


def corpora():
    folder = os.environ.get("CAPGAUGE_CORPORA")
    if not folder:
        sys.exit("Set CAPGAUGE_CORPORA to the folder that holds data/ and cases/.")
    return Path(folder)


def cpu_now():
    """CPU seconds so far, of this process and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def side_by_side(contestants, rounds=3):
    """Each one's best CPU seconds. They take turns, so that a busy machine slows all alike."""
    best = dict.fromkeys(contestants, float("inf"))
    for _ in range(rounds):
        for name, work in contestants.items():
            start = cpu_now()
            work()
            best[name] = min(best[name], cpu_now() - start)
    return best


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(str(cell) for cell in row), "|", flush=True)
