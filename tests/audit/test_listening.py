from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.scoring import score
from capgauge.sets.listening import Exclusions, compared_parts
from capgauge.transcript import Cue, Transcript


def compare(said, shown, spans=(), seconds=None, language="en"):
    texts = [
        Transcript(text) if isinstance(text, str) else Transcript.from_cues(Cue(*c) for c in text)
        for text in (said, shown)
    ]
    clip = SimpleNamespace(spans=spans, seconds=seconds, language=language)
    reference, hypothesis, exclusions = compared_parts(clip, *texts)
    assert [len(reference.text), len(hypothesis.text)] == [len(text.text) for text in texts]
    total = score(reference, hypothesis, language=language, profile="plain").total
    return (total.n, total.errors), " ".join(hypothesis.text.split()), exclusions


@pytest.mark.parametrize(
    ("said", "shown", "counts", "left", "opposite"),
    [
        ("we [?] water", "we add water", (2, 0), "we water", 1),
        ("we [?] water", "we water", (2, 0), "we water", 0),
        ("we [?] water", "we add some, clean water", (2, 0), "we water", 3),
        ("we [?] water", "we a b c d e water", (2, 2), None, 3),
        ("a red [?] grows", "a bread plant grows", (3, 1), None, 1),
        ("we do not [?] it", "we do add it", (4, 1), "we do it", 1),
        ("[?] do not add", "we do add", (3, 1), "do add", 1),
        ("the [?] cat sat", "the big the cat sat down", (3, 1), "the cat sat down", 2),
        ("add it [unclear]", "add it now", (2, 0), "add it", 1),
    ],
)
def test_a_mark_excludes_the_few_caption_words_opposite(said, shown, counts, left, opposite):
    found = compare(said, shown)
    assert found[0] == counts
    assert left in (None, found[1])
    assert found[2] == Exclusions(1, opposite, 0)


@pytest.mark.parametrize("mark", ["[?]", "［？］", "「？」"])
def test_a_mark_typed_through_an_input_method(mark):
    found = compare(f"今日は{mark}に行く", "今日は渋谷に行く", language="ja")
    assert found == ((6, 0), "今日は に行く", Exclusions(1, 2, 0))


def test_cues_outside_the_spans_are_left_out():
    shown = [("la la la", 0, 2000), ("add no water", 4000, 6000), ("bye", 9000, 9900)]
    found = compare([("add water", 3900, 6100)], shown, spans=((3900, 6100),))
    assert found == ((2, 1), "add no water", Exclusions(0, 0, 4))


def test_the_words_decide_where_a_cue_crosses_an_edge():
    shown = [("the man waters a plant today", 0, 6000)]
    found = compare([("the plant today", 3000, 6000)], shown, spans=((3000, 6000),))
    assert found == ((3, 1), "a plant today", Exclusions(0, 0, 3))


def test_one_cue_over_two_spans():
    said = [("one two", 0, 2000), ("five six", 4000, 6000)]
    found = compare(said, [("one two three four five sex", 0, 6000)], ((0, 2000), (4000, 6000)))
    assert found[:2] == ((4, 1), "one two five sex")


@pytest.mark.parametrize("shown", ["please add clean water now", None])
def test_a_span_over_nearly_all_the_clip_hides_no_invented_word(shown):
    shown = shown or [("please add clean water now", 0, 3050)]
    assert compare([("water", 20, 3000)], shown, ((20, 3000),), 3.05)[0] == (1, 4)


def test_a_reference_with_times_is_cut_to_the_spans_too():
    cues = [("first part", 0, 2000), ("second part", 5000, 7000)]
    assert compare(cues, cues, spans=((4500, 7500),))[:2] == ((2, 0), "second part")


WORDS = st.lists(st.sampled_from("abcd"), max_size=25)


@given(WORDS, st.lists(st.sampled_from("abcxy"), max_size=3), WORDS)
def test_perfect_captions_stay_perfect_whatever_faces_the_mark(before, opposite, after):
    said, shown = [*before, "[?]", *after], [*before, *opposite, *after]
    counts, _, exclusions = compare(" ".join(said), " ".join(shown))
    assert counts == (len(before) + len(after), 0)
    assert exclusions.opposite_marks == len(opposite)


def test_a_long_recording_is_cut_into_pieces_without_changing_the_answer():
    shown = [f"w{number}" for number in range(3000)]
    said = ["[?]" if number % 100 == 50 else word for number, word in enumerate(shown)]
    counts, _, exclusions = compare(" ".join(said), " ".join(shown))
    assert (counts, exclusions) == ((2970, 0), Exclusions(30, 30, 0))
