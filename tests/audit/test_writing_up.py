"""The methods paragraph and the workbook."""

import json

from studies import HEARD, PLANT, RULES, TRAY, WATER, export_row, new_study, sheets, tone

from capgauge.audit.collecting import add_export
from capgauge.audit.judging import Judge
from capgauge.audit.results import Results
from capgauge.audit.rules import declare
from capgauge.audit.study import Study
from capgauge.audit.verdicts import DECISIONS, Judgement
from capgauge.reports.study import study_workbook
from capgauge.reports.study_methods import methods
from capgauge.sets import CaptionSet


def test_methods_claim_no_judgement_that_was_not_made(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD))
    assert "No error has yet been judged" in methods(Results(study))
    for id, changes, claim in (
        (PLANT, False, "Of 1 error judged against the study's question, none changed"),
        (TRAY, True, "Of 2 errors judged against the study's question, 1 changed"),
    ):
        error = study.checked(id).mistakes[0].id
        Judge(study, id, "Aiko").judge(error, Judgement(changes_classification=changes))
        assert claim in methods(Results(study))


def test_methods_word_the_rules_and_every_decision(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD))
    declare(study.set, RULES, by="Aiko")
    Judge(study, PLANT, "Aiko").decide("keep")
    for decision in DECISIONS:
        Judge(study, WATER, "Aiko").decide(decision)
        paragraph = methods(Results(study))
        assert decision.split()[0] in paragraph.partition("We decided to")[2].partition(".")[0]
    assert "keep the captions of 1 video and code 1 video by hand." in paragraph
    assert "rule was “The first four found”, for the period “2026”." in paragraph


def test_methods_say_how_and_when_the_captions_were_collected(tmp_path):
    study = CaptionSet.create(tmp_path / "study")
    days = {PLANT: "2026-03-02", TRAY: "2026-03-01"}
    rows = [export_row(id, "hi") | {"scrapedAt": f"{day}T09:00:00Z"} for id, day in days.items()]
    (tmp_path / "export.json").write_text(json.dumps(rows))
    add_export(study, tmp_path / "export.json")
    assert "from 2026-03-01 to 2026-03-02 with Apify's" in methods(Results(Study(study)))


def test_the_workbook_opens_on_its_totals_adds_up_and_names_no_folder(tmp_path):
    study = new_study(tmp_path, heard=HEARD)
    (tmp_path / "sound.wav").write_bytes(tone())
    study.clip(PLANT).attach_audio(tmp_path / "sound.wav")
    book = sheets(study_workbook(Results(Study(study))))
    assert next(iter(book)) == "Study totals"
    for name in ("Study totals", "Videos", "Tokens"):
        assert [sum(row[key] or 0 for row in book[name]) for key in ("N", "Errors")] == [16, 7]
    assert tmp_path.name not in str(book)
