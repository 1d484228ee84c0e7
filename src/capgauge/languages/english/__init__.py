"""English."""

from capgauge.languages.base import Language
from capgauge.languages.working import WORDS


class English(Language):
    splitter = WORDS
