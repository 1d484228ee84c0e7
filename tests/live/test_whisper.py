"""The whole pipeline, with the real voice detector and Whisper base, on real speech."""

import numpy as np
import pytest

from capgauge.audio.chunks import SAMPLE_RATE
from capgauge.audio.decode import load
from capgauge.errors import InputError
from capgauge.formats import read
from capgauge.live import Speech, load_recogniser, whisper_translator
from capgauge.live.gain import levelled
from capgauge.scoring import score

FINALS_ONLY = {"provisional_interval": 0}


@pytest.fixture(scope="module")
def base(unavailable):
    try:
        return load_recogniser("base")
    except InputError as error:
        unavailable(str(error))


@pytest.fixture
def hear(caption, base):
    return lambda audio, **options: caption(audio, base, detector=None, **options)


def read_opening(path, cues):
    """The audio and the words of a clip's first few cues."""
    (reference,) = read(path.with_suffix(".srt")).values()
    kept = reference.cues[:cues]
    audio = load(path.with_suffix(".flac"))
    return audio[: kept[-1].end_ms * SAMPLE_RATE // 1000], " ".join(cue.text for cue in kept)


@pytest.fixture
def clip(corpora):
    return lambda name, cues: read_opening(corpora / "data/speech" / name, cues)


@pytest.fixture
def hard(corpora):
    return lambda name, cues: read_opening(corpora / "data/hard-speech" / name, cues)


def said(events, kind="final"):
    return " ".join(event.text for event in events if event.kind == kind)


def error_rate(reference, events, language):
    return score(reference, said(events), language=language).total.error_rate


@pytest.mark.parametrize(
    ("name", "most_error"), [("en/audiobook", 0.08), ("ja/voices-1", 0.2), ("zh/mainland-1", 0.35)]
)
def test_the_language_is_detected_and_the_words_are_right(hear, clip, name, most_error):
    audio, reference = clip(name, 4)
    events = hear(audio, settings=FINALS_ONLY)
    assert {event.language for event in events} == {name[:2]}
    assert error_rate(reference, events, name[:2]) <= most_error


def test_provisional_text_comes_early_and_two_runs_are_identical(hear, clip):
    audio = clip("en/audiobook", 1)[0][: 5 * SAMPLE_RATE]
    events = hear(audio, language="en")
    assert any(e.text.lower().startswith("printing in") and e.time < 2 for e in events)
    assert hear(audio, language="en") == events


def test_very_quiet_speech_is_captioned(hear, clip):
    audio, reference = clip("en/audiobook", 2)
    events = hear(audio * 0.003, language="en", settings=FINALS_ONLY)
    assert error_rate(reference, events, "en") <= 0.08


def test_forced_cuts_neither_lose_nor_double_words(hear, clip):
    audio, reference = clip("en/audiobook", 4)
    settings = FINALS_ONLY | {"short_pause": 2, "long_pause": 2, "max_segment": 5}
    assert error_rate(reference, hear(audio, language="en", settings=settings), "en") <= 0.1


def test_a_sentence_said_three_times_is_captioned_three_times(hear, clip):
    sentence = clip("en/audiobook", 2)[0][round(9.8 * SAMPLE_RATE) :]
    events = hear(np.tile(sentence, 3), language="en", settings=FINALS_ONLY)
    assert said(events).lower().count("in being comparatively") == 3


@pytest.mark.parametrize("name", ["music", "noise"])
def test_nothing_is_invented(hear, base, corpora, name):
    audio = load(corpora / f"data/speech/none/{name}.flac")
    assert hear(audio) == hear(audio * 0.003) == []
    # Even where the voice detector is fooled.
    excerpt = levelled(audio[6 * SAMPLE_RATE : 9 * SAMPLE_RATE])
    assert [base.transcribe(Speech(excerpt, code)) for code in ("en", "ja", "zh")] == [""] * 3


def test_unbroken_speech_is_parted_at_its_sentences_and_none_is_lost(hear, hard):
    audio, reference = hard("ja/no-pause", 5)
    events = hear(audio, language="ja", settings=FINALS_ONLY)
    assert error_rate(reference, events, "ja") <= 0.25
    assert max(event.end - event.start for event in events) < 7


def test_a_voice_under_rumble_is_heard(hear, hard):
    audio = hard("en/spontaneous", 4)[0][22 * SAMPLE_RATE :]
    text = said(hear(audio, language="en", settings=FINALS_ONLY)).lower()
    assert "sick corpus" in text and "environment" in text


@pytest.mark.parametrize("language", [None, "ja,en"])
def test_languages_take_turns(hear, hard, language):
    audio = hard("mixed/turns", 4)[0][4 * SAMPLE_RATE :]
    events = hear(audio, language=language, settings=FINALS_ONLY)
    assert [event.language for event in events] == ["en", "ja", "en", "ja"]


def test_whisper_translates_into_english(hear, base, clip):
    audio, _ = clip("ja/voices-1", 3)
    events = hear(audio, language="ja", settings=FINALS_ONLY, translator=whisper_translator(base))
    translated = said(events, "translation").lower()
    assert translated.isascii()
    assert "stove" in translated


def test_an_unknown_language_is_refused_before_anyone_speaks(hear, clip):
    with pytest.raises(InputError, match="does not know the language 'xx'"):
        hear(clip("en/audiobook", 1)[0] * 0, language="xx")
