import pytest
from hypothesis import given
from hypothesis import strategies as st
from studies import CAPTIONS, HEARD, PLANT, TRAY, WATER, copies, new_study

from capgauge.audit.editing import Edit, edited
from capgauge.audit.judging import Judge, revision_of
from capgauge.audit.mistakes import mistakes_in
from capgauge.audit.remarks import Judgement
from capgauge.audit.results import Results
from capgauge.audit.revisions import StaleError
from capgauge.audit.study import Study, WithheldError
from capgauge.audit.transcribing import submit
from capgauge.errors import InputError
from capgauge.scoring import score
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript


@pytest.fixture
def study(tmp_path):
    return Study(new_study(tmp_path, heard=HEARD))


def fully_corrected(said, shown, language="en"):
    captions = Transcript.from_cues(map(Cue, shown.split("|")))
    [item] = score(said, captions, language=language, profile="plain").items
    edits = [Edit(*each.caption_offsets, each.reference) for each in mistakes_in(item)]
    return (
        "|".join(cue.text for cue in edited(captions, edits).cues) or edited(captions, edits).text
    )


@pytest.mark.parametrize(
    ("said", "shown", "expected"),
    [
        ("we do not add it", "We do add it.", "We do not add it."),
        ("Stop. Never add it", "Stop.|add it.", "Stop.|Never add it."),
        ("it is not", "It is.", "It is not."),
        ("water", "Please add clean water now.", "water."),
        ("one two five six", "one two three|four six", "one two five|six"),
    ],
)
def test_a_correction_lands_in_its_place_with_its_spaces(said, shown, expected):
    assert fully_corrected(said, shown) == expected


@pytest.mark.parametrize(
    ("said", "shown", "expected"),
    [
        ("水は入れないで", "水は入れて。", "水は入れないで。"),
        ("15分待つ", "50分待つ", "15分待つ"),
        ("150円です", "50円です", "150円です"),
        ("iPhoneを使う", "iPhneを使う", "iPhoneを使う"),
        ("はい、水です", "はい、ええと、水です。", "はい、水です。"),
    ],
)
def test_a_correction_adds_no_spaces_to_japanese(said, shown, expected):
    assert fully_corrected(said, shown, "ja") == expected


@pytest.mark.parametrize(
    ("text", "gone", "expected"),
    [
        ("Well, um, add it.", "um", "Well, add it."),
        ("Add it, um.", "um", "Add it."),
        ("Um, add it.", "Um", "add it."),
        ("Stop. Um. Add it.", "Um", "Stop. Add it."),
        ('She said "no" twice', "no", "She said twice"),
        ('She said "no way" twice', "way", 'She said "no" twice'),
        ("a well-known plant", "well", "a known plant"),
        ("a well-known plant", "known", "a well plant"),
        ("add um .5 grams", "um", "add .5 grams"),
        ("add it um\nnow", "um", "add it\nnow"),
    ],
)
def test_deleted_words_take_their_own_punctuation_with_them(text, gone, expected):
    start = text.index(gone)
    assert edited(Transcript(text), [Edit(start, start + len(gone), "")]).text == expected


def test_the_corrected_copy_has_no_spaces_inside_japanese_sentences(tmp_path):
    study = Study(CaptionSet.create(tmp_path / "study", profile="plain"))
    study.set.add_clip("talk", reference=Transcript("水は入れないでください。15分待ちます。"))
    cues = [
        Cue("水は入れ\nて", 0, 900),
        Cue("ください。", 900, 1500),
        Cue("15分待ちます。", 1500, 2500),
    ]
    with study.set.writing_run("mine", "import") as run:
        run.store("talk", captions=Transcript.from_cues(cues))
    [lost] = study.checked("talk").mistakes
    Judge(study, "talk", "Ben").correct(lost.id, lost.reference, "heard")
    assert copies(study) == {"talk": "水は入れないでください。15分待ちます。"}


WORDS = st.lists(
    st.sampled_from(["we", "not", "add", "5", "water.", "it,"]), min_size=1, max_size=12
)


@given(WORDS, WORDS, WORDS)
def test_correcting_every_error_leaves_none(said, first, second):
    corrected = fully_corrected(" ".join(said), f"{' '.join(first)}|{' '.join(second)}")
    assert score(" ".join(said), corrected.replace("|", " "), profile="plain").total.errors == 0


def test_corrections_leave_the_captions_between_two_spans_alone(tmp_path):
    study = Study(CaptionSet.create(tmp_path / "study", profile="plain"))
    study.set.add_clip("talk", seconds=12)
    submit(
        study.set, "talk", [Cue("add fifteen", 0, 2000), Cue("Never stir", 10_000, 12_000)], by="A"
    )
    cues = [
        Cue("add fifty", 0, 2000),
        Cue("good words", 5000, 7000),
        Cue("Ever stir", 10_000, 12_000),
    ]
    with study.set.writing_run("mine", "import") as run:
        run.store("talk", captions=Transcript.from_cues(cues))
    for mistake in study.checked("talk").mistakes:
        Judge(study, "talk", "A").correct(mistake.id, mistake.reference, "heard")
    assert copies(study) == {"talk": "add fifteen good words Never stir"}


