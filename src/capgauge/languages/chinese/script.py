"""One script for comparing: simplified, with variant characters merged.

OpenCC's `t2s` changes characters only. Its regional tables would also merge different words.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

# Variants that `t2s` leaves alone, each followed by the character that it is a form of.
_VARIANT_PAIRS = """
    著着 妳你 牠它 祂他 〇零 衞卫 衹只 祇只 砲炮 姪侄 簷檐 搥捶 痲麻 瞭了 暸了 彷仿 粧妆 敍叙 枱台
    踫碰 説说 閲阅 鋭锐 戸户 擧举 兎兔 馀余 缐线 锺钟 钜巨 甦苏 迺乃 汚污 淸清 靑青 吿告 値值
    硏研 郞郎 槪概 痺痹 啣衔 拏拿 搾榨 煇辉 廻回 囘回 囬回 犂犁 畧略 躭耽 韮韭 鬪斗 鬭斗 氷冰 効效
    勅敕 尅克 刦劫 呌叫 妬妒 婬淫 寃冤 峩峨 徧遍 恠怪 愼慎 晳皙 毬球 猨猿 瑯琅 疎疏 脗吻 蔴麻 覩睹
    賸剩 隄堤 呉吴 硷碱
"""
_VARIANTS = {pair[0]: pair[1] for pair in _VARIANT_PAIRS.split()}
# Characters that are variants in these words alone.
_VARIANT_WORDS = {
    "甚么": "什么", "姊姊": "姐姐", "姊妹": "姐妹", "部份": "部分", "身分": "身份", "成份": "成分",
    "帐号": "账号", "帐户": "账户", "帐单": "账单", "惟一": "唯一", "想像": "想象",
    "沈默": "沉默", "沈重": "沉重", "那末": "那么", "过份": "过分", "充份": "充分",
}  # fmt: skip
_VARIANT_WORD = re.compile("|".join(_VARIANT_WORDS))


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def _convert(text: str) -> str:
    return str(_converter().convert(text))


class _Simplified(dict[str, str]):
    def __missing__(self, token: str) -> str:
        if len(token) > 1 or token < "〇" or not token.isalnum():
            return token
        simple = _convert(token)
        self[token] = _VARIANTS.get(simple, simple)
        return self[token]


_SIMPLIFIED = _Simplified()


def simplified(tokens: Sequence[str]) -> list[str]:
    """Character by character, so that the same token always comes out the same."""
    return list(map(_SIMPLIFIED.__getitem__, tokens))


def simplified_in_context(tokens: Sequence[str]) -> list[str]:
    """With what only the whole word decides: 反覆 is 反复, though 覆盖 is not 复盖."""
    text = "".join(token if len(token) == 1 and token.isalnum() else " " for token in tokens)
    converted = _convert(text)
    text = "".join(simplified(converted if len(converted) == len(text) else text))
    text = _VARIANT_WORD.sub(lambda word: _VARIANT_WORDS[word[0]], text)
    return [token if new == " " else new for token, new in zip(tokens, text, strict=True)]
