"""Mistakes that a recogniser might plausibly make in a sentence, for made-up examples."""

import re
from typing import NamedTuple

from capgauge.scoring.alignment import Side

# Each group's members are easily heard as one another.
_SOUND_ALIKE = """
    a/the an/and in/on at/it is/as was/is of/off to/the for/far we/he will/well our/are they/day
    their/the then/than this/these that/the you/who your/our my/by me/be can/can't do/to no/now
    not/now but/put with/which have/of had/at what/but when/one were/where from/form about/a_bout
    fifteen/fifty sixteen/sixty thirteen/thirty fourteen/forty nine/five three/free two/ten
    meet/need meeting/meaning train/rain leaves/lives bring/ring ticket/thicket platform/plat_form
    please/police station/nation morning/warning early/only coffee/copy walk/work right/light
    time/dime think/sink good/could back/bag make/take want/won't some/same new/knew way/wait
    quick/quit brown/round fox/box over/of_her lazy/lady dog/dock call/cool first/fast last/lost
    warm/worm coat/code world/word people/pupil little/middle next/text home/whom friend/front
    が/か を/も に/の は/も で/て と/ど の/も 駅/息 電車/電池 朝/傘 七時/一時 切符/喫茶 会議/怪我
    病院/美容院 今日/急 雨/亀 時間/期間 来て/切って 少し/過ごし 友達/共働き 天気/電気 先生/戦争
    四/十 是/四 买/卖 在/才 我/锅 你/里 们/门 的/得 了/乐 不/都 有/又 会/回 七/一 点/店 车/扯
    明/民 天/前 早/找 上/商 站/赞 见/间 请/轻 带/太 票/飘 火/货 好/号 说/所 人/认 学/雪 时/吃
"""
_ALIKE = {
    said: heard.replace("_", " ")
    for group in _SOUND_ALIKE.split()
    for said, heard in (group.split("/")[::-1], group.split("/"))
    if "_" not in said
}
_UNSPACED_ALIKE = re.compile(
    "|".join(sorted((said for said in _ALIKE if not said.isascii()), key=len, reverse=True))
)
# Endings get lost, and neighbouring sounds trade places.
_SLIPS = (
    *((r"(?<=\w{3})(?:ed|ing|ly|s)$", ""), (r"'\w+$", ""), (r"5", "9"), (r"[1-8]", "9")),
    *((r"^th", "f"), (r"^b", "p"), (r"^p", "b"), (r"^d", "t"), (r"^m", "n"), (r"(?<=\w{3})$", "s")),
)
_KANA_SLIPS = dict(
    zip(
        "かきくけこさしすせたてとがごだでどなにまみらりるれカキクタトバス",
        "がぎぐげござちつぜだでどかこたてとまみなにだじうでガギグダドパズ",
        strict=True,
    )
)
_EASILY_LOST = frozenset(
    ["a", "an", "the", "to", "of", "and", "is", "it", "in", "at", "that", "so", "we", "i", "を", "に", "は", "の", "っ", "ー", "ん", "い", "う", "的", "了", "在", "就"]
)
_FILLERS = {"ja": "ね", "zh": "啊"}
_TAKES_A_STRAY = frozenset(["the", "and", "so", "to", "i", "を", "に", "は", "在", "就", "了", "你"])


class Edit(NamedTuple):
    """Text to put in place of the sentence's characters `start` to `end`."""

    start: int
    end: int
    text: str


def mishearings(sentence: Side, language: str, unit: str) -> list[list[list[Edit]]]:
    """Tiers from the likeliest down, each with a list of edits for each kind of mistake."""
    tokens = list(zip(sentence.tokens, sentence.spans, strict=True))
    heard = [Edit(*span, _ALIKE[t]) for t, span in tokens if t.isascii() and t in _ALIKE]
    heard += [Edit(*m.span(), _ALIKE[m[0]]) for m in _UNSPACED_ALIKE.finditer(sentence.text)]
    lost = [Edit(*span, "") for token, span in tokens if token in _EASILY_LOST]
    slips = [Edit(*span, slip) for token, span in tokens if (slip := _slip(token))]
    # A filler creeps in, or a word is written twice.
    space = " " if unit == "word" else ""
    strays = [(t, Edit(end, end, space + _FILLERS.get(language, t))) for t, (_, end) in tokens]
    return [
        [heard, lost, [edit for token, edit in strays if token in _TAKES_A_STRAY][::3]],
        [slips],
        [[Edit(*span, "") for span in sentence.spans]],
        [[edit for _, edit in strays]],  # at one error each, these make up any shortfall
    ]


def _slip(token: str) -> str | None:
    if not token.isascii():
        return _KANA_SLIPS.get(token)
    changed = (re.sub(pattern, replacement, token, count=1) for pattern, replacement in _SLIPS)
    return next((slip for slip in changed if slip != token), None)
