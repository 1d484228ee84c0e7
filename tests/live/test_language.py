import pytest

from capgauge.errors import InputError
from capgauge.live import Speech
from capgauge.live.language import LanguageTracker, plain_code, plain_codes, script_of

JAPANESE, ENGLISH = {"ja": 0.95, "en": 0.02}, {"en": 0.95, "ja": 0.02}
VAGUE = {"ko": 0.4, "ja": 0.3, "zh": 0.2}


def followed(*segments, allowed=()):
    tracker, languages = LanguageTracker(allowed), []
    for probabilities, seconds in segments:
        languages.append(tracker.guess(probabilities, seconds))
        tracker.learn(probabilities, seconds)
    return " ".join(languages)


def test_each_clear_segment_has_its_own_language():
    assert followed(*[(JAPANESE, 2), (ENGLISH, 4)] * 2) == "ja en ja en"


def test_a_brief_or_doubtful_stranger_changes_nothing():
    accent = {"cy": 0.8, "en": 0.1}
    assert followed((ENGLISH, 4), (accent, 4), (ENGLISH, 4), (JAPANESE, 0.6)) == "en en en en"


def test_a_doubtful_language_that_stays_is_followed_at_its_second_segment():
    assert followed((JAPANESE, 4), *[({"en": 0.6, "ja": 0.1}, 4)] * 3) == "ja ja en en"


def test_an_unclear_segment_chooses_among_the_languages_heard_so_far():
    assert followed((JAPANESE, 4), (ENGLISH, 4), (VAGUE, 2)) == "ja en ja"


def test_a_list_rules_out_every_other_language():
    korean = {"ko": 0.95, "ja": 0.03}
    assert followed((ENGLISH, 1), (korean, 4), (ENGLISH, 1), allowed=("ja", "en")) == "en ja en"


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
        ("yue", "yue", None),
        ("Cantonese-HK", "yue", "traditional"),
        ("en, zh-TW", None, "traditional"),
        ("zh,Chinese", "zh", None),
    ],
)
def test_tags(tag, code, script):
    assert (plain_code(tag), script_of(tag)) == (code, script)


def test_every_language_of_a_list_must_be_one():
    assert plain_codes("Japanese, en") == ("ja", "en")
    with pytest.raises(InputError, match="not a language code"):
        plain_code("ja,")


@pytest.mark.parametrize("language", [None, "ja,en"])
def test_languages_take_turns_in_provisional_text_too(caption, say, tones, language):
    class Detecting:
        transcribe = tones.transcribe

        def detect_language(self, audio):
            return ENGLISH if "w9" in self.transcribe(Speech(audio)) else JAPANESE

    events = caption(say(range(8), 1, range(9, 18), 1, range(8)), Detecting(), language=language)
    assert {(e.segment, e.language, e.kind) for e in events} == {
        (segment, code, kind)
        for segment, code in enumerate(["ja", "en", "ja"])
        for kind in ("provisional", "final")
    }


def test_a_short_pause_parts_two_languages_but_not_one(caption, say, tones):
    class Detecting:
        transcribe = tones.transcribe

        def detect_language(self, audio):
            return ENGLISH if "w11" in self.transcribe(Speech(audio)) else JAPANESE

    audio = say(range(3), 0.3, range(3, 7), 0.3, range(10, 16))
    events = caption(audio, Detecting(), language="ja,en")
    assert [(e.language, e.text) for e in events if e.kind == "final"] == [
        ("ja", "w0 w1 w2 w3 w4 w5 w6"),
        ("en", "w10 w11 w12 w13 w14 w15"),
    ]


def test_a_list_is_refused_by_a_recogniser_that_cannot_choose(start):
    with pytest.raises(InputError, match="cannot tell languages apart"):
        start(language="ja,en")


@pytest.mark.parametrize(("known", "used"), [(["zh", "yue"], "yue"), (["zh"], "zh")])
def test_cantonese_becomes_chinese_only_with_a_notice(caption, say, tones, known, used):
    class Checking:
        transcribe = tones.transcribe

        def check_language(self, code):
            if code not in known:
                raise InputError(code)

    notices = []
    events = caption(say(range(4)), Checking(), language="yue", on_warning=notices.append)
    assert {event.language for event in events} == {used}
    assert len(notices) == (used == "zh")


def test_no_provisional_text_is_shown_in_a_language_that_is_only_a_guess(caption, say, tones):
    class Detecting:
        transcribe = tones.transcribe

        def detect_language(self, audio):
            return JAPANESE if len(audio) > 16_000 else VAGUE

    events = caption(say(range(8)), Detecting())
    assert {event.kind for event in events} == {"provisional", "final"}
    assert {event.language for event in events} == {"ja"}
