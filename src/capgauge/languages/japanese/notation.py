"""How letters, signs, prices, clock times, dates and fractions are said."""

import re
from collections.abc import Iterator

from capgauge.languages.japanese.numerals import NUMBER, value_of

Phrase = list[tuple[str, str]]
"""Values in the order that they are said, each with the one of `COUNTERS` that follows it.

A word that comes before any value, such as 午後, has an empty one.
"""


def _table(entries: str) -> dict[str, tuple[str, ...]]:
    return {sign: tuple(sounds) for sign, *sounds in (row.split(",") for row in entries.split())}


CURRENCIES = frozenset("$¥€£")
MINUS_SIGNS = frozenset("-▲△▼")  # the triangles, in accounts
UNITS = _table(
    """g,グラム,ギガ kg,キログラム,キロ mg,ミリグラム,ミリ t,トン l,リットル ml,ミリリットル,ミリ
    m,メートル km,キロメートル,キロ cm,センチメートル,センチ mm,ミリメートル,ミリ
    m²,ヘイホウメートル,ヘイベイ m2,ヘイホウメートル,ヘイベイ m³,リッポウメートル
    m3,リッポウメートル kb,キロバイト mb,メガバイト,メガ gb,ギガバイト,ギガ tb,テラバイト,テラ
    v,ボルト w,ワット kw,キロワット mw,メガワット,ミリワット hz,ヘルツ
    kcal,キロカロリー %,パーセント,パー °,ド °c,ド,ドシー
    $,ドル ¥,エン €,ユーロ £,ポンド"""
)
SIGNS = _table(
    """a,エー b,ビー c,シー d,ディー,デー e,イー f,エフ g,ジー h,エイチ,エッチ i,アイ j,ジェー
    k,ケー l,エル m,エム n,エヌ o,オー p,ピー q,キュー r,アール s,エス t,ティー,テー u,ユー
    v,ブイ,ビー w,ダブリュー,ダブリュ,ダブル x,エックス y,ワイ z,ゼット,ズィー,ジー
    ok,オッケー vs,バーサス,タイ &,アンド +,プラス,タス -,ヒク ×,カケル ÷,ワル
    =,イコール,ワ ±,プラスマイナス,プラマイ @,アット,アットマーク #,シャープ,ナンバー
    am,ゴゼン pm,ゴゴ"""
)
IN_ENGLISH = _table(
    """1,ワン 2,ツー,トゥー 3,スリー 4,フォー 5,ファイブ 6,シックス 7,セブン 8,エイト 9,ナイン
    10,テン 11,イレブン"""
)
BETWEEN_NUMBERS = _table("~,カラ, -,カラ,ノ,タイ, :,タイ 、, ・,テン, .,テン")
COUNTERS = UNITS | _table(
    """, 時,ジ 時半,ジハン 分,フン,プン 秒,ビョウ 年,ネン 月,ガツ 日,ニチ,カ 分の,ブンノ
    am,ゴゼン pm,ゴゴ 時速,ジソク 分速,フンソク 秒速,ビョウソク 毎時,マイジ 毎分,マイフン
    毎秒,マイビョウ"""
)

_CLOCK = re.compile("([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9]))?(?![0-9])")
_HALF_OF_THE_DAY = re.compile("([0-9]{1,2})(?::([0-5][0-9]))?([ap]m)(?![a-z])")
_SPEED = re.compile(f"({NUMBER.pattern})([kcm]?m)(h|min|s)(?![a-z])")  # its slash is no token
_PER = {"h": "時", "min": "分", "s": "秒"}
_DATE = re.compile("([0-9]{4})([-/.])([01]?[0-9])\\2([0-3]?[0-9])(?![0-9])")
_SLASHED = re.compile("([0-9]{1,4})/([0-9]{1,4})(?![0-9])")
_TELEPHONE = re.compile("0[0-9]{1,4}-[0-9]{1,4}-[0-9]{3,4}(?![0-9])")


def phrases(tokens: str, start: int) -> Iterator[tuple[int, Phrase]]:
    """What a notation that starts at `start` may stand for, and where it ends."""
    if tokens[start] in CURRENCIES and (found := NUMBER.match(tokens, start + 1)):
        yield found.end(), [(value_of(found[0]), tokens[start])]
    elif found := _HALF_OF_THE_DAY.match(tokens, start):
        for phrase in _times(str(int(found[1])), str(int(found[2] or 0)), "0"):
            yield found.end(), [("", found[3]), *phrase]
    elif found := _SPEED.match(tokens, start):
        distance, per = (value_of(found[1]), found[2]), _PER[found[3]]
        yield found.end(), [("", f"{per}速"), distance]
        if tokens.endswith(f"{per}速", 0, start):
            yield found.end(), [distance]
        yield found.end(), [("", f"毎{per}"), distance]
        yield found.end(), [distance, ("", f"毎{per}")]
    if found := _CLOCK.match(tokens, start):
        for phrase in _times(*(str(int(part or 0)) for part in found.groups())):
            yield found.end(), phrase
    elif found := _DATE.match(tokens, start):
        year, month, day = (str(int(part)) for part in found.group(1, 3, 4))
        yield found.end(), [(year, "年"), (month, "月"), (day, "日")]
    elif found := _SLASHED.match(tokens, start):
        first, second = (str(int(part)) for part in found.groups())
        yield found.end(), [(second, "分の"), (first, "")]
        yield found.end(), [(first, "月"), (second, "日")]
    elif found := _TELEPHONE.match(tokens, start):
        yield found.end(), [(found[0].replace("-", ""), "")]


def _times(hour: str, minute: str, second: str) -> Iterator[Phrase]:
    yield [(hour, "時"), (minute, "分"), (second, "秒")]
    if second == "0":
        yield [(hour, "時"), (minute, "分")]
        yield [(hour, "分"), (minute, "秒")]
        if minute in ("0", "30"):
            yield [(hour, "時" if minute == "0" else "時半")]
