"""The methods paragraph and the workbook."""

import json

from studies import HEARD, PLANT, RULES, TRAY, WATER, export_row, new_study, sheets, tone

from capgauge.audit.collecting import add_export
from capgauge.audit.judging import Judge
from capgauge.audit.remarks import DECISIONS, Judgement
from capgauge.audit.results import Results
from capgauge.audit.rules import declare
from capgauge.audit.sample import draw_sample
from capgauge.audit.study import Study
from capgauge.reports.study import study_page, study_workbook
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
    assert "keep the captions of 1 video as they were and code 1 video by hand." in paragraph
    assert (
        "period 2026, videos in English were chosen by the rule “The first four found”."
        in paragraph
    )


def test_methods_say_how_and_when_the_captions_were_collected(tmp_path):
    study = CaptionSet.create(tmp_path / "study")
    days = {PLANT: "2026-03-02", TRAY: "2026-03-01"}
    rows = [export_row(id, "hi") | {"scrapedAt": f"{day}T09:00:00Z"} for id, day in days.items()]
    (tmp_path / "export.json").write_text(json.dumps(rows))
    add_export(study, tmp_path / "export.json")
    assert "between 1 March 2026 and 2 March 2026, using Apify's" in methods(Results(Study(study)))


def test_the_workbook_opens_on_its_totals_adds_up_and_names_no_folder(tmp_path):
    study = new_study(tmp_path, heard=HEARD)
    (tmp_path / "sound.wav").write_bytes(tone())
    study.clip(PLANT).attach_audio(tmp_path / "sound.wav")
    book = sheets(study_workbook(Results(Study(study))))
    assert next(iter(book)) == "Study totals"
    for name in ("Study totals", "Videos", "Tokens"):
        assert [sum(row[key] or 0 for row in book[name]) for key in ("N", "Errors")] == [16, 7]
    assert tmp_path.name not in str(book)


def test_methods_name_tiktok_and_each_language_and_read_as_prose(tmp_path):
    texts = {PLANT: "a b", TRAY: "c d", WATER: "水を入れてください"}
    study = Study(new_study(tmp_path, texts | {PLANT: "a x"}, texts))
    repeat = export_row(PLANT, None, "duplicate_input")
    (tmp_path / "more.json").write_text(json.dumps([repeat, repeat]))
    add_export(study.set, tmp_path / "more.json")
    study.set.change_settings(language="en")
    paragraph = methods(Results(study))
    for words in (
        "the captions of TikTok videos",
        "We set aside 2 repeated links. Of 4 videos, 3 had captions; 1 had no public captions.",
        "We scored 3 videos (2 in English and 1 in Japanese).",
        "was 25.0% (too few videos for a useful confidence interval), with 1 substitution in",
    ):
        assert words in paragraph


def test_the_report_counts_flags_as_they_were_judged_and_gives_no_verdict(tmp_path, cli):
    study = Study(new_study(tmp_path, heard={TRAY: HEARD[TRAY]}))
    judge = Judge(study, TRAY, "Aiko")
    judge.judge(study.checked(TRAY).mistakes[0].id, Judgement({"negation": "dismissed"}))
    for kind in ("speaker", "name"):
        judge.add(Judgement({kind: "added"}))
    page = study_page(Results(study)).decode()
    assert '<a href="#flags">2</a>' in page and "1 name, 1 speaker" in page
    assert "usable" not in page and "1 negation" not in page
    counts = json.loads(cli("report", study.set.path, "--study", "--json").stdout)["flag_counts"]
    assert {kind: count for kind, count in counts.items() if count} == {"name": 1, "speaker": 1}


def test_a_no_on_an_unflagged_error_is_in_the_workbook(tmp_path):
    study = Study(new_study(tmp_path, heard={PLANT: HEARD[PLANT]}))
    article = study.checked(PLANT).mistakes[0]
    Judge(study, PLANT, "Aiko").judge(article.id, Judgement(changes_classification=False))
    [row] = sheets(study_workbook(Results(study)))["Judgements"]
    assert (row["Flags"], row["Changes classification"]) == ("", "no")
    assert row["Captions in context"] == "I water ⟦a⟧ red plan."


def test_work_outside_the_sample_is_listed_and_not_counted(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD))
    Judge(study, PLANT, "Aiko").decide("keep")
    Judge(study, TRAY, "Aiko").decide("exclude")
    Judge(study, TRAY, "Aiko").correct(study.checked(TRAY).mistakes[0].id, "not", "heard")
    draw_sample(study.set, [PLANT], 1, "1", by="Aiko")
    results = Results(study)
    book = sheets(study_workbook(results))
    assert results.decisions == {"keep": 1} and "We made" not in methods(results)
    assert [row["Decision"] for row in book["Videos"]] == ["keep", "", "", ""]
    assert sorted(row["Kind"] for row in book["Not counted"]) == ["Correction", "Decision"]
