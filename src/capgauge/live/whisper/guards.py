"""Telling what Whisper heard from what it made up."""

import re
from itertools import groupby

from capgauge.audio.chunks import SAMPLE_RATE, Samples
from capgauge.live.protocols import Phrase, Speech
from capgauge.live.text import keys, units
from capgauge.live.whisper.model import Decoded

# On music and noise, base and small put no-speech at 0.53 to 0.93, with log probabilities below
# -1 unless they looped. On speech, even one syllable, they seldom put it above 0.6.
_DOUBTFUL_SPEECH, _UNSURE = 0.6, -1.0
_UNLIKELY_SPEECH, _SURE = 0.8, -0.5

# Whisper learnt from subtitles whose last lines were never spoken.
_SIGN_OFF = re.compile(
    r"\W*(?:thanks?(?: you)?(?: (?:very|so) much)? for watching"
    r"|ご視聴(?:いただき)?ありがとうございま(?:した|す)"
    r"|[谢謝感][谢謝](?:大家)?[观觀收]看|(?:subtitles|captions) by .*|.*amara\.org.*"
    r"|(?:中文)?字幕(?:由|by|提供|志[愿願]者|[制製]作).*|[请請]不吝[点點][赞讚].*)\W*",
    re.IGNORECASE,
)
_PLAIN_SPEECH = 0.3
# Whisper doubts speech over music as much as some music alone, so the voice detector has a say.
# These are the seconds of a segment for which it is sure of speech.
PLAINLY_VOICED, _BARELY_VOICED, MOST_VOICED_MUSIC = 1.0, 0.5, 0.3
# A lone syllable is barely voiced too, but Whisper doubts it less than it does music.
_SOME_DOUBT, _FAIRLY_SURE, _GUESSING = 0.45, -0.8, -1.8
# What Whisper writes for an instrument that sounds like a voice is brief: "Thank you very much".
_STOCK_SIZE = 16
_LEAST_PHRASE_SECONDS = 0.2

# Twice the tokens of fast speech: Chinese takes about 7 a second, English 5. Scripts that the
# tokenizer spells out byte by byte take several times as many.
_TOKENS_PER_SECOND, _SPELT_OUT_TOKENS_PER_SECOND, _SPARE_TOKENS = 12, 30, 8
_COMPACT_LANGUAGES = frozenset({"en", "ja", "zh", "ko", "de", "es", "fr", "it", "nl", "pt"})
_LEAST_LOOP_REPEATS, _KEPT_REPEATS = 3, 2

# In UTF-8, ordinary English, Japanese and Chinese speech all come to 12 to 18 bytes a second.
_SPARSE_BYTES_PER_SECOND, _DENSE_BYTES_PER_SECOND = 10, 24
_MORE, _MUCH_MORE = 1.15, 1.4
# The quiet around a segment's speech, and the least speech that could hold two sentences.
_MARGIN_SECONDS, _ROOM_TO_SKIP = 1.0, 2.0
_REPEAT = re.compile(r"(?<!\S)(\S.+?) \1(?!\S)")
_THRICE = re.compile(r"(?<!\S)(\S.*? )\1\1")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


def token_limit(audio: Samples, language: str) -> int:
    """More tokens than anyone could say in this time. A decoder that gets there is looping."""
    rate = _TOKENS_PER_SECOND if language in _COMPACT_LANGUAGES else _SPELT_OUT_TOKENS_PER_SECOND
    return _SPARE_TOKENS + round(rate * len(audio) / SAMPLE_RATE)


def within(decoded: Decoded, audio: Samples) -> Decoded:
    """Less any phrase that starts after the audio ends: with timestamps, Whisper may write on."""
    for count, phrase in enumerate(decoded.phrases, start=1):
        if phrase.end is not None and unheard_seconds(phrase, audio) < _LEAST_PHRASE_SECONDS:
            return decoded._replace(phrases=decoded.phrases[:count], ended=True)
    return decoded


def unheard_seconds(phrase: Phrase, audio: Samples) -> float:
    """The audio after a phrase's end, if that is known."""
    return 0.0 if phrase.end is None else len(audio) / SAMPLE_RATE - phrase.end


