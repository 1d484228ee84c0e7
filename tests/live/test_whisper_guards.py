import pytest

from capgauge.audio.chunks import silence
from capgauge.live import Settings, Speech
from capgauge.live.whisper import recogniser
from capgauge.live.whisper.guards import is_invented, without_echo, without_loop
from capgauge.live.whisper.model import Decoded
from capgauge.live.whisper.windows import Windows, choose_windows


def decoded(text, *, ended=True, log_probability=-0.3, no_speech=0.05):
    return Decoded(text, ended, log_probability, no_speech, len(text))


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
    """A recogniser whose model gives one result on the short window and one on the full."""

    def make(short, full=None, timed=None):
        class Model:
            windows = Windows(5, 15)

            def __init__(self, *_):
                pass

            def knows(self, language):
                return True

            def encode(self, audio, window):
                return full if window == 30 else short

            def decode(self, encoding, search):
                return timed if search.timestamps else encoding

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
    assert hearing(once, timed=decoded("I am in here.")).transcribe(speech) == once.text
    assert hearing(once, timed=twice._replace(ended=False)).transcribe(speech) == once.text


def test_a_looping_final_is_tried_again_on_the_full_window(hearing):
    loop, speech = decoded("and so " * 20, ended=False), Speech(silence(2), "en")
    assert hearing(loop, decoded("and so on")).transcribe(speech) == "and so on"
    assert hearing(loop, loop).transcribe(speech) == "and so and so"


def test_a_loop_that_ends_by_itself_is_told_from_real_repeats_by_its_pace(hearing):
    loop, said = decoded("ね、" + "そうなって、" * 6), decoded("ね、そうなったら帰ります。")
    assert hearing(loop, said).transcribe(Speech(silence(4), "ja")) == said.text
    assert hearing(loop, said).transcribe(Speech(silence(8), "ja")) == loop.text
    assert hearing(loop, loop).transcribe(Speech(silence(4), "ja")) == loop.text


def test_a_provisional_pass_shows_no_loop_and_no_guessed_ending(hearing):
    speech = Speech(silence(2), "en", final=False)
    assert hearing(decoded("and so " * 20, ended=False)).transcribe(speech) == ""
    guessed = decoded("of the troop.")._replace(sure_length=len("of the tro"))
    assert hearing(guessed).transcribe(speech) == "of the"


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
    assert choose_windows(setting, width, is_turbo) == expected
