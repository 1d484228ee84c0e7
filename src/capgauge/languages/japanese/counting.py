"""How a number is said, alone and before a counter."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from capgauge.languages.japanese.kana import plosive, voiced

_Choices = tuple[str, ...]
"""The ways to say one part of a number, the usual one first."""

DIGITS: dict[str, _Choices] = {
    "0": ("ゼロ", "レイ", "マル"),
    "1": ("イチ",),
    "2": ("ニ", "ニイ"),
    "3": ("サン",),
    "4": ("ヨン", "シ"),
    "5": ("ゴ", "ゴオ"),
    "6": ("ロク",),
    "7": ("ナナ", "シチ"),
    "8": ("ハチ",),
    "9": ("キュウ", "ク"),
}
_PLACES = ("セン", "ヒャク", "ジュウ", "")
_FUSED: dict[str, _Choices] = {
    "1セン": ("セン", "イッセン"),
    "3セン": ("サンゼン",),
    "8セン": ("ハッセン",),
    "1ヒャク": ("ヒャク",),
    "3ヒャク": ("サンビャク",),
    "6ヒャク": ("ロッピャク",),
    "8ヒャク": ("ハッピャク",),
    "1ジュウ": ("ジュウ",),
}
_GROUPS = ("チョウ", "オク", "マン", "")
_LONGEST = 4 * len(_GROUPS)  # digits; a longer string is read one digit at a time
_MOST_WAYS = 200

# An ending, what it is clipped to, and the first sounds of the counters that clip it.
_HARD = "カキクケコハヒフヘホパピプペポ"
_SOFT = "サシスセソタチツテト"
_CLIPPED = {
    "イチ": ("イッ", _HARD + _SOFT),
    "ハチ": ("ハッ", _HARD + _SOFT),
    "ジュウ": ("ジュッ", _HARD + _SOFT),
    "ロク": ("ロッ", _HARD),
    "ャク": ("ャッ", _HARD),
}
_ENDINGS = {
    **{("ヨン", counter): "ヨ" for counter in "時 時間 年 年間 人 円".split()},
    ("ヨン", "月"): "シ",
    ("ナナ", "月"): "シチ",
    ("キュウ", "月"): "ク",
    ("ナナ", "時"): "シチ",
    ("キュウ", "時"): "ク",
    ("キュウ", "時間"): "ク",
    ("ゼロ", "時"): "レイ",
}
_COUNTERS = {
    "本": "ホン",
    "杯": "ハイ",
    "匹": "ヒキ",
    "分": "フン",
    "泊": "ハク",
    "発": "ハツ",
    "歩": "ホ",
    "日": "ニチ",
    "月": "ガツ",
    "人": "ニン",
    "時": "ジ",
    "年": "ネン",
    "つ": "ツ",
}
_NATIVE = "ヒト フタ ミッ,ミ ヨッ,ヨ イツ ムッ,ム ナナ ヤッ,ヤ ココノ トオ,ト"
_NATIVE_STEMS = {str(n): stems.split(",") for n, stems in enumerate(_NATIVE.split(), 1)}
_DAYS = {
    "2": "フツ",
    "3": "ミッ",
    "4": "ヨッ",
    "5": "イツ",
    "6": "ムイ",
    "7": "ナノ",
    "8": "ヨウ",
    "9": "ココノ",
    "10": "トオ",
    "14": "ジュウヨッ",
    "20": "ハツ",
    "24": "ニジュウヨッ",
}
_IRREGULAR = {
    **{(value, "日"): (stem, "カ") for value, stem in _DAYS.items()},
    **{(value, "つ"): (stems[0], "ツ") for value, stems in _NATIVE_STEMS.items()},
    ("1", "人"): ("ヒト", "リ"),
    ("2", "人"): ("フタ", "リ"),
}
_ALSO_SAID = {("1", "日"): "ツイタチ", ("20", "歳"): "ハタチ", ("20", "才"): "ハタチ"}


@lru_cache(maxsize=1 << 12)
def usual_sounds(value: str, counter: str = "", counter_sound: str = "") -> tuple[str, str]:
    """The usual sound of a number, and of its counter after it."""
    if irregular := _IRREGULAR.get((value, counter)):
        return irregular
    number = "".join(choices[0] for choices in _parts(value))
    sound = _COUNTERS.get(counter, counter_sound)
    for (ending, before), changed in _ENDINGS.items():
        if before == counter and number.endswith(ending):
            return number.removesuffix(ending) + changed, sound
    is_loanword = counter.isascii() or "ァ" <= counter[0] <= "ン"
    if not is_loanword and (clipped := _clip(number, sound)) != number:
        return clipped, plosive(sound)
    if counter in _COUNTERS and sound[0] in "ハヒフホ" and number.endswith("ン"):
        if counter not in "本杯匹":
            return number, plosive(sound)
        return number, sound if number.endswith("ヨン") else voiced(sound)
    return number, sound


@lru_cache(maxsize=1 << 12)
def ways_to_say(value: str, counted: bool) -> tuple[str, ...]:
    """Every sound of a number, with those that it takes only before a counter if `counted`."""
    *parts, last = _parts(value)
    if counted:
        last = (*last, *_clippings(last, "カ"), *(way[:-1] for way in last if way.endswith("ヨン")))
    ways = map("".join, islice(product(*parts, last), _MOST_WAYS))
    return (*ways, *(_NATIVE_STEMS.get(value, ()) if counted else ()))


def ways_to_count(value: str, counter: str) -> list[str]:
    """The sounds of a number together with a one-character counter that may change it."""
    ways = [_ALSO_SAID[value, counter]] if (value, counter) in _ALSO_SAID else []
    return [*ways, "".join(usual_sounds(value, counter))] if counter in _COUNTERS else ways


def _clip(number: str, following: str) -> str:
    for ending, (clipped, before) in _CLIPPED.items():
        if number.endswith(ending) and following and following[0] in before:
            return number.removesuffix(ending) + clipped
    return number


def _clippings(ways: _Choices, following: str) -> Iterator[str]:
    for way in ways:
        yield (clipped := _clip(way, following))
        if clipped.endswith("ジュッ"):
            yield clipped.removesuffix("ジュッ") + "ジッ"


def _parts(value: str) -> list[_Choices]:
    whole, point, fraction = value.partition(".")
    if whole[0] == "0" or len(whole) > _LONGEST:
        parts = [DIGITS[digit] for digit in whole]
    else:
        parts = _whole_number(whole)
    if point:
        parts[-1] = (*_clippings(parts[-1], "テン"), *parts[-1])
        parts += [("テン",), *(DIGITS[digit] for digit in fraction)]
    return [tuple(dict.fromkeys(choices)) for choices in parts]


def _whole_number(digits: str) -> list[_Choices]:
    parts: list[_Choices] = []
    padded = digits.zfill(_LONGEST)
    for index, name in enumerate(_GROUPS):
        group = padded[4 * index : 4 * index + 4]
        for digit, place in zip(group, _PLACES, strict=True):
            if digit != "0":
                ways = DIGITS[digit][: 1 if digit in "25" else None]  # ニイ is for lone digits
                parts.append(_FUSED.get(digit + place) or tuple(way + place for way in ways))
        if name and int(group):
            parts[-1] = tuple(_clippings(parts[-1], name))
            parts.append((name,))
    return parts
