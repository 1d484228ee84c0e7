"""Which language a file is in, as far as scoring needs to know."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from capgauge.languages import UNKNOWN
from capgauge.languages.annotations import blank_annotations

_SAMPLES = 24
_SAMPLE_LENGTH = 120
_SCRIPTS = {  # by code point
    "kana": [(0x3041, 0x30FA), (0xFF66, 0xFF9D)],
    "han": [(0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF)],
    "ko": [(0x1100, 0x11FF), (0xAC00, 0xD7A3)],
    "th": [(0x0E00, 0x0E7F)],
    "lo": [(0x0E80, 0x0EFF)],
    "bo": [(0x0F00, 0x0FFF)],
    "my": [(0x1000, 0x109F)],
    "km": [(0x1780, 0x17FF)],
    "latin": [(0x41, 0x24F), (0x1E00, 0x1EFF), (0xFF21, 0xFF5A)],
}
_ONLY_CHINESE = frozenset("的了是我你妳他她们們这這吗嗎呢吧很没沒说說个么麼请为对还过时给让哪谁啊")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_KANA_SHARE = 0.1  # of kana and han; a Chinese text may quote a little Japanese
_ENGLISH_SHARE = 0.25  # of the words; running English gives about 0.6
_ENGLISH_ENDINGS = ("ing", "ed", "ly", "ness", "tion", "tions", "ity", "ment", "'s")
_ENOUGH = 12  # words or characters, to be sure of a language without a positive sign


class Guess(NamedTuple):
    code: str
    sure: bool
    """False for a text too short to tell, which takes the language of the files around it."""
    could_be: tuple[str, ...] | None = None
    """The other languages that an unsure text's script allows; None for any."""


def detect(texts: Sequence[str]) -> Guess:
    sample = _sample(texts).casefold().replace("’", "'")
    if sample.isascii():
        return _latin(_WORD.findall(sample))
    scripts: Counter[str] = Counter()
    for character, count in Counter(sample).items():
        scripts[_script(character)] += count
    del scripts[""]
    # Other scripts borrow Latin words far more often than the reverse.
    scripts["latin"] //= 8
    kana = scripts.pop("kana", 0)
    scripts["han"] += kana
    [(script, count)] = scripts.most_common(1)
    if script == "latin" or not count:
        return _latin(_WORD.findall(sample))
    if script != "han":
        return Guess(script, sure=True)
    if kana >= _KANA_SHARE * count:
        return Guess("ja", sure=True)
    return Guess("zh", count >= _ENOUGH or not _ONLY_CHINESE.isdisjoint(sample), ("ja",))


def settle(guesses: Sequence[Guess], known: Sequence[str]) -> list[str]:
    """Each guess's language, where unsure ones join the commonest that they could be."""
    evident = Counter([*known, *(guess.code for guess in guesses if guess.sure)])
    hinted = Counter(guess.code for guess in guesses if guess.code != UNKNOWN)
    ranked = [code for code, _ in (evident or hinted).most_common()]

    def language(guess: Guess) -> str:
        allowed = ranked if guess.could_be is None else (guess.code, *guess.could_be)
        return next((code for code in ranked if code in allowed), guess.code)

    return [guess.code if guess.sure else language(guess) for guess in guesses]


def _sample(texts: Sequence[str]) -> str:
    """Pieces from all over the file, so that an opening in another language does not decide."""
    whole = "\n\n".join(texts)
    step = max(len(whole) // _SAMPLES, _SAMPLE_LENGTH)
    if step == _SAMPLE_LENGTH:
        return blank_annotations(whole)
    starts = range(0, len(whole), step)
    return blank_annotations(" ".join(whole[start : start + _SAMPLE_LENGTH] for start in starts))


@cache
def _script(character: str) -> str:
    if not character.isalpha():
        return ""
    code = ord(character)
    found = (name for name, ranges in _SCRIPTS.items() if any(a <= code <= b for a, b in ranges))
    return next(found, UNKNOWN)


def _latin(words: list[str]) -> Guess:
    if not words:
        return Guess(UNKNOWN, sure=False)
    english_words, shared_words, foreign_words = _word_lists()
    english = sum(map(english_words.__contains__, words))
    foreign = sum(word in foreign_words or not word.isascii() for word in words)
    if english > 2 * foreign:
        support = sum(word in shared_words or word.endswith(_ENGLISH_ENDINGS) for word in words)
        if english + min(support, 2 * english) >= _ENGLISH_SHARE * len(words):
            return Guess("en", sure=True)
    next_to_none = len(words) >= _ENOUGH and english < len(words) / _ENOUGH / 2
    return Guess(UNKNOWN, foreign > english or next_to_none, ("en",))


@cache
def _word_lists() -> list[frozenset[str]]:
    text = Path(__file__).with_name("common_words.txt").read_text(encoding="utf-8")
    return [frozenset(part.split("\n", 1)[1].split()) for part in text.split("\n\n")]
