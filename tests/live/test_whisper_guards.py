import pytest

from capgauge.audio.chunks import silence
from capgauge.live import Line, Phrase, Settings, Speech
from capgauge.live.whisper import recogniser
from capgauge.live.whisper.guards import is_invented, within, without_echo, without_loop
from capgauge.live.whisper.model import Decoded
from capgauge.live.whisper.windows import Windows, choose_windows


def decoded(*texts, ended=True, log_probability=-0.35, no_speech=0.05, rivals=()):
    phrases = tuple(Phrase(text) if isinstance(text, str) else Phrase(*text) for text in texts)
    return Decoded(phrases, ended, log_probability, no_speech, rivals)


@pytest.mark.parametrize(
    "result",
    [
        decoded("you", log_probability=-1.2, no_speech=0.65),
        decoded("おはようございます。", log_probability=-0.7, no_speech=0.85),
        decoded("んんんんんんんん", ended=False, no_speech=0.7),
        decoded("ご視聴ありがとうございました", no_speech=0.4),
        decoded("Thanks for watching!", no_speech=0.7),
        decoded("Thank you very much for watching.", no_speech=0.4),
        decoded("字幕由Amara.org社区提供", no_speech=0.5),
        decoded("... ♪"),
    ],
)
def test_invented(result):
    assert is_invented(result)


@pytest.mark.parametrize(
    "result",
    [
        decoded("いち", log_probability=-2.2, no_speech=0.4),
        decoded("このかばんは高かったです。", log_probability=-0.45, no_speech=0.65),
        decoded("Thanks for watching!"),
        decoded("Thanks for watching my dog while I was away.", no_speech=0.5),
    ],
)
def test_really_said(result):
    assert not is_invented(result)


def test_the_voice_detector_settles_what_whisper_doubts():
    over_music = decoded("也拜託大家用這個態度", log_probability=-0.6, no_speech=0.85)
    assert is_invented(over_music) and not is_invented(over_music, voiced=5)
    assert is_invented(decoded("Thank you.", log_probability=-1.5, no_speech=0.7), voiced=5)
    jazz = decoded("you", log_probability=-2.8, no_speech=0.55)
    assert not is_invented(jazz) and is_invented(jazz, voiced=0.2)
    assert not is_invented(decoded("いち", log_probability=-1.3, no_speech=0.4), voiced=0.2)


def test_what_is_written_after_the_audio_ends_is_cut():
    runaway = decoded(("It is here.", 1.0), ("And so", 2.1), ("on and on", 6.0), ended=False)
    assert within(runaway, silence(2)) == decoded(("It is here.", 1.0), ("And so", 2.1))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was " + "very " * 30 + "ve", "It was very very"),
        ("So, " + "I don't know. " * 9 + "I do", "So, I don't know. I don't know"),
        ("今日は" + "ありがとう" * 9 + "あり", "今日はありがとうありがとう"),
        ("N" + "o" * 80, "Noo"),
        ("no no no no, and then he talked very fast", "no no no no, and then he talked very fast"),
    ],
)
def test_a_loop_is_cut(text, expected):
    assert without_loop(text) == expected


def test_a_translation_repeats_itself_only_where_the_speaker_did():
    assert without_echo("Why? Why? Why? I see.", "どうしてですか。そうですか") == "Why? I see."
    assert without_echo("Why? Why?", "どうして、どうして") == "Why? Why?"


@pytest.fixture
def hearing(monkeypatch):
    """A recogniser whose model gives one result for each way of asking it."""

    def make(short, full=None, timed=None, continued=None, parts=()):
        parts = list(parts)

        class Model:
            windows = Windows(5, 15)
            doubts_speech = True
            whole = 0

            def __init__(self, *_):
                pass

            def knows(self, language):
                return True

            def encode(self, audio, window):
                self.whole = self.whole or len(audio)
                if len(audio) < self.whole and not continued:
                    return parts.pop(0) if parts else decoded()
                return full if window == 30 else short

            def decode(self, encoding, search):
                if search.prefix:
                    return continued
                return (timed or encoding) if search.timestamps else encoding

        monkeypatch.setattr(recogniser, "WhisperModel", Model)
        return recogniser.WhisperRecogniser(None, Settings())

    return make


def test_speech_that_really_repeats_is_kept(hearing):
    chant = "Go, " * 11 + "go!"
    assert hearing(decoded(chant)).transcribe(Speech(silence(4), "en")) == chant


