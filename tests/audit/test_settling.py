import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from studies import HEARD, PLANT, TRAY, new_study

from capgauge.audit.results import Results
from capgauge.audit.revisions import StaleError
from capgauge.audit.study import Study
from capgauge.audit.transcribing import passages_of, save, sheet, submit
from capgauge.errors import InputError
from capgauge.reports.study_methods import methods
from capgauge.scoring import Counts
from capgauge.transcript import Cue, Transcript


def spans(texts):
    return [Cue(text, 1000 * at, 1000 * at + 900) for at, text in enumerate(texts)]


def listened(folder, first, second):
    study = Study(new_study(folder, {TRAY: " ".join(first) or "x"}, failed=()))
    for listener, texts in (("first", first), ("second", second)):
        submit(study.set, TRAY, spans(texts), by=listener, listener=listener)
    return study


def settled(study, *sides):
    """The reference's passages, once each difference has gone to the next of `sides`."""
    differences = study.agreement(TRAY).differences
    sides = sides * len(differences)
    wording = {place: getattr(each, sides[place]) for place, each in enumerate(differences)}
    study.settler(TRAY).settle(wording, by="both")
    return [cue.text for cue in passages_of(study.checked(TRAY).reference)]


@pytest.mark.parametrize(
    ("first", "second", "differences"),
    [
        (["we do [?] water now"], ["we do add water now"], [("[?]", "add")]),
        (["we do add it"], ["we do [?] it"], [("add", "[?]")]),
        (["we do add water"], ["we do not add"], [("", "not"), ("water", "")]),
        (["Stop here.", "add it"], ["Stop here.", "never add it"], [("", "never")]),
        (["水は[?]入れて"], ["水はまだ入れないで"], [("[?]", "まだ"), ("て", "ないで")]),
        (["once a day\nNever twice"], ["once a week, ever twice."], [("day Never", "week, ever")]),
        (["a day", "Never twice"], ["a week", "Ever twice"], [("day", "week"), ("Never", "Ever")]),
        (["add it", "stop"], ["add it now", "stop"], [("", "now")]),
        (["add it now", ""], ["add it", "now"], [("now", ""), ("", "now")]),
        (["15分待ちます"], ["50分待ちます"], [("15", "50")]),
        (["十五分待ちます"], ["五十分待ちます"], [("十五", "五十")]),
        (["コーヒーを飲みます"], ["コピーを飲みます"], [("コーヒー", "コピー")]),
        (["Well, um, add it"], ["Well, add it!"], [("um", "")]),
    ],
)
def test_one_listener_throughout_gives_their_text(tmp_path, first, second, differences):
    study = listened(tmp_path, first, second)
    before = study.agreement(TRAY)
    assert [(each.first, each.second) for each in before.differences] == differences
    assert settled(study, "first") == first
    assert Results(study).rows[0].edits_not_blind == 0
    assert settled(study, "second") == second
    after = study.agreement(TRAY)
    assert (after.differences, after.counts) == ((), before.counts)
    with pytest.raises(StaleError):
        study.settler(TRAY, before.revision)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["Well, um, add it\nat once"], ["well add it at one"], ["Well, add it\nat once"]),
        (["15分待って水を入れて"], ["50分待って氷を入れて"], ["50分待って水を入れて"]),
        (["add it", "then go"], ["add it now", "then stop"], ["add it now", "then go"]),
    ],
)
def test_a_mixed_settlement_changes_only_the_chosen_words(tmp_path, first, second, expected):
    assert settled(listened(tmp_path, first, second), "second", "first") == expected


WORDS = st.lists(st.sampled_from(["add", "not,", "Stop.", "15", "[?]", "it\nnow"]), max_size=6)
PASSAGES = st.lists(WORDS.map(" ".join), min_size=2, max_size=2)


@settings(max_examples=25)
@given(PASSAGES, PASSAGES)
def test_any_two_texts_settle_exactly(tmp_path_factory, first, second):
    study = listened(tmp_path_factory.mktemp("study"), first, second)
    differs = bool(study.agreement(TRAY).differences)
    assert settled(study, "first") == first
    assert settled(study, "second") == (second if differs else first)


def test_a_supplied_reference_keeps_each_word_in_its_cue(tmp_path):
    study = Study(new_study(tmp_path))
    supplied = Transcript.from_cues(spans(["once a day", "Never twice"]))
    study.set.clip(TRAY).set_reference(supplied, "subtitles")
    submit(study.set, TRAY, [Cue("once a week Ever twice")], by="Ben", listener="second")
    assert settled(study, "second") == ["once a week", "Ever twice"]
    assert study.agreement(TRAY).counts == Counts(5, 2)


@pytest.mark.parametrize(
    ("blind", "edited"),
    [
        (spans(["we do not"]), spans(["we do not", "add water"])),
        ([Cue("we do not add water")], spans(["add water"])),
    ],
)
@pytest.mark.parametrize("second_is_late", [True, False])
def test_changed_spans_are_no_disagreement(tmp_path, blind, edited, second_is_late):
    study = Study(new_study(tmp_path))
    submit(study.set, TRAY, blind, by="Aiko")
    if not second_is_late:
        submit(study.set, TRAY, blind, by="Ben", listener="second")
    submit(study.set, TRAY, edited, by="Aiko", reason="another span")
    if second_is_late:
        submit(study.set, TRAY, edited, by="Ben", listener="second")
    assert Results(study).totals[0].agreement == 1


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [
        ("we do [?] water", "we do add water", Counts(3)),
        ("we do add water", "we do [?] water", Counts(3)),
        ("we do [?] water", "we do [?] water", Counts(3)),
        ("we do [?] water now", "he do add some water now", Counts(4, 1)),
    ],
)
def test_unclear_words_are_left_out_of_agreement(tmp_path, first, second, counts):
    assert listened(tmp_path, [first], [second]).agreement(TRAY).counts == counts


def test_settling_for_the_first_listener_leaves_the_reference_blind(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD))
    submit(study.set, PLANT, [Cue("I water the bread plant.")], by="Ben", listener="second")
    assert not Results(study).rows[0].settled
    study.settler(PLANT).settle({}, by="both")
    results = Results(study)
    assert (results.rows[0].settled, results.rows[0].edits_not_blind) == (True, 0)
    assert results.totals[0].between_listeners == Counts(5, 1)
    assert "agreement was 80.0%" in methods(results)


def test_settling_waits_for_an_edit_that_is_under_way(tmp_path):
    study = listened(tmp_path, ["we do"], ["we do not"])
    save(study.set, TRAY, spans(["we did"]))
    with pytest.raises(InputError, match="Save or discard"):
        settled(study, "second")
    assert sheet(study.set.clip(TRAY)).passages[0].text == "we did"


def test_a_settlement_is_undone_unless_the_text_has_changed_since(tmp_path):
    study = listened(tmp_path, ["We do."], ["we do not"])
    settled(study, "second")
    study.settler(TRAY).undo(by="Aiko")
    assert (study.checked(TRAY).reference.text, Results(study).rows[0].settled) == ("We do.", False)
    settled(study, "second")
    submit(study.set, TRAY, spans(["we did not"]), by="Aiko", reason="again")
    with pytest.raises(InputError, match="changed since"):
        study.settler(TRAY).undo(by="Aiko")