def test_corrections_change_the_copy_and_not_the_rate(study):
    [lost] = study.checked(TRAY).mistakes
    judge = Judge(study, TRAY, "Ben")
    with pytest.raises(InputError, match="why"):
        judge.correct(lost.id, "not", " ")
    judge.correct(lost.id, "not", "clearly said")
    Judge(study, WATER, "Ben").decide("exclude", "invented")
    [made] = study.verdicts(TRAY).corrections.values()
    assert (made.was, made.now, made.by, made.reason) == ("", "not", "Ben", "clearly said")
    assert copies(study)[TRAY] == "We do not add water until the tray is level."
    assert copies(study)[WATER] == ""
    assert Results(study).totals[0].counts.errors == 7
    judge.drop(made.id)
    assert copies(study)[TRAY] == CAPTIONS[TRAY]


def test_flags_are_confirmed_dismissed_or_added(study):
    [lost] = study.checked(TRAY).mistakes
    judge = Judge(study, TRAY, "Ben")
    for flags in ({"negation": "added"}, {"number": "confirmed"}, {"colour": "added"}):
        with pytest.raises(InputError):
            judge.judge(lost.id, Judgement(flags))
    judge.judge(lost.id, Judgement({"negation": "dismissed"}))
    judge.judge(lost.id, Judgement({"negation": "confirmed", "unit": "added"}, True))
    gone = judge.add(Judgement({"name": "added"}))
    judge.add(Judgement({"speaker": "added"}, at=1.5))
    judge.drop(gone)
    results = Results(study)
    assert {
        kind: results.flag_verdicts.get(kind) for kind in ("negation", "unit", "speaker", "name")
    } == {
        "negation": {"confirmed": 1},
        "unit": {"added": 1},
        "speaker": {"added": 1},
        "name": None,
    }
    assert results.classification_changes == {TRAY: 1}


def test_a_judgement_survives_an_edit_elsewhere_in_the_reference(study):
    [lost] = study.checked(TRAY).mistakes
    Judge(study, TRAY, "Ben").judge(lost.id, Judgement({"negation": "confirmed"}))
    submit(study.set, TRAY, [Cue("so " + HEARD[TRAY])], by="Aiko", reason="missed a word")
    assert Results(study).flag_verdicts["negation"] == {"confirmed": 1}


def test_a_stale_tab_cannot_judge(study):
    seen = revision_of(study.checked(TRAY), study.verdicts(TRAY))
    first = Judge(study, TRAY, "Aiko", seen)
    first.decide("recheck")
    first.decide("correct")
    with pytest.raises(StaleError):
        Judge(study, TRAY, "Ben", seen).decide("exclude")
    assert study.verdicts(TRAY).decision.decision == "correct"


def test_nothing_is_judged_before_it_is_transcribed(tmp_path):
    with pytest.raises(WithheldError):
        Judge(Study(new_study(tmp_path)), PLANT, "Ben").decide("keep")


def test_keeping_the_captions_as_they_are_leaves_out_earlier_corrections(study):
    judge = Judge(study, TRAY, "Ben")
    judge.correct(study.checked(TRAY).mistakes[0].id, "not", "heard")
    judge.decide("keep")
    assert copies(study)[TRAY] == CAPTIONS[TRAY]
    judge.decide(None)
    assert "do not add" in copies(study)[TRAY]


def test_undo_takes_back_each_change_in_turn(study):
    [lost] = study.checked(TRAY).mistakes
    judge = Judge(study, TRAY, "Ben")
    changes = [
        lambda: judge.judge(lost.id, Judgement({"negation": "confirmed"}, True, "a note")),
        lambda: judge.correct(lost.id, "not", "heard"),
        lambda: judge.correct(lost.id, "never", "heard again"),
        lambda: judge.add(Judgement({"speaker": "added"}, note="who?")),
        lambda: judge.drop(study.verdicts(TRAY).problems[-1].id),
        lambda: judge.decide("exclude", "reversed"),
        lambda: judge.decide(None),
        lambda: judge.judge(lost.id, Judgement()),
    ]
    states = []
    for change in changes:
        states.append(study.verdicts(TRAY).standing)
        change()
        assert study.verdicts(TRAY).standing != states[-1]
    for state in reversed(states):
        judge.undo()
        assert Study(study.set).verdicts(TRAY).standing == state
    with pytest.raises(InputError, match="nothing to undo"):
        judge.undo()


def test_an_added_problem_lies_within_the_video(study):
    judge = Judge(study, TRAY, "Ben")
    for at, fault in ((90, "ends at 3 s"), (-1, "below 0")):
        with pytest.raises(InputError, match=fault):
            judge.add(Judgement({"speaker": "added"}, at=at))
    judge.add(Judgement({"speaker": "added"}, at=90), sound_seconds=120)
    assert Results(study).flag_verdicts["speaker"] == {"added": 1}
