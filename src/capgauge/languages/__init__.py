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
# What CLDR lacks, and the kinds of Chinese, which share its rules.
_OTHER_NAMES = {
    "en": "eng english 英語 英语 英文",
    "ja": "jpn jp japanese 日本語 日语 日文",
    "ko": "한국어",
    "zh": "zho chi cmn cn yue nan wuu hak chinese mandarin cantonese 中文 中国語 汉语 漢語",
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}


def language_code(tag: str) -> str:
    """The short code behind a tag or name: `eng-US`, `en_GB` and `English` all give `en`."""
    first = re.split(r"[-_ (]", tag.strip().casefold())[0]
    code = _CODES.get(first, first)
    if len(code) > 2 and code != UNKNOWN:
        code = _short_codes().get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise InputError(f"'{tag}' is not a language code. Give one such as en, ja or zh.")
    return code


def english_name(code: str) -> str:
    """`Spanish` for `es`, and the code itself where no name is known."""
    return _WITH_RULES.get(code) or _english_names().get(code, code)


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    return dict(Locale("en").languages)


@cache
def _short_codes() -> dict[str, str]:
    """By English name, and by ISO 639's three-letter codes."""
    from babel.core import get_global

    names = {name.casefold(): code for code, name in _english_names().items() if len(code) == 2}
    aliases = get_global("language_aliases")
    return names | {alias: code.split("_")[0] for alias, code in aliases.items()}


@cache
def language_for(code: str) -> Language:
    if name := _WITH_RULES.get(code):
        rules: type[Language] = getattr(import_module(f"{__name__}.{name.lower()}"), name)
        return rules(code)
    return Language(code, CHARACTERS if code in _WITHOUT_SPACES else None)
