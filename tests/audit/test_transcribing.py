import pytest
from studies import PLANT, TRAY, new_study

from capgauge.audit import proofreading
from capgauge.audit.results import Results
from capgauge.audit.revisions import StaleError
from capgauge.audit.study import Study
from capgauge.audit.transcribing import blind_transcription, save, sheet, submit
from capgauge.errors import InputError
from capgauge.reports.study_methods import methods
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
    assert "revised 1 transcript after the captions could be seen" in methods(Results(Study(study)))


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


def test_a_span_lies_within_the_video(study):
    with pytest.raises(InputError, match="ends at 3 s"):
        submit(study, PLANT, [Cue("i water", 1000, 60_000)], by="Aiko")
    assert (study.clip(PLANT).has_reference, study.clip(PLANT).spans) == (False, ())
    submit(study, PLANT, [Cue("i water", 1000, 3400)], by="Aiko")  # 3 is rounded
    submit(study, TRAY, [Cue("we do", 1000, 60_000)], by="Aiko", sound_seconds=61)


def test_an_edit_under_way_outlives_a_new_reference(study):
    submit(study, PLANT, [Cue("i water")], by="Aiko")
    save(study, PLANT, [Cue("i water the plant")])
    study.clip(PLANT).set_reference(Transcript("i waited"), "blind", replace=True)
    kept = sheet(study.clip(PLANT))
    assert (kept.passages, kept.typed_over_another) == ((Cue("i water the plant"),), True)


def test_the_gaps_in_a_draft_are_offered_and_join_it_only_with_speech(study):
    cues = [Cue("one", 2000, 3000), Cue("two", 3200, 4000), Cue("four", 7000, 8000)]
    clip = study.add_clip("talk", seconds=10, draft=Transcript.from_cues(cues))
    seen = proofreading.proof(clip)
    gaps = [seen.sentences[place][1:3] for place in sorted(seen.gaps)]
    assert gaps == [(0, 2000), (4000, 7000), (8000, 10_000)]
    saved = proofreading.save(study, "talk", ["", "one", "two", "three", "four", ""], [0, 1, 3])
    assert (saved.checked, saved.gaps) == ((0, 1, 3), {0, 5})
    assert clip.draft().cues == (*cues[:2], Cue("three", 4000, 7000), cues[2])
    added = proofreading.add_sentence(study, "talk", 2)
    assert (added.sentences[2], added.checked) == (Cue("", 3000, 3200), (0, 1, 4))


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
