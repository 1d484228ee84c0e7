"""Which misheard stretches change a negation, a number, a unit or a name."""

import re
from operator import itemgetter
from typing import NamedTuple

from capgauge.languages.chinese.figures import figures, is_rough_count
from capgauge.languages.chinese.text import text_of
from capgauge.languages.chinese.units import MEANINGS, longest_first
from capgauge.languages.passages import Span
from capgauge.languages.wordings import fenced
from capgauge.languages.working import SIGNS, Working

_REACH = 24  # tokens: a long number and its unit

_NEGATING = "不没无非未别莫勿否甭冇唔"
# The first branch passes over words that hold a negative character and negate nothing.
_NEGATION = re.compile(
    rf"""(?: (.)[不没]\1 | 差不多 | 对不起 | 不好意思 | 了不起 | 不得了 | 要不然?
          | 不[过仅但管论断错久然如禁少] | 非常 | 非洲 | [南除]非 | 无[论线锡数聊限比] | 未来
          | [淹沉埋出吞]没 | 没收 | 莫斯科 | 莫名
          | [特分区告级类性个差识辨鉴离道派]别 | 别[人的处墅致扭] | [是能与可]否 | 否则 )
        | (?P<negative>[{_NEGATING}])""",
    re.VERBOSE,
)
_NUMERALS = "零一二两三四五六七八九十百千万亿幺廿卅"
_DIGIT = rf"(?:(?!千[克米瓦卡赫焦帕伏])[\d{_NUMERALS}])"
_NUMBER = re.compile(
    rf"""(?: 一[起样些直定下般切边旦致会向再面] | [统唯同万]一(?![{_NUMERALS}])
          | 十分(?![钟之]) | 千万(?=[不别要])
          | 百[姓度货科] | 零[食件售钱] | 万[能物岁] | 四[川周处] | [十百]足 )
        | (?P<number> (?:负|零下|[-+{SIGNS}])? (?:[百千]分之)? {_DIGIT}+
                      (?: (?:[点.:/~-]|分之) {_DIGIT}+ )* )""",
    re.VERBOSE,
)
_SEAM = re.compile(rf"[0-9{_NUMERALS}点](?=[0-9{_NUMERALS}点])")
_AS_DIGITS = str.maketrans("一二两三四五六七八九", "1223456789")
_SPELLED_DIGITS = frozenset("零一二三四五六七八九幺")
_UNIT = re.compile(rf"[多余几]?({longest_first(MEANINGS)})(?![a-z])")
_CURRENCY_SIGNS = "¥$€£₩"

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖萧田董潘袁蔡蒋余于杜叶"
    "程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛郝"
    "顾龚邵钱严赖洪武戴孔汤习章"
)
_TITLES = (
    "先生|女士|小姐|太太|老师|教授|医生|大夫|博士|律师|经理|主任|主席|总理|总统|部长|市长|校长"
    "|同学|同志|师傅|老板|阿姨"
)
_NAME = re.compile(
    rf"[{_SURNAMES}](?:(?![的了是和与位个])\w){{0,2}}?(?={_TITLES})"
    rf"|(?<=[我他她]叫)[{_SURNAMES}]\w\w?|(?<=[我他她]姓)\w"
)


class _Side(NamedTuple):
    """A misheard stretch, from `start` to `end`, with the text around it."""

    text: str
    start: int
    end: int

    def negations(self) -> int:
        if set(self.text[self.start : self.end]).isdisjoint(_NEGATING):
            return 0
        found = _NEGATION.finditer(self.text)
        return sum(
            1 for word in found if word["negative"] and self.start <= word.start() < self.end
        )

    def quantities(self) -> list[tuple[str, set[str]]]:
        """Each number that the stretch reaches or adjoins, with what its unit can mean."""
        quantities = []
        for found in _NUMBER.finditer(self.text):
            if number := found["number"]:
                unit = _UNIT.match(self.text, found.end())
                start, end = found.start(), (unit or found).end()
                meanings = MEANINGS[unit[1]] if unit else set()
                if start and self.text[start - 1] in _CURRENCY_SIGNS:
                    start, meanings = start - 1, MEANINGS[self.text[start - 1]]
                if "百分之" in number:
                    number, meanings = number.replace("百分之", ""), {"%"}
                if start <= self.end and self.start <= end:
                    quantities.append((number, meanings))
        return quantities

    def has_name(self) -> bool:
        names = _NAME.finditer(self.text)
        return any(max(name.start(), self.start) < min(name.end(), self.end) for name in names)


def _side(text: Working, start: int, end: int) -> _Side:
    """With 、 between two numbers that might otherwise be taken for one."""
    first = max(0, start - _REACH)
    pieces = text_of(text).tokens[first : end + _REACH]
    if _SEAM.search(whole := "".join(pieces)):
        characters = "".join(map(itemgetter(0), pieces))
        for at in map(re.Match.end, _SEAM.finditer(characters)):
            if _splits_a_rough_count(characters, at) or text.pause_before(first + at):
                pieces[at] = "、" + pieces[at]
        whole = "".join(pieces)
    before, inside = "".join(pieces[: start - first]), "".join(pieces[start - first : end - first])
    return _Side(whole, len(before), len(before + inside))


def _splits_a_rough_count(text: str, at: int) -> bool:
    pair, after = text[at - 1 : at + 1], text[at + 1 : at + 2]
    return (
        not pair.isascii()
        and is_rough_count(pair.translate(_AS_DIGITS), "" if "两" in pair else after)
        and not (at > 1 and _SEAM.match(text, at - 2))
        and after not in _SPELLED_DIGITS
    )


def meaning_changes(reference: Working, hypothesis: Working, span: Span) -> list[str]:
    said, shown = _side(reference, *span[:2]), _side(hypothesis, *span[2:])
    changes = ["negation"] if said.negations() != shown.negations() else []
    changes += _quantity_changes(said.quantities(), shown.quantities())
    return changes + (["name"] if said.has_name() else [])


def _quantity_changes(
    said: list[tuple[str, set[str]]], shown: list[tuple[str, set[str]]]
) -> list[str]:
    if len(said) != len(shown):
        # 一 with no unit is mostly an article.
        counts = [
            sum(number != "一" or bool(unit) for number, unit in side) for side in (said, shown)
        ]
        return ["number"] if counts[0] != counts[1] else []
    changes = set()
    for (number, unit), (other_number, other_unit) in zip(said, shown, strict=True):
        if not (_can_be_said(number, other_number) or _can_be_said(other_number, number)):
            changes.add("number")
        is_a_clock = ":" in number + other_number  # 3:15 needs no 分
        if unit != other_unit and unit.isdisjoint(other_unit) and not is_a_clock:
            changes.add("unit")
    return sorted(changes)


def _can_be_said(number: str, other: str) -> bool:
    """Whether the two have the same value."""
    usual = str.maketrans({"两": "二", "幺": "一", "-": "负"})
    number, other = (text.replace("零下", "负").translate(usual) for text in (number, other))
    if number == other:
        return True
    if number[0] == other[0] == "负":
        number, other = number[1:], other[1:]
    other = fenced(other)
    whole = (said for start, end, said in figures(number) if end - start == len(number))
    return any(len(other) in said.ends(other, 0) for said in whole)
