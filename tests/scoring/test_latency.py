import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.live.event_log import final_cues
from capgauge.scoring import score
from capgauge.scoring.latency import Latency, measure
from capgauge.transcript import CaptionEvent, Cue, Transcript, Word


def spoken(*words, joined=" "):
    """A reference whose words end at 1 s, 2 s and so on."""
    timed = tuple(Word(word, 1000 * n + 500, 1000 * n + 1000) for n, word in enumerate(words))
    return Transcript.from_cues([Cue(joined.join(words), 0, 1000 * len(words), words=timed)])


def shown(time, text, segment=0, kind="provisional"):
    return CaptionEvent(kind, segment, text, 0, time, time)


def measured(reference, *events, language="en", **options):
    captions = Transcript.from_cues(final_cues(events))
    [item] = score({"a": reference}, {"a": captions}, language=language, **options).items
    return measure(item, events)


def test_lag_runs_from_a_words_end_until_it_last_changed():
    found = measured(
        spoken("the", "cat", "sat"),
        shown(1.5, "The"),
        shown(2.5, "The cap"),
        shown(4.0, "The cat sat.", kind="final"),
    )
    assert found.lags == [0.5, 2.0, 1.0]
    assert (found.mean_lag, found.median_lag) == (pytest.approx(3.5 / 3), 1.0)
    assert found.p90_lag == pytest.approx(1.8)
    assert (found.matched, found.erasure) == (1, pytest.approx(1 / 3))


def test_a_correction_erases_what_follows_it_but_delays_only_itself():
    found = measured(spoken("a", "cat", "sat"), shown(3, "the cat sat"), shown(5, "a cat sat"))
    assert (found.lags, found.erasure) == ([4, 1, 0], 1)


def test_a_word_that_went_and_came_back_counts_from_its_return():
    events = shown(2, "one cat"), shown(3, "one"), shown(4, "one cat")
    assert measured(spoken("one", "cat"), *events).lags == [1, 2]


def test_case_and_punctuation_are_no_change():
    found = measured(spoken("good", "day"), shown(2, "good day"), shown(9, "Good day!"))
    assert (found.lags, found.erasure) == ([1, 0], 0)


def test_wrong_and_missing_words_have_no_lag():
    found = measured(spoken("red", "green", "blue", "black"), shown(5, "red grain blue"))
    assert (found.lags, found.matched) == ([4, 2], 0.5)


def test_another_correct_spelling_is_matched_unless_the_profile_says_not():
    reference, event = spoken("twenty", "five", "cats"), shown(4, "25 cats")
    assert measured(reference, event).lags == [3, 2, 1]
    assert measured(reference, event, profile="plain").lags == [1]


def test_without_word_times_a_cue_is_shared_by_characters():
    reference = Transcript.from_cues([Cue("abcd efghi", 1000, 2000)])
    assert measured(reference, shown(3, "abcd efghi")).lags == pytest.approx([1.6, 1.0])


def test_a_word_with_no_space_after_it_ends_before_the_pause_that_follows():
    found = measured(spoken("猫", "犬", joined=""), shown(3, "猫犬"), language="zh")
    assert found.lags == [2, 1]


def test_a_withdrawn_segment_is_all_erased():
    found = measured(
        spoken("yes"),
        shown(0.5, "thank you"),
        shown(1.0, "", kind="final"),
        shown(2.0, "yes", 1, "final"),
    )
    assert (found.lags, found.erasure) == ([1], 2)


def test_segments_may_be_revised_out_of_order():
    events = shown(1, "won"), shown(2, " two \n", 1), shown(6, "one", 0, "final")
    assert measured(spoken("one", "two"), *events, profile="plain").lags == [5, 0]


def test_reading_speed_counts_until_the_next_caption_or_seven_seconds():
    found = measured(spoken("x"), shown(1, "a" * 50), shown(3, "b" * 22, 1), shown(30, "c" * 8, 2))
    assert found.reading_speed == 80 / (2 + 7 + 7)
    assert found.too_fast == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("reference", "time"), [(Transcript("good day"), 3), (spoken("good", "day"), 0)]
)
def test_no_times_give_no_lag_and_never_zero(reference, time):
    found = measured(reference, shown(time, "good day"))
    assert (found.mean_lag, found.median_lag, found.p90_lag, found.matched) == (None, None, None, 1)


def test_no_captions_give_no_figures():
    found = measured(spoken("hello"), CaptionEvent("dropped", 0, None, 1, 3.5, 9))
    assert (found.mean_lag, found.erasure, found.reading_speed) == (None, None, None)
    assert (found.matched, found.dropped_seconds) == (0, 2.5)


def test_clips_pool_by_token():
    clips = [
        measured(spoken("a", "b", "c"), shown(3, "a b c")),
        measured(spoken("d"), shown(6, "d")),
    ]
    assert Latency.pooled(clips).mean_lag == 2
    assert Latency.pooled([]).mean_lag is None


_TEXT = st.lists(st.sampled_from(["one", "1", "猫", "ねこ", "[Music]", "½", "\n", " ", ","]))


@given(
    st.lists(st.tuples(st.integers(0, 2), _TEXT), max_size=6),
    st.sampled_from(["en", "ja", "zh"]),
    st.sampled_from(["fair", "plain", "raw"]),
)
def test_any_events_give_lags_within_their_times(updates, language, profile):
    events = [shown(n + 1, "".join(text), segment) for n, (segment, text) in enumerate(updates)]
    found = measured(spoken("one", "猫"), *events, language=language, profile=profile)
    assert all(-1 <= lag <= len(events) for lag in found.lags)
    assert len(found.lags) == found.matched_tokens <= found.reference_tokens


@pytest.mark.parametrize(
    ("texts", "words", "count"),
    [
        (["we left", "we left early it rained", "It rained hard."], "we left early", 3),
        (["we left early it rained", "it rained", "It rained hard."], "we left early", 3),
        (["we left early it", "we", "we left early it", "We"], "left early it", 3),
        (["thank you", "", ""], "thank you", 2),
        (["we left at once in a rush today", "We left fast today."], "at once in a rush", 4),
        (["we laughed", "We left."], "", 0),
        (["about twenty five percent more", "About 25% more."], "", 0),
    ],
)
def test_withdrawn_text_is_what_a_final_drops_and_not_what_it_corrects(texts, words, count):
    *earlier, last = texts
    events = [shown(time, text) for time, text in enumerate(earlier, start=1)]
    found = measured(spoken("we", "left"), *events, shown(9, last, kind="final"))
    [revision] = found.revisions
    assert (revision.withdrawn, revision.withdrawn_tokens) == (words, count)
    assert (revision.provisional, revision.final) == ([*filter(None, earlier)][-1], last)
    assert found.withdrawn == count / (count + len(last.split()))


@pytest.mark.parametrize(
    ("following", "withdrawn"), [("The bus was late.", ""), ("The end came soon.", "the bus was")]
)
def test_text_that_moves_on_to_the_next_caption_is_not_withdrawn(following, withdrawn):
    events = shown(1, "we left the bus was"), shown(2, "We left."), shown(3, following, 1)
    assert measured(spoken("we", "left"), *events).revisions[0].withdrawn == withdrawn


def test_each_caption_is_measured_in_its_own_language():
    def japanese(time, text):
        return CaptionEvent("provisional", 1, text, 1, time, time, "ja")

    events = shown(1, "Hello."), japanese(2, "今日は"), japanese(3, "今日は晴れです")
    found = measured(spoken("hello"), *events, shown(3.1, "Yes.", 2))
    assert (found.erasure, found.fast_captions) == (0, 1)
