"""How long a study takes to import, to open and to answer.

Every video has about a minute of speech from the corpora, is transcribed, and is judged. A tenth
have an unclear word and a second listener. Times are wall-clock, from a server in its own process.

    python benchmarks/review.py [VIDEOS...]    # by default 2, 100 and 1000
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx
from measuring import corpora, print_table
from playwright.sync_api import sync_playwright

import capgauge
from capgauge.audit import transcribing
from capgauge.audit.judging import Judge
from capgauge.audit.remarks import Judgement
from capgauge.audit.rules import StudyRules, declare
from capgauge.audit.study import Study
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue

SIZES, WORDS, ROUNDS = (2, 100, 1000), 150, 7
COMMAND = [sys.executable, "-m", "capgauge"]
IDS = [str(7_312_345_678_901_234_561 + 10 * number) for number in range(max(SIZES))]
SCREENS = {
    "Start": ("start", "start"),
    "Transcribe, the list": ("transcribe", "queue"),
    "Transcribe, one video": (f"transcribe/{IDS[0]}", f"videos/{IDS[0]}/transcription"),
    "Two listeners": (f"settle/{IDS[0]}", f"videos/{IDS[0]}/agreement"),
    "Judge, the list": ("judge", "judging"),
    "Judge, one video": (f"judge/{IDS[0]}", f"videos/{IDS[0]}/errors"),
    "Results": ("results", "results"),
}
# From the change of address until the new screen has been painted.
SHOW = """hash => new Promise(done => {
  const began = performance.now();
  const stop = () => done(performance.now() - began);
  const painted = () => requestAnimationFrame(() => setTimeout(stop));
  const watcher = new MutationObserver(() => { watcher.disconnect(); painted(); });
  watcher.observe(document.querySelector("main"), {childList: true});
  location.hash = hash;
})"""


def speech(videos):
    calls = capgauge.read(corpora() / "data" / "earnings21" / "reference")
    words = " ".join(call.text for call in calls.values()).split() * 3
    return {id: words[place * WORDS :][:WORDS] for place, id in enumerate(IDS[:videos])}


def export_row(id, said, chance):
    shown = [chance.choice(said) if chance.random() < 0.1 else word for word in said]
    segments = [
        {"startSeconds": at * 0.4, "endSeconds": at * 0.4 + 4, "text": " ".join(shown[at:][:10])}
        for at in range(0, WORDS, 10)
    ]
    return {"videoId": id, "status": "succeeded", "text": " ".join(shown), "segments": segments}


def build(folder, videos):
    """Make the study, and return the seconds that importing its export took."""
    said, chance = speech(videos), random.Random(1)
    caption_set = CaptionSet.create(folder / "study")
    declare(caption_set, StudyRules("A benchmark", "Made up", language="en"), by="A")
    (folder / "export.json").write_text(json.dumps([export_row(*v, chance) for v in said.items()]))
    began = time.perf_counter()
    importing = ["import", caption_set.path, folder / "export.json", "--name", "export"]
    subprocess.run([*COMMAND, *importing], check=True, capture_output=True)
    seconds = time.perf_counter() - began
    study = Study(caption_set)
    for place, (id, words) in enumerate(said.items()):
        closely = place % 10 == 0
        first = [*words[:40], "[?]", *words[41:]] if closely else words
        transcribing.submit(caption_set, id, [Cue(" ".join(first))], by="A")
        if closely:
            transcribing.submit(caption_set, id, [Cue(" ".join(words))], by="B", listener="second")
        judge = Judge(study, id, "A")
        for mistake in study.checked(id).mistakes[:3]:
            judge.judge(mistake.id, Judgement(dict.fromkeys(mistake.flags, "confirmed"), False))
        judge.decide("keep")
    return seconds


@contextmanager
def serving(study):
    command = [*COMMAND, "review", study, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def timed(request, *arguments, **options):
    began = time.perf_counter()
    request(*arguments, **options).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def results_after_an_edit(client):
    path = f"api/videos/{IDS[1]}/transcription"
    sheet = client.get(path).json()
    sheet["passages"][0]["text"] += " again"
    client.post(path, json=sheet | {"by": "A", "reason": "benchmark"}).raise_for_status()
    return timed(client.get, "api/results")


def figures(times):
    return f"{median(times):.0f} ({max(times):.0f})"


def measure(study):
    began = time.perf_counter()
    with serving(study) as link, sync_playwright() as playwright:
        print(f"The link is printed after {time.perf_counter() - began:.1f} s.\n")
        client = httpx.Client(base_url=link.replace("?token=", ""), timeout=120, trust_env=False)
        answers = {
            name: [timed(client.get, f"api/{path}") for _ in range(ROUNDS)]
            for name, (_, path) in SCREENS.items()
        }
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)
        page.get_by_role("heading", level=1).wait_for()
        shown = [
            [page.evaluate(SHOW, f"#/{at}") for at, _ in SCREENS.values()] for _ in range(ROUNDS)
        ]
        rows = [
            [name, figures(times), figures(painted)]
            for (name, times), painted in zip(
                answers.items(), zip(*shown, strict=True), strict=True
            )
        ]
        edited = [results_after_an_edit(client) for _ in range(ROUNDS)]
        rows.append(["Results, straight after an edit", figures(edited), ""])
        print_table(["Screen", "Server, ms: median (worst)", "Painted in Chromium, ms"], rows)
        for name in ("report.html", "workbook.xlsx", "corrected.csv"):
            print(f"{name}: {timed(client.get, f'downloads/{name}') / 1000:.1f} s")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or SIZES):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"\n{size:,} videos are imported in {build(Path(scratch), size):.1f} s.")
            measure(Path(scratch, "study"))
