import pytest
from studies import HEARD, PLANT, TRAY, new_study

from capgauge.audit import proofreading
from capgauge.audit.results import Results
from capgauge.audit.revisions import StaleError
from capgauge.audit.study import Study
from capgauge.audit.transcribing import blind_transcription, save, sheet, submit
from capgauge.errors import InputError
from capgauge.reports.study_methods import methods
from capgauge.scoring import Counts
from capgauge.transcript import Cue, Transcript


@pytest.fixture
def study(tmp_path):
    return new_study(tmp_path, language="en")


def test_typing_is_kept_but_is_no_reference(study):
    save(study, PLANT, [Cue("i wat", 0, 900)])
    clip = study.clip(PLANT)
    assert sheet(clip).passages == (Cue("i wat", 0, 900),)
    assert (clip.reference(), clip.spans) == (None, ())


def test_a_stale_tab_can_neither_save_nor_submit(study):
    seen = sheet(study.clip(PLANT)).revision
    saved = save(study, PLANT, [Cue("first tab")], revision=seen)
    assert save(study, PLANT, [Cue("first tab")], revision=seen) == saved  # its answer was lost
    with pytest.raises(StaleError):
        save(study, PLANT, [Cue("second tab")], revision=seen)
    with pytest.raises(StaleError):
        submit(study, PLANT, [Cue("second tab")], by="Ben", revision=seen)
    assert sheet(study.clip(PLANT)) == saved


def test_an_edit_after_submitting_is_logged_as_not_blind(study):
    submit(study, PLANT, [Cue("i water", 0, 1500)], by="Aiko")
    assert study.clip(PLANT).spans == ((0, 1500),)
    with pytest.raises(InputError, match="why"):
        submit(study, PLANT, [Cue("i water a red plan")], by="Aiko")
    submit(study, PLANT, [Cue("i water a red plan")], by="Aiko", reason="heard it again")
    assert [entry["blind"] for entry in study.entries(clip=PLANT)] == [True, False]
    assert study.clip(PLANT).spans == ()
    assert blind_transcription(study.clip(PLANT), "first").transcript.text == "i water"
    assert "1 video it was edited after the captions could be seen" in methods(
        Results(Study(study))
    )


def test_editing_a_supplied_reference_keeps_its_cues_and_marks_no_spans(study):
    cues = [Cue("i water", 0, 900, "Ann"), Cue("the plant", 800, 2000, "Bob")]
    study.clip(PLANT).set_reference(Transcript.from_cues(cues), "subtitles")
    submit(study, PLANT, [Cue("i water", 0, 900), Cue("it", 800, 2000)], by="Aiko", reason="typo")
    clip = study.clip(PLANT)
    assert clip.reference().transcript.cues == (cues[0], Cue("it", 800, 2000, "Bob"))
    assert (clip.reference().made, clip.spans) == ("subtitles", ())


@pytest.mark.parametrize(
    "passages",
    [
        [],
        [Cue("a", 5, 5)],
        [Cue("a", -1, 5)],
        [Cue("a", 0, None)],
        [Cue("a", 0, 10), Cue("b")],
        [Cue("a", 0, 10), Cue("b", 9, 20)],
    ],
)
def test_spans_that_make_no_sense_are_refused(study, passages):
    with pytest.raises(InputError):
        submit(study, PLANT, passages, by="Aiko")
    assert not study.clip(PLANT).has_reference


def test_the_second_listener_gets_the_spans_and_none_of_the_words(study):
    with pytest.raises(InputError, match="not submitted"):
        sheet(study.clip(PLANT), "second")
    submit(study, PLANT, [Cue("i water", 0, 1500)], by="Aiko")
    assert sheet(study.clip(PLANT), "second").passages == (Cue("", 0, 1500),)
    own = [Cue("i waited", 0, 1500)]
    with pytest.raises(InputError, match="someone else"):
        submit(study, PLANT, own, by="aiko", listener="second")
    submit(study, PLANT, own, by="Ben", listener="second")
    with pytest.raises(InputError, match="cannot be changed"):
        submit(study, PLANT, own, by="Ben", listener="second")
    assert study.clip(PLANT).reference().transcript.text == "i water"


@pytest.mark.parametrize(
    ("first", "second", "differences"),
    [
        (["we do [?] water now"], ["we do add water now"], [("[?]", "add")]),
        (["we do add it"], ["we do [?] it"], [("add", "[?]")]),
        (["we do add water"], ["we do not add"], [("", "not"), ("water", "")]),
        (["Stop here.", "add it"], ["Stop here.", "never add it"], [("", "never")]),
        (["水は[?]入れて"], ["水はまだ入れないで"], [("[?]", "まだ"), ("て", "ないで")]),
    ],
)
def test_settling_for_the_second_listener_gives_their_text(tmp_path, first, second, differences):
    study = Study(new_study(tmp_path))
    for listener, texts in (("first", first), ("second", second)):
        cues = [Cue(text, 1000 * at, 1000 * at + 900) for at, text in enumerate(texts)]
        submit(study.set, TRAY, cues, by=listener, listener=listener)
    before = study.agreement(TRAY)
    assert [(each.first, each.second) for each in before.differences] == differences
    wording = dict(enumerate(words for _, words in differences))
    study.settle(TRAY, wording, by="both", revision=before.revision)
    assert [cue.text for cue in study.checked(TRAY).reference.cues] == second
    after = study.agreement(TRAY)
    assert (after.differences, after.counts) == ((), before.counts)
    with pytest.raises(StaleError):
        study.settle(TRAY, wording, by="both", revision=before.revision)


def test_settling_for_the_first_listener_leaves_the_reference_blind(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD))
    submit(study.set, PLANT, [Cue("I water the bread plant.")], by="Ben", listener="second")
    assert not Results(study).rows[0].settled
    study.settle(PLANT, {}, by="both")
    results = Results(study)
    assert (results.rows[0].settled, results.rows[0].edits_not_blind) == (True, 0)
    assert results.totals[0].between_listeners == Counts(5, 1)
    assert "agreement was 80.0%" in methods(results)


def test_a_draft_without_times_is_proofread_by_its_sentences(study):
    study.add_clip("talk", draft=Transcript("はい。ご視聴ありがとう。水です。"))
    seen = proofreading.proof(study.clip("talk"))
    assert len(seen.sentences) == 3
    saved = proofreading.save(
        study, "talk", ["はい。", "", "氷です。"], [0], revision=seen.revision
    )
    assert (saved.checked, study.clip("talk").has_reference) == ((0,), False)
    with pytest.raises(StaleError):
        proofreading.finish(study, "talk", by="Aiko", revision=seen.revision)
    proofreading.finish(study, "talk", by="Aiko", revision=saved.revision)
    assert study.clip("talk").reference().transcript.text == "はい。\n\n氷です。"
