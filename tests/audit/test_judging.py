import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from studies import CAPTIONS, HEARD, PLANT, TRAY, WATER, new_study, originals

from capgauge.audit.editing import Edit, edited
from capgauge.audit.judging import Judge, revision_of
from capgauge.audit.mistakes import mistakes_in
from capgauge.audit.results import Results
from capgauge.audit.revisions import StaleError
from capgauge.audit.study import Study, WithheldError
from capgauge.audit.transcribing import submit
from capgauge.audit.verdicts import DECISIONS, Judgement
from capgauge.errors import CapgaugeError, InputError
from capgauge.reports.study import corrected_copy
from capgauge.scoring import score
from capgauge.transcript import Cue, Transcript


@pytest.fixture
def study(tmp_path):
    return Study(new_study(tmp_path, heard=HEARD))


def copies(study):
    rows = csv.DictReader(io.StringIO(corrected_copy(Results(study)).decode("utf-8-sig")))
    return {row["video_id"]: row["text"] for row in rows}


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


def test_a_correction_adds_no_spaces_to_japanese():
    assert fully_corrected("水は入れないで", "水は入れて。", "ja") == "水は入れないで。"


WORDS = st.lists(
    st.sampled_from(["we", "not", "add", "5", "water.", "it,"]), min_size=1, max_size=12
)


@given(WORDS, WORDS, WORDS)
def test_correcting_every_error_leaves_none(said, first, second):
    corrected = fully_corrected(" ".join(said), f"{' '.join(first)}|{' '.join(second)}")
    assert score(" ".join(said), corrected.replace("|", " "), profile="plain").total.errors == 0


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
    judge.withdraw(lost.id)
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
    judge.judge(gone, Judgement())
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


def _first_error(study, id):
    return next((each.id for each in study.checked(id).mistakes), "none")


ACTIONS = [
    lambda study, id, text: submit(study.set, id, [Cue(text)], by="A", reason="again"),
    lambda study, id, text: submit(study.set, id, [Cue(text, 500, 2000)], by="A", reason="span"),
    lambda study, id, text: submit(study.set, id, [Cue(text)], by="B", listener="second"),
    lambda study, id, text: study.settle(id, {0: text}, by="A"),
    lambda study, id, text: Judge(study, id, "A").correct(_first_error(study, id), text, "why"),
    lambda study, id, text: Judge(study, id, "A").withdraw(_first_error(study, id)),
    lambda study, id, text: Judge(study, id, "A").add(Judgement({"speaker": "added"}, note=text)),
    lambda study, id, text: Judge(study, id, "A").decide(DECISIONS[len(text) % len(DECISIONS)]),
]
TEXTS = st.sampled_from(
    ["", "[?]", "i [?] a plan", "=1+1", "水です", "we do\n\nnot", *HEARD.values()]
)
STEP = st.tuples(st.sampled_from(ACTIONS), st.sampled_from([PLANT, TRAY]), TEXTS)


@settings(max_examples=20)
@given(st.lists(STEP, min_size=8, max_size=20))
def test_no_sequence_of_actions_touches_an_original(tmp_path_factory, steps):
    study = Study(new_study(tmp_path_factory.mktemp("study"), heard={PLANT: HEARD[PLANT]}))
    before = originals(study.set)
    for action, id, text in steps:
        try:
            action(study, id, text)
        except CapgaugeError:
            continue
        Results(study)
    assert before and originals(study.set) == before
    fresh = Study(study.set)
    assert (copies(study), Results(study).totals) == (copies(fresh), Results(fresh).totals)
