"""Tokens and same-speech rules. A language with rules of its own is one module, named here."""

import re
from functools import cache
from importlib import import_module

from capgauge.errors import InputError
from capgauge.languages.base import Language
from capgauge.languages.working import CHARACTERS

UNKNOWN = "und"

_WITH_RULES = {"en": "English", "ja": "Japanese", "zh": "Chinese"}
_WITHOUT_SPACES = frozenset({"bo", "dz", "km", "lo", "my", "th"})
_OTHER_NAMES = {
    "ar": "ara arb arabic",
    "bo": "bod tib tibetan",
    "de": "deu ger german",
    "en": "eng english 英語 英语 英文",
    "es": "spa spanish",
    "fr": "fra fre french",
    "hi": "hin hindi",
    "id": "ind indonesian",
    "it": "ita italian",
    "ja": "jpn jp japanese 日本語 日语 日文",
    "km": "khm khmer",
    "ko": "kor korean 한국어",
    "lo": "lao",
    "ms": "msa may zsm malay",
    "my": "mya bur burmese",
    "nl": "nld dut dutch",
    "pl": "pol polish",
    "pt": "por portuguese",
    "ru": "rus russian",
    "sv": "swe swedish",
    "th": "tha thai",
    "tr": "tur turkish",
    "uk": "ukr ukrainian",
    "vi": "vie vietnamese",
    "zh": "zho chi cmn cn yue nan wuu hak chinese mandarin cantonese 中文 中国語 汉语 漢語",
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}


def language_code(tag: str) -> str:
    """The short code behind a tag or name: `eng-US`, `en_GB` and `English` all give `en`."""
    first = re.split(r"[-_ (]", tag.strip().casefold())[0]
    code = _CODES.get(first, first)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise InputError(f"'{tag}' is not a language code. Give one such as en, ja or zh.")
    return code


def english_name(code: str) -> str:
    """`Spanish` for `es`, and the code itself where no name is known."""
    names = (name for name in _OTHER_NAMES.get(code, "").split() if len(name) > 3)
    return next(map(str.capitalize, names), code)


@cache
def language_for(code: str) -> Language:
    if name := _WITH_RULES.get(code):
        rules: type[Language] = getattr(import_module(f"{__name__}.{name.lower()}"), name)
        return rules(code)
    return Language(code, CHARACTERS if code in _WITHOUT_SPACES else None)
