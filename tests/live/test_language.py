import pytest

from capgauge.live.language import LanguageTracker, plain_code, script_of

JAPANESE, ENGLISH = {"ja": 0.95, "en": 0.02}, {"en": 0.95, "ja": 0.02}
VAGUE = {"ko": 0.4, "ja": 0.3, "zh": 0.2}


def followed(*segments):
    tracker, languages = LanguageTracker(), []
    for probabilities, seconds in segments:
        languages.append(tracker.guess(probabilities, seconds))
        tracker.learn(probabilities, seconds)
    return " ".join(languages)


def test_one_stray_segment_changes_nothing_however_long_or_often():
    assert followed(*[(JAPANESE, 4), (ENGLISH, 12)] * 3) == "ja ja ja ja ja ja"


def test_a_real_change_is_followed_at_its_second_segment():
    assert followed((JAPANESE, 4), (JAPANESE, 4), *[(ENGLISH, 4)] * 3) == "ja ja ja en en"


def test_a_vague_start_is_not_held_to():
    assert followed((VAGUE, 1), (JAPANESE, 3), *[(VAGUE, 2)] * 3) == "ko ja ja ja ja"


@pytest.mark.parametrize(
    ("tag", "code", "script"),
    [
        (None, None, None),
        ("Auto", None, None),
        ("Japanese", "ja", None),
        ("zh-Hans-TW", "zh", "simplified"),
        ("zh_HK", "zh", "traditional"),
        ("en-SG", "en", None),
    ],
)
def test_tags(tag, code, script):
    assert (plain_code(tag), script_of(tag)) == (code, script)


def test_the_pipeline_holds_the_detected_language(caption, say, tones):
    class Detecting:
        transcribe = tones.transcribe

        def detect_language(self, audio):
            return ENGLISH if len(audio) > 70_000 else JAPANESE

    events = caption(say(range(8), 1, range(9, 18), 1, range(8)), Detecting())
    assert len([event for event in events if event.kind == "final"]) == 3
    assert {event.language for event in events} == {"ja"}


def test_no_provisional_text_is_shown_in_a_language_that_is_only_a_guess(caption, say, tones):
    class Detecting:
        transcribe = tones.transcribe

        def detect_language(self, audio):
            return JAPANESE if len(audio) > 16_000 else VAGUE

    events = caption(say(range(8)), Detecting())
    assert {event.kind for event in events} == {"provisional", "final"}
    assert {event.language for event in events} == {"ja"}
