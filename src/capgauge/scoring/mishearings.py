"""Mistakes that a recogniser might plausibly make in a sentence, for made-up examples."""

import re
from typing import NamedTuple

from capgauge.scoring.alignment import Side


class Edit(NamedTuple):
    """Text to put in place of the sentence's characters `start` to `end`."""

    start: int
    end: int
    text: str


class _Habits(NamedTuple):
    """How recognisers go wrong in one language. Each field is a list with spaces between."""

    sound_alike: str = ""
    """Pairs that are easily heard as each other."""
    easily_lost: str = ""
    takes_a_stray: str = ""
    filler: str = ""
    """What creeps in after those. With none, the word is written twice."""


_HABITS = {
    "en": _Habits(
        """a/the an/and in/on at/it is/as was/is of/off to/the for/far we/he will/well our/are
        they/day their/the then/than this/these that/the you/who your/our my/by me/be can/can't
        do/to no/now not/now but/put with/which have/of had/at what/but when/one were/where
        from/form fifteen/fifty sixteen/sixty thirteen/thirty fourteen/forty nine/five three/free
        two/ten meet/need meeting/meaning train/rain leaves/lives bring/ring ticket/thicket
        please/police station/nation morning/warning early/only coffee/copy walk/work right/light
        time/dime think/sink good/could back/bag make/take want/won't some/same way/wait quick/quit
        brown/round fox/box lazy/lady dog/dock call/cool first/fast last/lost warm/worm coat/code
        world/word people/pupil little/middle next/text home/whom friend/front year/here""",
        easily_lost="a an the to of and is it in at that so we i",
        takes_a_stray="the and so to i",
    ),
    "ja": _Habits(
        """が/か を/も に/の は/も と/ど の/も 駅/息 電車/電池 朝/傘 七時/一時 切符/喫茶
        会議/怪我 病院/美容院 今日/急 雨/亀 時間/期間 少し/過ごし 天気/電気 先生/戦争""",
        easily_lost="を に は の っ ー",
        takes_a_stray="を に は",
        filler="ね",
    ),
    "zh": _Habits(
        """四/十 是/四 买/卖 在/才 你/里 们/门 的/得 了/乐 不/都 有/又 会/回 七/一 点/店
        车/扯 明/民 天/前 早/找 上/商 站/赞 见/间 请/轻 带/太 票/飘 火/货 好/号 说/所
        人/认 学/雪 时/吃 这/着 他/大 来/赖 去/取 很/恨 想/像 中/总 生/声 年/连""",
        easily_lost="的 了 在 就",
        takes_a_stray="在 就 了 你",
        filler="啊",
    ),
}
# Endings get lost, and neighbouring sounds trade places.
_SLIPS = {
    r"(?<=[a-z]{3})(?:ed|ing|ly|s)$": "",
    r"'\w+$": "",
    r"[1-8]": "9",
    r"^th": "f",
    r"^b": "p",
    r"^p": "b",
    r"^d": "t",
    r"^m": "n",
    r"(?<=[a-z]{3})$": "s",
}
_KANA_SLIPS = str.maketrans(
    "かきくけこさしすせたてとがごだでどなにまみらりるれカキクタトバス",
    "がぎぐげござちつぜだでどかこたてとまみなにだじうでガギグダドパズ",
)


def mishearings(sentence: Side, language: str, unit: str) -> list[list[list[Edit]]]:
    """Tiers from the likeliest down, each with a list of edits for each kind of mistake."""
    habits = _HABITS.get(language, _Habits())
    tokens = list(zip(sentence.tokens, sentence.spans, strict=True))
    lost = [Edit(*span, "") for token, span in tokens if token in habits.easily_lost.split()]
    slips = [Edit(*span, slip) for token, span in tokens if (slip := _slip(token))]
    space = " " if unit == "word" else ""
    strays = {Edit(end, end, space + (habits.filler or token)): token for token, (_, end) in tokens}
    likely = [edit for edit, token in strays.items() if token in habits.takes_a_stray.split()]
    return [
        [_sound_alikes(sentence, habits, unit), lost, likely[::3]],
        [slips],
        [[Edit(*span, "") for span in sentence.spans]],
        [list(strays)],  # at one error each, these make up any shortfall
    ]


def _sound_alikes(sentence: Side, habits: _Habits, unit: str) -> list[Edit]:
    pairs = [pair.split("/") for pair in habits.sound_alike.split()]
    alike = dict([pair[::-1] for pair in pairs] + pairs)
    if unit == "word":
        words = zip(sentence.tokens, sentence.spans, strict=True)
        return [Edit(*span, alike[word]) for word, span in words if word in alike]
    return [
        Edit(*found.span(), heard)
        for said, heard in alike.items()
        for found in re.finditer(said, sentence.text)
    ]


def _slip(token: str) -> str | None:
    changed = (re.sub(pattern, other, token, count=1) for pattern, other in _SLIPS.items())
    return next((slip for slip in (token.translate(_KANA_SLIPS), *changed) if slip != token), None)
