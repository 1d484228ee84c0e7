"""A researcher works at random through the page's requests, against a ledger of what she entered.

Each thing that she enters carries a mark of its own, such as `m17m`, by which it is traced.
"""

import csv
import io
import random
import re
from collections import Counter
from dataclasses import asdict

import pytest
from starlette.testclient import TestClient
from studies import PLANT, RULES, TRAY, WATER, originals, sheets

from capgauge.audit.study import Study
from capgauge.review.app import create_app
from capgauge.review.guard import HOST, Access
from capgauge.scoring import score
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript

SEEDS, STEPS = range(5), 45
# For each video, the ways in which each of its words may be heard or captioned.
ENGLISH = [
    ["we", "you"],
    ["can't", "cannot", "can", "do not", "did not", "do"],
    ["add", "had", "um, add"],
    ["fifteen", "15", "fifty", ""],
    ["drops.", "drop", "[?]"],
    ["Never", "Ever", ""],
    ["stir it", "stir"],
]
JAPANESE = [
    ["水を", "氷を"],
    ["15分", "50分", "十五分"],
    ["入れ"],
    ["ないで", "て"],
    ["ください。"],
]
SPEECH = {PLANT: ENGLISH, TRAY: ENGLISH, WATER: JAPANESE}
MARK = re.compile(r"m\d+m")
VERDICTS = ("confirmed", "dismissed", "added", "unjudged")


