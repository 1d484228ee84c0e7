"""What comparing and reporting add to scoring, and how large and quick the page is."""

import io
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from measuring import corpora, cpu_now, print_table
from scoring import utterances

import capgauge
from capgauge.reports.page import html_page
from capgauge.reports.printing import Printer
from capgauge.reports.report import Report
from capgauge.reports.terminal import print_report
from capgauge.scoring import Scorer

os.environ["CAPGAUGE_JOBS"] = "1"
UTTERANCES = 200_000
SPEAKERS = 5_000


def timed(work):
    start = cpu_now()
    return work(), cpu_now() - start


def five_systems(references, hypotheses):
    """A real system, and four that also lose the first word of some utterances."""
    chance = random.Random(0)
    return {
        f"system-{number + 1}": [
            text.partition(" ")[2] if chance.random() < number / 50 else text for text in hypotheses
        ]
        for number in range(5)
    }


def scored(reference, systems, **options):
    scorer = Scorer(language="en", **options)
    return timed(lambda: {name: scorer.score(reference, own) for name, own in systems.items()})


def statistics(comparison):
    return comparison.pairs, [score.interval for score in comparison.systems.values()]


def reported(scores):
    report = Report(capgauge.Comparison(scores))
    page = html_page(report)
    print_report(Printer(io.StringIO()), report)
    return page


def row(work, scoring, added):
    return work, f"{scoring:.1f}", f"{added:.1f}", f"{(scoring + added) / scoring:.2f}×"


def at_scale():
    references, hypotheses = utterances(UTTERANCES)
    systems = five_systems(references, hypotheses)
    rows = []
    for profile in ("raw", "fair"):
        scores, scoring = scored(references, systems, profile=profile)
        _, added = timed(lambda scores=scores: statistics(capgauge.Comparison(scores)))
        rows.append(row(f"Intervals and pairs, `{profile}`", scoring, added))
    by_speaker = [
        capgauge.Transcript(text, columns={"speaker": str(number % SPEAKERS)})
        for number, text in enumerate(references)
    ]
    scores, scoring = scored(by_speaker, systems, flags_now=True)
    page, added = timed(lambda: reported(scores))
    rows.append(row("Terminal and page, `fair` with flags", scoring, added))
    groups = lambda: capgauge.Comparison(scores).by("speaker").values()  # noqa: E731
    _, added = timed(lambda: [statistics(group) for group in groups()])
    rows.append(row(f"Intervals and pairs for each of {SPEAKERS:,} speakers", scoring, added))
    print_table(["Five systems, 200,000 utterances", "Scoring, CPU s", "Added", "In all"], rows)
    return page


def earnings():
    folder = corpora() / "data/earnings21"
    systems = {name: capgauge.read(folder / name) for name in ("google", "microsoft", "rev_espnet")}
    scores, scoring = scored(capgauge.read(folder / "reference"), systems, flags_now=True)
    page, added = timed(lambda: reported(scores))
    rows = [row("Terminal and page, `fair` with flags", scoring, added)]
    print_table(["Three systems, 44 hour-long calls", "Scoring, CPU s", "Added", "In all"], rows)
    return page


def opening(path):
    """Seconds until the page is drawn, its CPU seconds, and those until an item is drawn."""
    from playwright.sync_api import sync_playwright

    drawn = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests, errors = [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: errors.append(message.text))
        tab.on("pageerror", lambda error: errors.append(error))
        devtools = tab.context.new_cdp_session(tab)
        devtools.send("Performance.enable")
        tab.wait_for_timeout(4000)  # a new browser is still busy starting up
        start = time.perf_counter()
        tab.goto(path.as_uri())
        tab.evaluate(drawn)
        loaded = time.perf_counter()
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        [cpu] = (metric["value"] for metric in metrics if metric["name"] == "ProcessTime")
        tab.locator(".opens").first.click()
        tab.locator(".passage").first.wait_for()
        tab.evaluate(drawn)
        seconds = loaded - start, cpu, time.perf_counter() - loaded
    return *(f"{part:.2f}" for part in seconds), len(requests) - 1, len(errors)


def main(folder):
    """Pages already in `folder` are only opened, so that they can be timed on a quiet machine."""
    pages = {folder / "earnings.html": earnings, folder / "utterances.html": at_scale}
    for path, make in pages.items():
        if not path.exists():
            path.write_text(make(), "utf-8")
            print()
    print_table(
        ["Page", "MB", "Opens in, s", "CPU s", "An item opens in, s", "Requests", "Console errors"],
        [(path.stem, f"{path.stat().st_size / 1e6:.1f}", *opening(path)) for path in pages],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
