"""Studies whose log was written in set format 1."""

import hashlib
import json
import tarfile
from collections import Counter

import pytest
from studies import TRAY, copies, new_study, sheets

from capgauge.audit.judging import Judge
from capgauge.audit.results import Results
from capgauge.audit.study import Study
from capgauge.audit.transcribing import submit
from capgauge.reports.study import study_workbook
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript

BLANK = {"flags": {}, "changes_classification": None, "note": "", "at": None}


def old_id(offsets, heard, shown):
    written = json.dumps([offsets, heard.casefold(), shown], ensure_ascii=False) + "\n"
    return hashlib.sha256(written.encode()).hexdigest()[:16]


def log_judgement(caption_set, offsets, heard, shown, **judgement):
    words = {"error": old_id(offsets, heard, shown), "reference": heard, "captions": shown}
    caption_set.log("judged", clip=TRAY, by="Mia", **words, judgement=BLANK | judgement)


def log_correction(caption_set, offsets, was, now):
    place = {"error": old_id(offsets, now, was), "start": offsets[0], "end": offsets[1]}
    caption_set.log("corrected", clip=TRAY, by="Mia", **place, was=was, now=now, reason="heard")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".scratch" not in path.parts)
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def stored(corpora, tmp_path):
    with tarfile.open(corpora / "cases" / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "study"


@pytest.mark.parametrize("finds_errors", [True, False])
def test_a_stored_study_opens_whole_and_unchanged(stored, monkeypatch, finds_errors):
    if not finds_errors:
        monkeypatch.setattr("capgauge.audit.study.mistakes_in", lambda *_: ())
    before, study = contents(stored), Study(CaptionSet(stored))
    results = Results(study)
    book = sheets(study_workbook(results))
    flags = sum(results.flag_verdicts.values(), Counter())
    assert (flags["dismissed"], results.decisions.total(), len(book["Corrections"])) == (2, 12, 15)
    # The first video was settled after it was judged, and then corrected a second time.
    assert flags["confirmed"] == 10 + finds_errors
    assert {row["Video"] for row in book["Not counted"]} == {"7400000000000000001"}
    assert copies(study)["7400000000000000001"].startswith("Don't rinse")
    assert copies(study)["7400000000000000009"].endswith("It was not fine, not at all.")
    assert contents(stored) == before


def test_old_work_is_carried_on_and_undone(stored):
    study, id = Study(CaptionSet(stored)), "7400000000000000002"
    log = (stored / "log.jsonl").read_bytes()
    submit(study.set, id, [Cue("I ran fifteen miles in my first week.")], by="Mia", reason="again")
    Judge(study, id, "Mia").undo()  # the decision to exclude it
    assert copies(study)[id] == "I ran fifteen kilometres in my first week."
    assert study.verdicts(id).problems[0].judgement.flags == {"number": "confirmed"}
    assert (stored / "log.jsonl").read_bytes().startswith(log)


def test_a_judgement_is_placed_by_its_id_among_like_words(tmp_path):
    caption_set = new_study(tmp_path, {TRAY: "do it and do it"}, {TRAY: "do it and don't it"})
    log_judgement(caption_set, [10, 12], "do not", "do", flags={"name": "confirmed"})
    log = caption_set.path / "log.jsonl"
    log.write_text(log.read_text().replace('"time": "20', '"time": "19'))  # by a slow clock
    [problem] = Study(caption_set).verdicts(TRAY).problems
    assert (problem.remark.place[:2], problem.flags["name"]) == ((10, 12), "confirmed")


def test_old_corrections_are_made_once_and_only_on_their_own_run(tmp_path):
    caption_set = CaptionSet.create(tmp_path / "talks", profile="plain")
    caption_set.add_clip(TRAY, reference=Transcript("we did not add water"))
    study = Study(caption_set)
    with caption_set.writing_run("a", "import") as run:
        run.store(TRAY, captions=Transcript("we do add water now"))
    log_correction(caption_set, [5, 5], "", "not")
    log_correction(caption_set, [3, 5], "do", "did not")
    log_correction(caption_set, [16, 19], "now", "")
    caption_set.log("correction withdrawn", clip=TRAY, by="Mia", error=old_id([16, 19], "", "now"))
    assert copies(study)[TRAY] == "we did not add water now"
    with caption_set.writing_run("b", "import") as run:
        run.store(TRAY, captions=Transcript("we did not add water"))
    details = json.loads((path := run.folder / "run.json").read_text())
    path.write_text(json.dumps(details | {"started": "2999-01-01T00:00:00+00:00"}))
    assert copies(study)[TRAY] == "we did not add water"
    assert [each.remark.run for each in study.verdicts(TRAY).to_review] == ["a", "a"]


def test_a_note_that_went_with_its_last_flag_is_back_and_a_damaged_entry_is_listed(tmp_path):
    caption_set = new_study(tmp_path, {TRAY: "we add it"}, {TRAY: "we add it"})
    for id, note in (("added-1", "who speaks?"), ("added-2", "")):
        caption_set.log("judged", clip=TRAY, by="Mia", error=id, judgement=BLANK | {"note": note})
    log_correction(caption_set, [3, 6], "had", "hid")
    found = Study(caption_set).verdicts(TRAY)
    assert [each.judgement.note for each in found.problems] == ["who speaks?"]
    assert [each.why for each in found.to_review] == ["unplaced"]
