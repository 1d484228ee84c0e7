"""Sounds, written in katakana with one spelling for each."""

import re

_SAME_SOUND = dict(zip("ヂヅヲヰヱヮヵ", "ジズオイエワカ", strict=True))
_TO_SOUND = str.maketrans(
    {chr(code - 0x60): _SAME_SOUND.get(chr(code), chr(code)) for code in range(0x30A1, 0x30F7)}
    | _SAME_SOUND
    | {"ゝ": "ヽ", "ゞ": "ヾ"}
)
_V_AS_B = dict(zip("ァィェォャュョ", [*"バビベボ", "ビャ", "ビュ", "ビョ"], strict=True))
_RESPELLED = re.compile("ヴ[ァィェォャュョ]?|(?<=.)[ヽヾ]")
_VOICED = dict(
    zip(
        "カキクケコサシスセソタチツテトハヒフヘホ",
        "ガギグゲゴザジズゼゾダジズデドバビブベボ",
        strict=True,
    )
)
_PLOSIVE = dict(zip("ハヒフヘホ", "パピプペポ", strict=True))

# Each row of the syllabary, and what may be written to lengthen its vowel.
_ROWS = {
    "アァカガサザタダナハバパマヤャラワ": "ーアァ",
    "イィキギシジチニヒビピミリ": "ーイィ",
    "ウゥクグスズツヌフブプムユュル": "ーウゥ",
    "エェケゲセゼテデネヘベペメレ": "ーエェイ",
    "オォコゴソゾトドノホボポモヨョロ": "ーオォウ",
}
LENGTHENERS = {
    kana: marks
    for row, marks in _ROWS.items()
    for sound in row
    for kana in (sound, chr(ord(sound) - 0x60))
}
_VOWELS_AS_MARKS = str.maketrans(dict.fromkeys("アイウエオ", "ー"))

KANA = re.compile("[ぁ-ゖゝゞァ-ヶー-ヾ]+")


def sound_of(kana: str) -> str:
    """How kana sound. Any other character stays as it is."""
    return _RESPELLED.sub(_respell, kana.translate(_TO_SOUND))


def _respell(found: re.Match[str]) -> str:
    if found[0][0] == "ヴ":
        return _V_AS_B.get(found[0][1:], "ブ")
    repeated = found.string[found.start() - 1]
    return voiced(repeated) if found[0] == "ヾ" else repeated


def may_occur_in(sound: str, other: str) -> bool:
    """Whether `other` holds `sound`, taking any ー for any vowel."""
    if "ー" in other and sound[0] in other:
        return sound.translate(_VOWELS_AS_MARKS) in other.translate(_VOWELS_AS_MARKS)
    return sound in other


def voiced(sound: str) -> str:
    """As it sounds in the second half of a compound: ヒト gives ビト."""
    return _VOICED.get(sound[:1], sound[:1]) + sound[1:]


def plosive(sound: str) -> str:
    """As it sounds after ッ: ホン gives ポン."""
    return _PLOSIVE.get(sound[:1], sound[:1]) + sound[1:]