def test_a_skipped_sentence_is_restored_but_slow_speech_is_left_alone(hearing):
    once, speech = decoded("I am here."), Speech(silence(5), "en")
    twice = decoded("I am here. I am here.")
    assert hearing(once, timed=twice).transcribe(speech) == twice.text
    assert hearing(once, timed=decoded("I am there.")).transcribe(speech) == once.text
    assert hearing(once, timed=twice._replace(ended=False)).transcribe(speech) == once.text


def test_speech_after_the_last_timestamp_is_heard_on_its_own(hearing):
    first, speech = (
        decoded(("The first sentence is here.", 2.0)),
        Speech(silence(5), "en", voiced=2),
    )
    found = hearing(first, parts=[decoded("Another.")]).transcribe(speech)
    assert found == "The first sentence is here. Another."
    unlikely = decoded("you", log_probability=-2)
    assert hearing(first, parts=[unlikely]).transcribe(speech) == first.text


def test_a_sentence_skipped_in_the_middle_is_found_in_a_half(hearing):
    halves = [decoded("One. And then"), decoded("two. Three.")]
    found = hearing(decoded("One. Three."), parts=halves).transcribe(Speech(silence(8), "en"))
    assert found == "One. And then two. Three."


def test_a_sentence_that_was_shown_is_not_lost(hearing):
    speech = Speech(silence(3), "en", shown="Why is that? I borrowed it", voiced=2)
    assert hearing(decoded("I borrowed it.")).transcribe(speech) == speech.shown


def test_plain_speech_that_gives_nothing_is_tried_on_the_full_window(hearing):
    model = hearing(decoded("♪"), full=decoded("Here we are, then, at last."))
    assert model.transcribe(Speech(silence(3), "en", voiced=2)) == "Here we are, then, at last."
    assert model.transcribe(Speech(silence(3), "en", voiced=0.2)) == ""


@pytest.mark.parametrize(("shortfall", "expected"), [(0.2, "Grey cats."), (3.0, "Gray cats.")])
def test_a_final_keeps_what_is_shown_if_that_is_nearly_as_likely(hearing, shortfall, expected):
    model = hearing(decoded("Gray cats.", rivals=(("Grey cats.", shortfall),)))
    assert model.transcribe(Speech(silence(2), "en", shown="Grey")) == expected


def test_a_model_that_never_doubts_speech_relies_on_the_detector(hearing):
    turbo = hearing(decoded("Thank you.", no_speech=0))
    turbo.model.doubts_speech = False
    heard = [turbo.transcribe(Speech(silence(2), "en", voiced=voiced)) for voiced in (0.1, 0.5)]
    assert heard == ["", "Thank you."]


def test_a_line_is_heard_after_the_one_before_unless_that_loses_words(hearing):
    speech = Speech(silence(2), "en", before=Line("It was", "en", silence(1)))
    alone = decoded("Then the woodcuts.")
    assert hearing(alone, continued=decoded(", than the woodcuts.")).transcribe(speech) == (
        "than the woodcuts."
    )
    assert hearing(alone, continued=decoded("than")).transcribe(speech) == alone.text


def test_a_looping_final_is_tried_again_on_the_full_window(hearing):
    loop, speech = decoded("and so " * 20, ended=False), Speech(silence(2), "en")
    assert hearing(loop, decoded("and so on")).transcribe(speech) == "and so on"
    assert hearing(loop, loop).transcribe(speech) == "and so and so"


def test_a_loop_that_ends_by_itself_is_told_from_real_repeats_by_its_pace(hearing):
    loop, said = decoded("ね、" + "そうなって、" * 6), decoded("ね、そうなったら帰ります。")
    assert hearing(loop, said).transcribe(Speech(silence(4), "ja")) == said.text
    assert hearing(loop, said).transcribe(Speech(silence(8), "ja")) == loop.text
    assert hearing(loop, loop).transcribe(Speech(silence(4), "ja")) == loop.text


def test_a_provisional_pass_shows_no_loop(hearing):
    speech = Speech(silence(2), "en", final=False)
    assert hearing(decoded("and so " * 20, ended=False)).transcribe(speech) == ""


@pytest.mark.parametrize(
    ("setting", "width", "is_turbo", "expected"),
    [
        (0, 512, False, (5, 15, True)),
        (30, 512, False, (30, 30, False)),
        (0, 1024, False, (30, 30, False)),
        (8, 1024, False, (8, 8, True)),
        (0, 1280, True, (10, 30, False)),
        (10, 1280, True, (10, 10, False)),
    ],
)
def test_a_short_window_is_the_default_only_where_it_is_safe(setting, width, is_turbo, expected):
    assert choose_windows(setting, width, is_turbo)[:3] == expected
