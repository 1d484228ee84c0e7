import pandas as pd
import pytest

import capgauge
from capgauge import CapgaugeError, Transcript

SAID = "the cat sat on the mat and it looked at me for a very long time today"
WORDS = SAID.split()


def system(*errors):
    """Clips 0, 1, ... with so many words lost. None is a clip that it skipped."""
    return {str(n): " ".join(WORDS[lost:]) for n, lost in enumerate(errors) if lost is not None}


def compared(**systems):
    clips = max(map(len, systems.values()))
    return capgauge.compare(
        system(*[0] * clips), {name: system(*errors) for name, errors in systems.items()}
    )


def test_systems_are_ranked_and_a_real_difference_is_named():
    result = compared(bad=[3] * 8, good=[1] * 8)
    [pair] = result.pairs
    assert list(result.systems) == [pair.a, pair.b] == ["good", "bad"]
    assert pair.difference == pytest.approx(-2 / len(WORDS))
    assert pair.interval[0] < pair.difference < pair.interval[1] < 0
    assert (pair.p_value, pair.verdict, pair.winner) == (2 / 256, "good is better than bad", "good")


def test_identical_systems_get_p_1_and_no_claim_of_equality():
    [pair] = compared(a=[1, 2, 3] * 4, b=[1, 2, 3] * 4).pairs
    assert (pair.p_value, pair.difference, pair.winner) == (1, 0, None)
    assert pair.verdict == "too few items differ to tell (0 of 12; it takes at least 6)"


def test_five_differing_clips_are_too_few_however_large_the_gap():
    [pair] = compared(a=[0] * 20, b=[15] * 5 + [0] * 15).pairs
    assert pair.verdict.startswith("too few items differ to tell (5 of 20")


def test_mixed_evidence_is_not_called_no_difference():
    [pair] = compared(a=[0, 2] * 5, b=[3, 0] * 5).pairs
    assert pair.verdict == "there is not enough evidence to say which is better"


def test_p_values_are_corrected_for_the_number_of_pairs():
    result = compared(a=[0] * 8, b=[1] * 8, c=[2] * 8)
    assert [pair.p_value for pair in result.pairs] == [3 * 2 / 256] * 3


def test_a_system_cannot_win_by_skipping_clips():
    result = compared(honest=[2] * 12, shirker=[1] * 8 + [None] * 4)
    [pair] = result.pairs
    assert [len(score.items) for score in result.systems.values()] == [8, 8]
    assert result.coverage["shirker"][:2] == (8, 12)
    assert result.coverage["shirker"].with_missing.errors == 8 + 4 * len(WORDS)
    assert (pair.a, pair.winner) == ("shirker", None)
    assert pair.verdict.startswith("withheld: shirker is missing 4 items")


def test_a_verdict_stands_where_missing_clips_would_not_change_it():
    [pair] = compared(good=[0] * 10, bad=[2] * 9 + [None]).pairs
    assert pair.winner == "good"


def test_a_third_systems_gaps_cannot_decide_between_two_others():
    result = compared(a=[0] * 8 + [9] * 8, b=[1] * 8 + [0] * 8, c=[5] * 8 + [None] * 8)
    assert result.pairs[0].verdict.startswith("withheld: c is missing 8 items")


def test_wins_list_the_largest_leads_first():
    wins = compared(a=[0, 0, 4, 1], b=[1, 5, 0, 1], c=[9, 3, 9, 9]).wins()
    assert [(win.id, win.runner_up) for win in wins["a"]] == [("1", "c"), ("0", "b")]
    assert ([win.id for win in wins["b"]], wins["c"]) == (["2"], [])


@pytest.fixture
def with_speakers():
    reference = {
        id: Transcript(text, columns={"speaker": "ab"[int(id) % 2]})
        for id, text in system(*[0] * 16).items()
    }
    return capgauge.compare(
        reference, {"x": system(*[0, 1] * 8), "y": system(*[3, 0] * 7, 3, None)}
    )


def test_each_group_has_its_own_ranking_and_coverage(with_speakers):
    groups = with_speakers.by("speaker")
    assert [list(group.systems) for group in groups.values()] == [["x", "y"], ["y", "x"]]
    assert [group.coverage["y"][:2] for group in groups.values()] == [(8, 8), (7, 8)]


def test_clustering_counts_speakers_and_not_clips(with_speakers):
    [pair] = with_speakers.cluster_by("speaker").pairs
    assert pair.verdict.startswith("too few speaker values differ to tell (2 of 2")


def test_languages_are_judged_apart():
    reference = {
        "e": Transcript("a b c d", language="en"),
        "z": Transcript("你好吗", language="zh"),
    }
    result = capgauge.compare(
        reference, {"x": {"e": "a b c d", "z": "你好"}, "y": {"e": "a b c", "z": "你好吗"}}
    )
    assert result.language is result.systems["x"].total is None
    assert [(pair.language, pair.a, pair.difference) for pair in result.pairs] == [
        ("en", "x", -1 / 4),
        ("zh", "y", -1 / 3),
    ]


def test_items_go_into_a_data_frame():
    frame = pd.DataFrame(compared(a=[0, 1], b=[2, 3]).items)
    assert frame.pivot(index="id", columns="system", values="errors").to_numpy().tolist() == [
        [0, 2],
        [1, 3],
    ]


def test_a_reference_may_be_read_only_once():
    result = capgauge.compare(iter(["a b", "c"]), {"x": ["a", "c"], "y": ["a b", "c"]})
    assert list(result.systems) == ["y", "x"]


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        ({"only": {"1": "a"}}, "two systems or more"),
        (["a", "b"], "two systems or more"),
        ({"x": {"1": "a"}, "y": {"9": "a"}}, "y: Nothing to pair"),
        ({"x": {"1": "a"}, "y": {"2": "a"}}, "No item is in the reference and in every system"),
        ({"x": {"1": "a"}, "y": {"1": None}}, "y: The hypothesis of item 1"),
    ],
)
def test_bad_input_names_its_cause(systems, message):
    with pytest.raises(CapgaugeError, match=message):
        capgauge.compare({"1": "a", "2": "b"}, systems)


def test_a_language_that_one_system_lacks_keeps_its_name():
    said = {"a": "we do not sail today at all", "b": "今日は船を出しません"}
    english = capgauge.compare(said, {"x": said, "y": {"b": said["b"]}}).by("language")["en"]
    assert [(score.language, len(score.items)) for score in english.systems.values()] == [
        ("en", 0)
    ] * 2
