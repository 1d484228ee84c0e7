"""Chinese."""

from capgauge.languages.base import Language
from capgauge.languages.working import CHARACTERS_AND_LATIN_WORDS


class Chinese(Language):
    splitter = CHARACTERS_AND_LATIN_WORDS
