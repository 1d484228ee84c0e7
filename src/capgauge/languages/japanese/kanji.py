"""Kanji, and their old forms."""

import re

KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")

# Old and variant forms that live on in names and signs, each followed by today's.
_VARIANTS = (
    "髙高﨑崎嵜崎𠮷吉𠮟叱濵浜濱浜邊辺邉辺齋斎齊斉澤沢廣広國国學学櫻桜龍竜嶋島眞真惠恵德徳榮栄"
    "瀨瀬黑黒萬万圓円會会體体藝芸氣気實実壽寿條条與与傳伝來来舊旧塡填剝剥頰頬"
)
_MODERN = str.maketrans(_VARIANTS[::2], _VARIANTS[1::2])


def modern(spelling: str) -> str:
    return spelling.translate(_MODERN)