def is_invented(decoded: Decoded, voiced: float | None = None) -> bool:
    """`voiced` is for how many seconds the voice detector was sure of speech."""
    if not keys(decoded.text):
        return True
    if voiced is not None and voiced >= PLAINLY_VOICED and _size(decoded.text) > _STOCK_SIZE:
        return decoded.no_speech > _PLAIN_SPEECH and _signs_off(decoded)
    doubt = _PLAIN_SPEECH if decoded.log_probability < _GUESSING else _SOME_DOUBT
    if voiced is not None and voiced < _BARELY_VOICED and decoded.no_speech > doubt:
        return decoded.log_probability < _FAIRLY_SURE or not decoded.ended or _signs_off(decoded)
    if decoded.no_speech > _UNLIKELY_SPEECH and decoded.log_probability < _SURE:
        return True
    if decoded.no_speech > _DOUBTFUL_SPEECH:
        return decoded.log_probability < _UNSURE or not decoded.ended or _signs_off(decoded)
    return decoded.no_speech > _PLAIN_SPEECH and _signs_off(decoded)


def _signs_off(decoded: Decoded) -> bool:
    return _SIGN_OFF.fullmatch(decoded.text) is not None


def may_be_looping(decoded: Decoded, audio: Samples) -> bool:
    """Whether it hit the token limit, or repeats itself unsurely or faster than people speak."""
    if not decoded.ended:
        return True
    if decoded.log_probability < _UNSURE and _REPEAT.search(" ".join(keys(decoded.text))):
        return True
    is_dense = len(decoded.text.encode()) > _DENSE_BYTES_PER_SECOND * _spoken_seconds(audio)
    return is_dense and _THRICE.search(" ".join([*keys(decoded.text), ""])) is not None


def _spoken_seconds(audio: Samples) -> float:
    return len(audio) / SAMPLE_RATE - _MARGIN_SECONDS


def is_sparse(text: str, speech: Speech) -> bool:
    """Whether there are too few words for this much speech, as if some were skipped."""
    seconds = _spoken_seconds(speech.audio) if speech.voiced is None else speech.voiced
    return seconds > _ROOM_TO_SKIP and len(text.encode()) < _SPARSE_BYTES_PER_SECOND * seconds


def has_lost_phrase(text: str, speech: Speech) -> bool:
    """Whether a final lacks much that was shown of plain speech."""
    is_shorter = _size(speech.shown) > _MUCH_MORE * _size(text)
    return is_shorter and (speech.voiced or 0) >= PLAINLY_VOICED


def says_more(text: str, other: str) -> bool:
    """Whether `text` has a phrase that `other` lacks, and not just other words."""
    return _size(text) > _MORE * _size(other)


def is_as_long(text: str, other: str) -> bool:
    """Whether `text` neither lacks a phrase of `other`, nor adds much to it."""
    is_much_longer = _size(text) > _MUCH_MORE * _size(other)
    return bool(text) and not says_more(other, text) and not is_much_longer


def _size(text: str) -> int:
    """Bytes without punctuation. A digit or a short word weighs as much as a Chinese character."""
    return sum(max(len(key.encode()), 3) for key in keys(text))


def without_echo(translation: str, original: str) -> str:
    """Lost for a translation, Whisper says a sentence over. Keep that only if the speaker did."""
    if _REPEAT.search(" ".join(keys(original))):
        return translation
    return " ".join(sentence for sentence, _ in groupby(_SENTENCE_END.split(translation)))


def without_loop(text: str) -> str:
    """Text that ran into the token limit, cut after the second turn of the loop that ends it.

    Text that ended by itself never comes here, so a speaker may repeat a word freely.
    """
    found, words = units(text), keys(text)[:-1]  # The limit may have cut the last word short.
    end = len(found)
    for period in range(1, len(words) // _LEAST_LOOP_REPEATS + 1):
        start = len(words) - period
        while start and words[start - 1] == words[start - 1 + period]:
            start -= 1
        if len(words) - start >= _LEAST_LOOP_REPEATS * period:
            end = min(end, start + _KEPT_REPEATS * period)
    shortened = text[: found[end - 1].end()] if end < len(found) else text
    # A loop with no spaces in it, as in "Noooo…", is one long word.
    return re.sub(r"(.{1,8}?)\1{7,}.{0,8}$", r"\1\1", shortened)