class Researcher:
    def __init__(self, folder, seed):
        self.chance, self.marks = random.Random(seed), (f"m{n}m" for n in range(10**6))
        self.set = CaptionSet.create(folder, profile="plain")
        self.words = {id: list(map(self.chance.choice, ways)) for id, ways in SPEECH.items()}
        self.entered = {id: [frozenset()] for id in SPEECH}
        """The marks that should be there, after each change that can be undone."""
        self.typed, self.second, self.stored, self.log = {}, {}, {}, b""
        for id in SPEECH:
            self.set.add_clip(id, language="ja" if id == WATER else "en")
        self.restart(None)
        self.import_run(None)
        for id in SPEECH:
            self.edit(id)

    def get(self, path):
        return self.client.get(f"api/{path}").raise_for_status().json()

    def send(self, method, path, revision, **body):
        signed = {"by": "Aiko", "revision": revision, **body}
        answer = self.client.request(method, f"api/{path}", json=signed)
        assert answer.status_code == 200, answer.text

    def passages(self, id, words, changes):
        words = list(words)
        for place in self.chance.sample(range(len(words)), changes):
            words[place] = self.chance.choice(SPEECH[id][place])
        join = ("" if id == WATER else " ").join
        halves = (join(filter(None, half)) for half in (words[:4], words[4:]))
        return words, [Cue(text, 2000 * at, 2000 * at + 2000) for at, text in enumerate(halves)]

    def change(self, id, action, screen, /, *, adds=(), removes=(), **body):
        self.send("POST", f"videos/{id}/{action}", screen["revision"], **body)
        self.entered[id].append(self.entered[id][-1] - marks_in(removes) | set(adds))

    def screen(self, id):
        return self.get(f"videos/{id}/errors")

    # What she may do. Each takes the video in hand.

    def restart(self, _):
        access = Access(80)
        app = create_app(Study(CaptionSet(self.set.path)), access)
        self.client = TestClient(
            app, f"http://{HOST}/{access.token}/", headers={"Host": f"{HOST}:80"}
        )
        self.other = f"http://{HOST}/{access.second_token}"

    def import_run(self, _):
        with self.set.writing_run(f"run-{len(self.set.run_names())}", "import") as run:
            for id in SPEECH:
                cues = self.passages(id, self.words[id], 4)[1]
                run.store(id, captions=Transcript.from_cues(cues))
            run.finish()

    def edit(self, id, method="POST"):
        self.words[id], cues = self.passages(id, self.words[id], 2)
        path, passages = f"videos/{id}/transcription", [cue._asdict() for cue in cues]
        self.send(method, path, self.get(path)["revision"], passages=passages, reason="again")
        self.typed[id] = [cue.text for cue in cues]

    def type_without_submitting(self, id):
        self.edit(id, "PUT")

    def settle(self, id):
        if id not in self.second:
            self.second[id] = self.passages(id, self.words[id], 3)[1]
            path = f"{self.other}/api/videos/{id}/transcription"
            body = {"by": "Ben", "passages": [cue._asdict() for cue in self.second[id]]}
            self.client.post(path, json=self.client.get(path).json() | body).raise_for_status()
        both = self.get(path := f"videos/{id}/agreement")
        side = self.chance.choice(["first", "second", None])
        sides = [side or self.chance.choice(["first", "second"]) for _ in both["differences"]]
        wording = [each[own] for each, own in zip(both["differences"], sides, strict=True)]
        body = {"by": "Aiko", "revision": both["revision"], "wording": wording}
        answer = self.client.post(f"api/{path}", json=body)
        assert answer.status_code == (400 if both["edit_under_way"] and "second" in sides else 200)
        if answer.is_success and set(sides) == {"second"}:
            self.typed[id] = [cue.text for cue in self.second[id]]
        elif answer.is_success and "second" in sides:
            self.typed[id] = self.transcription(id)

    def change_rules(self, _):
        rules = asdict(RULES) | {"profile": self.chance.choice(["plain", "fair", "raw"])}
        self.send("PUT", "rules", self.get("start")["revision"], rules=rules, reason="why not")

    def draw_sample(self, _):
        method, revision = (
            self.chance.choice(["POST", "DELETE"]),
            self.get("start")["sample_revision"],
        )
        self.send(method, "sample", revision, size=2, seed=str(self.chance.random()))

    def judge(self, id):
        screen, mark = self.screen(id), next(self.marks)
        judged = {each["error"] for each in screen["problems"]}
        open_ = [each | {"raised": []} for each in screen["errors"] if each["id"] not in judged]
        if cards := screen["problems"] + open_:
            card = self.chance.choice(cards)
            flags = {kind: self.chance.choice(VERDICTS[:2]) for kind in card["raised"]}
            answer = {
                "changes_classification": self.chance.choice([True, False, None]),
                "note": mark,
            }
            self.change(
                id,
                "judgement",
                screen,
                adds=[mark],
                removes=card,
                error=card["id"],
                flags=flags,
                **answer,
            )

    def add_problem(self, id):
        mark, flags = next(self.marks), {"speaker": "added"}
        self.change(id, "problem", self.screen(id), adds=[mark], flags=flags, note=mark)

    def correct(self, id, error=None):
        screen, mark = self.screen(id), next(self.marks)
        if screen["errors"]:
            error = error or self.chance.choice(screen["errors"])
            earlier = [each for each in screen["corrections"] if each["error"] == error["id"]]
            body = {"error": error["id"], "text": error["reference"][1], "reason": mark}
            self.change(id, "correction", screen, adds=[mark], removes=earlier, **body)

    def correct_everything(self, id):
        for each in self.screen(id)["corrections"]:
            if each["kept_on"]:
                self.change(id, "drop", self.screen(id), removes=each, id=each["id"])
        for error in self.screen(id)["errors"]:
            self.correct(id, error)
        screen, checked = self.screen(id), Study(self.set).checked(id)
        unused = (screen["decision"] or {}).get("decision") in ("keep", "exclude")
        if not unused and "[?]" not in checked.reference.text + checked.captions.text:
            left = score(
                checked.reference.text, screen["analysis_copy"], language=screen["language"]
            )
            assert left.total.errors == 0, (checked.reference.text, screen["analysis_copy"])

    def decide(self, id):
        screen, mark = self.screen(id), next(self.marks)
        decision = self.chance.choice(["keep", "correct", "exclude", None])
        if decision or screen["decision"]:
            marks = {"adds": [mark] if decision else [], "removes": screen["decision"]}
            self.change(id, "decision", screen, **marks, decision=decision, reason=mark)

    def keep_or_drop(self, id):
        screen = self.screen(id)
        if waiting := [each for each in screen["set_aside"] if not each["kept"]]:
            each, action = self.chance.choice(waiting), self.chance.choice(["keep", "drop"])
            self.change(id, action, screen, removes=each if action == "drop" else (), id=each["id"])

    def undo(self, id):
        if len(self.entered[id]) > 1:
            self.send("POST", f"videos/{id}/undo", self.screen(id)["revision"])
            self.entered[id].pop()

    # What must hold after every step.

    def transcription(self, id):
        return [each["text"] for each in self.get(f"videos/{id}/transcription")["passages"]]

    def check(self):
        screens = {id: self.screen(id) for id in SPEECH}
        book = sheets(self.client.get("downloads/workbook.xlsx").content)
        self.check_nothing_is_gone(screens, book)
        self.check_the_originals()
        self.check_the_figures(screens, book)

    def check_nothing_is_gone(self, screens, book):
        for id, screen in screens.items():
            entered = sorted(self.entered[id][-1])
            assert sorted(MARK.findall(str(screen))) == entered
            listed = [
                row
                for name in book
                if name != "Log"
                for row in book[name]
                if row.get("Video") == id
            ]
            assert sorted(marks_in(listed)) == entered
            assert self.transcription(id) == self.typed[id]
            assert marks_in(screen["set_aside"]) <= marks_in(book.get("Not counted"))

    def check_the_originals(self):
        stored, log = originals(self.set), (self.set.path / "log.jsonl").read_bytes()
        assert stored.items() >= self.stored.items() and log.startswith(self.log)
        self.stored, self.log = stored, log

    def check_the_figures(self, screens, book):
        results, report = self.get("results"), self.client.get("downloads/report.html").text
        paragraph = results["methods"]
        listed = {video["id"]: video for video in self.get("judging")["videos"]}
        counted = [screens[id] for id in listed]
        assert paragraph == book["Methods"][0]["Methods"]
        assert self.client.get("downloads/methods.txt").text.startswith(paragraph)

        def said(pattern):
            return int(found[1]) if (found := re.search(pattern, paragraph)) else 0

        errors = sum(screen["counts"]["errors"] for screen in counted)
        assert errors == sum(totals["counts"]["errors"] for totals in results["totals"])
        assert errors == sum(row["Errors"] for row in book["Study totals"])
        assert all(
            each["pooled"] in paragraph and each["pooled"] in report for each in results["totals"]
        )

        problems = [each for screen in counted for each in screen["problems"]]
        flags = Counter(
            verdict
            for each in problems
            for verdict in (
                dict.fromkeys(each["raised"], "unjudged") | each["judgement"]["flags"]
            ).values()
        )
        phrases = (r"confirmed (\d+)", r"dismissed (\d+)", r"added (\d+) flag", r"(\d+) unjudged")
        for place, (verdict, phrase) in enumerate(zip(VERDICTS, phrases, strict=True), 1):
            assert flags[verdict] == sum(row[place] for row in results["flags"]) == said(phrase)
            assert flags[verdict] == str(book.get("Judgements")).count(f"({verdict})")
        standing = flags.total() - flags["dismissed"]
        assert standing == sum(video.get("flags", 0) for video in listed.values())
        assert standing == sum(map(int, re.findall(r'<dd><a href="#flags">(\d+)', report)))

        answers = Counter(each["judgement"]["changes_classification"] for each in problems)
        written = Counter(row["Changes classification"] for row in book.get("Judgements", []))
        assert (answers[True], answers[False]) == (written["yes"], written["no"])
        assert (
            answers[True] + answers[False] == results["weighed"] == said(r"Of (\d+) errors? judged")
        )
        assert answers[True] == said(r"(\d+) changed the classification")

        decisions = Counter((screen["decision"] or {}).get("decision", "") for screen in counted)
        written = Counter(row["Decision"] for row in book["Videos"])
        for name, phrase in (("keep", "keep the captions of"), ("exclude", "exclude")):
            assert decisions[name] == written[name] == said(rf"{phrase} (\d+)")

        copy = self.client.get("downloads/corrected.csv").content.decode("utf-8-sig")
        rows = [row for row in csv.DictReader(io.StringIO(copy)) if row["video_id"] in listed]
        used = said(r"of which (\d+)") if "of which" in paragraph else said(r"made (\d+) corr")
        assert used == sum(int(row["corrections"]) for row in rows)
        assert used == sum(row["In the copy"] == "yes" for row in book.get("Corrections", []))
        for row in rows:
            shown = (
                "" if row["decision"] == "exclude" else screens[row["video_id"]]["analysis_copy"]
            )
            assert "".join(row["text"].split()) == "".join(shown.split())


def marks_in(anything):
    return set(MARK.findall(str(anything)))


WEIGHTS = {
    Researcher.judge: 6,
    Researcher.correct: 4,
    Researcher.edit: 5,
    Researcher.keep_or_drop: 3,
    Researcher.settle: 3,
    Researcher.decide: 2,
    Researcher.undo: 2,
    Researcher.change_rules: 2,
    Researcher.correct_everything: 2,
    Researcher.add_problem: 1,
    Researcher.type_without_submitting: 1,
    Researcher.draw_sample: 1,
    Researcher.import_run: 1,
    Researcher.restart: 1,
}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_work_is_lost_and_every_output_agrees(tmp_path, seed):
    researcher = Researcher(tmp_path / "study", seed)
    for action in researcher.chance.choices(list(WEIGHTS), WEIGHTS.values(), k=STEPS):
        video = researcher.chance.choice(list(SPEECH))
        print(action.__name__, video)
        action(researcher, video)
        researcher.check()
