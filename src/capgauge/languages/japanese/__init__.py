"""Japanese."""

from capgauge.languages.base import Language
from capgauge.languages.working import CHARACTERS


class Japanese(Language):
    splitter = CHARACTERS
