"""Unit and currency symbols, with their names in simplified characters."""

import re
from collections.abc import Iterable

_ROWS = """
    km = 公里|千米; m = 米|公尺; dm = 分米; cm = 厘米|公分; mm = 毫米; μm um = 微米; nm = 纳米|奈米
    km² km2 = 平方公里|平方千米; m² m2 = 平方米|平米|平方公尺|平方; cm² cm2 = 平方厘米|平方公分
    mm² mm2 = 平方毫米; m³ m3 = 立方米|立方公尺|立方; dm³ dm3 = 立方分米; cm³ cm3 = 立方厘米
    ha = 公顷; mi = 英里; ft = 英尺; in = 英寸; yd = 码
    t = 吨|公吨; kg = 千克|公斤; g = 克|公克; mg = 毫克; μg ug = 微克; lb lbs = 磅; oz = 盎司
    l = 升|公升; ml cc = 毫升; h hr = 小时|个小时; min = 分钟|分; s sec = 秒|秒钟; ms = 毫秒
    μs = 微秒; ns = 纳秒; d = 天
    °c = 摄氏度|度; °f = 华氏度; ° = 度; w = 瓦|瓦特; kw = 千瓦; mw = 兆瓦|毫瓦; kwh = 千瓦时
    v = 伏|伏特; kv = 千伏; mv = 毫伏; a = 安|安培; ma = 毫安; mah = 毫安时|毫安; ω = 欧姆|欧
    hz = 赫兹|赫; khz = 千赫兹|千赫; mhz = 兆赫兹|兆赫; ghz = 吉赫兹|吉赫; db = 分贝
    pa = 帕|帕斯卡; kpa = 千帕; mpa = 兆帕; hpa = 百帕; n = 牛|牛顿; j = 焦|焦耳; kj = 千焦
    cal = 卡|卡路里; kcal = 千卡|大卡; kb = 千字节; mb = 兆|兆字节; gb = 吉字节|g|个g; tb = 太字节|t
    mol = 摩尔; hp = 马力; rpm = 转每分钟|转每分; mph = 英里每小时
"""
_CURRENCIES = """
    ¥ rmb cny = 元|块|块钱|人民币|元人民币|圆; ¥ jpy = 日元|日圆; $ us$ usd = 美元|美金|刀
    hk$ hkd = 港元|港币; nt$ twd = 新台币|台币; a$ aud = 澳元; c$ cad = 加元; € eur = 欧元
    £ gbp = 英镑|镑; ₩ krw = 韩元; ₽ = 卢布; ₹ = 卢比; ฿ = 泰铢
"""
# Units with no symbol of their own, each with any other names for it.
_WORDS = "% ‰ 年 月|个月 周|星期|个星期 日|号|天 岁 倍 斤 里 寸 尺 亩 角|毛 成 折 点|时 片 粒 勺 杯"


def _read(rows: str) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for symbols, _, said in (row.partition(" = ") for row in re.split("[;\n]", rows)):
        for symbol in symbols.split():
            names.setdefault(symbol, []).extend(said.split("|"))
    return names


CURRENCIES = _read(_CURRENCIES)
UNITS = _read(_ROWS) | CURRENCIES


def _meanings() -> dict[str, set[str]]:
    meanings: dict[str, set[str]] = {}
    for names in [
        *([symbol, *names] for symbol, names in UNITS.items()),
        *(row.split("|") for row in _WORDS.split()),
    ]:
        for name in names:
            meanings.setdefault(name, set()).add(names[0])
    return meanings


MEANINGS = _meanings()
"""What each symbol or name can stand for. Two of them may be one unit if these overlap."""


def longest_first(names: Iterable[str]) -> str:
    """A pattern for any of `names`."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
