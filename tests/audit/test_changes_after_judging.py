"""Work stays with its place in the captions, or is listed, whatever changes around it."""

from dataclasses import replace

import pytest
from studies import RULES, TRAY, copies, new_study, sheets

from capgauge.audit import verdicts
from capgauge.audit.judging import Judge
from capgauge.audit.remarks import Judgement
from capgauge.audit.results import Results
from capgauge.audit.rules import declare
from capgauge.audit.study import Study
from capgauge.audit.transcribing import submit
from capgauge.reports.study import study_workbook
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript

CONFIRMED = Judgement({"negation": "confirmed"}, True, "reverses the advice")


def studied(folder, heard, captions):
    return Study(new_study(folder, {TRAY: captions}, {TRAY: heard}, failed=(), language="en"))


def judge(study):
    return Judge(study, TRAY, "Aiko")


def edit(study, text):
    submit(study.set, TRAY, [Cue(text)], by="Aiko", reason="heard it again")


def correct(study, place=0):
    mistake = study.checked(TRAY).mistakes[place]
    judge(study).correct(mistake.id, mistake.reference, "heard")


def settle(study, text):
    submit(study.set, TRAY, [Cue(text)], by="Ben", listener="second")
    differences = study.agreement(TRAY).differences
    study.settler(TRAY).settle(dict(enumerate(each.second for each in differences)), by="both")


def use_fair(study):
    declare(study.set, replace(RULES, profile="fair"), by="Aiko")


def reasons(study):
    return [each.why for each in study.verdicts(TRAY).to_review]


@pytest.mark.parametrize(
    "change",
    [
        lambda study: edit(study, "you cannot water fifteen plants"),
        lambda study: edit(study, "you can't wash fifteen plants"),
        lambda study: edit(study, "so we can't water fifteen plants"),
        lambda study: settle(study, "You can not water fifteen plants."),
        use_fair,
    ],
)
def test_a_judgement_stays_with_its_place_in_the_captions(tmp_path, change):
    study = studied(tmp_path, "you can't water fifteen plants", "You can water 15 plants.")
    judge(study).judge(study.checked(TRAY).mistakes[0].id, CONFIRMED)
    change(study)
    results = Results(study)
    assert results.flag_verdicts["negation"] == {"confirmed": 1}
    assert (results.classification_changes, results.not_counted) == ({TRAY: 1}, [])
    assert study.verdicts(TRAY).problems[0].judgement == CONFIRMED


@pytest.mark.parametrize(
    ("heard", "why"), [("you can water it", "no_error"), ("you could water it", "reworded")]
)
def test_a_judgement_that_no_longer_applies_is_listed_to_keep_or_drop(tmp_path, heard, why):
    study = studied(tmp_path, "you can't water it", "You can water it.")
    judge(study).judge(study.checked(TRAY).mistakes[0].id, CONFIRMED)
    edit(study, heard)
    assert (reasons(study), Results(study).classification_changes) == ([why], {})
    [listed] = sheets(study_workbook(Results(study)))["Not counted"]
    assert CONFIRMED.note in listed["Said"] and listed["Waiting to be kept or dropped"] == "yes"
    [id] = study.verdicts(TRAY).remarks
    judge(study).keep(id)
    assert (reasons(study), Results(study).classification_changes) == ([], {TRAY: 1})
    judge(study).undo()
    judge(study).drop(id)
    assert (reasons(study), Results(study).classification_changes) == ([], {})


def test_work_comes_back_by_itself_when_its_error_does(tmp_path):
    study = studied(tmp_path, "give it fifteen drops", "Give it 15 drops.")
    judge(study).judge(study.checked(TRAY).mistakes[0].id, Judgement({}, False))
    use_fair(study)
    assert (reasons(study), Results(study).weighed) == (["no_error"], 0)
    declare(study.set, RULES, by="Aiko", reason="back")
    assert (reasons(study), Results(study).weighed) == ([], 1)


def test_two_errors_that_an_edit_joins_keep_both_judgements_and_corrections(tmp_path):
    study = studied(tmp_path, "never take two", "Ever take ten.")
    for place, mistake in enumerate(study.checked(TRAY).mistakes):
        judge(study).judge(mistake.id, Judgement({}, True))
        correct(study, place)
    edit(study, "never make two")
    assert len(study.checked(TRAY).mistakes) == 1
    assert (Results(study).weighed, copies(study)[TRAY]) == (2, "never take two.")
    correct(study)
    assert (reasons(study), copies(study)[TRAY]) == ([], "never make two.")


def test_correcting_again_replaces_the_earlier_correction(tmp_path):
    study = studied(tmp_path, "we do not add water", "we do add water")
    correct(study)
    edit(study, "we did not add water")
    assert copies(study)[TRAY] == "we do not add water"
    correct(study)
    assert (copies(study)[TRAY], reasons(study)) == ("we did not add water", [])


@pytest.mark.parametrize("heard", ["wait fifty days", "wait sixteen days"])
def test_a_correction_of_words_no_longer_heard_leaves_the_copy_until_it_is_kept(tmp_path, heard):
    study = studied(tmp_path, "wait fifteen days", "wait fifty days")
    correct(study)
    edit(study, heard)
    assert copies(study)[TRAY] == "wait fifty days"
    judge(study).keep(study.verdicts(TRAY).to_review[0].remark.id)
    assert copies(study)[TRAY] == "wait fifteen days"


def test_work_stays_with_its_run(tmp_path):
    caption_set = CaptionSet.create(tmp_path / "talks", profile="plain")
    caption_set.add_clip(TRAY, reference=Transcript("we do not add water"))

    def add_run(name, text):
        with caption_set.writing_run(name, "import") as run:
            run.store(TRAY, captions=Transcript(text))
            run.finish()

    study = Study(caption_set)
    add_run("old", "so so we do not add water")
    correct(study)
    judge(study).decide("correct")
    add_run("second", "we do not add water")
    assert (copies(study)[TRAY], reasons(study)) == ("we do not add water", ["other_run"] * 2)
    for each in study.verdicts(TRAY).to_review:
        judge(study).keep(each.remark.id)
    assert (copies(study)[TRAY], reasons(study)) == ("we do not add water", [])
    assert (Results(study).runs, Results(study).decisions) == (["second"], {})
    earlier = Study(caption_set, [caption_set.run("old")])
    assert (copies(earlier)[TRAY], Results(earlier).decisions) == (
        "we do not add water",
        {"correct": 1},
    )


def test_work_stands_when_only_the_scoring_has_changed(tmp_path):
    study = studied(tmp_path, "we do not add water", "we do add water")
    judge(study).judge(study.checked(TRAY).mistakes[0].id, CONFIRMED)
    correct(study)
    no_errors = replace(study.checked(TRAY), mistakes=())
    found = verdicts.verdicts_on(no_errors, study.set.entries("judged", "corrected"))
    assert [each.judgement for each in found.problems] == [CONFIRMED]
    assert found.analysis_copy(no_errors.captions).text == "we do not add water"
