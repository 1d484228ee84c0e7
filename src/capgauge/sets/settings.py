"""`set.toml`: the rules that hold for a whole set."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from capgauge.errors import InputError
from capgauge.files import read_toml, write_whole
from capgauge.scoring.profiles import PROFILES
from capgauge.sets.records import (
    AMOUNT,
    LANGUAGE,
    TABLE,
    TEXTS,
    Record,
    Rule,
    as_toml,
    check_table,
)

SETTINGS = "set.toml"
FORMAT_VERSION = 2
_FORMAT_LINE = re.compile(
    rb"""(?m)^((?:\xef\xbb\xbf)?[ \t]*["']?format["']?[ \t]*=[ \t]*)[^\s#]+"""
)


@dataclass(frozen=True)
class Tolerances:
    """How much worse than the baseline a run may be. The first four are points of accuracy."""

    language: float = 0.5
    tag: float = 1.0
    clip: float = 2.0
    literal: float = 2.0
    flags_share: float = 0.1
    """A kind of flag fails when it rises by more than this share..."""
    flags_count: float = 3
    """...and by at least this many."""
    invented: float = 0
    lag: float | None = None
    """Seconds of mean lag. None leaves lag out of the gate."""
    loops: float = 0
    """Loops where the baseline has none."""
    translation: float = 2.0
    """Points of chrF."""


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    """For clips that declare none."""
    profile: str = "fair"
    glossary: tuple[str, ...] = ()
    tolerances: Tolerances = Tolerances()
    study: Mapping[str, Any] = field(default_factory=dict)


_RULES: dict[str, Rule] = {
    "language": LANGUAGE,
    "profile": (tuple(PROFILES).__contains__, f"one of {', '.join(PROFILES)}"),
    "glossary": TEXTS,
    "tolerances": TABLE,
    "study": TABLE,
}
_TOLERANCE_RULES = {tolerance.name: AMOUNT for tolerance in fields(Tolerances)}
_TOLERANCES_HEADING = """\
# How much worse than the baseline a run may be before `capgauge check` fails.
# language, tag, clip, literal: points of accuracy.
# flags_share, flags_count: a kind of flag fails when it rises by more than the share and by at
#   least the count.
# invented: words or characters on clips with no speech.
# loops: new loops. translation: points of chrF.
# lag (optional): seconds of mean lag, for --realtime runs.
[tolerances]
"""


def read_settings(path: Path) -> Settings:
    table = read_toml(path)
    _take_version(table, path)
    _check(table, path)
    glossary, tolerances = table.pop("glossary", ()), table.pop("tolerances", {})
    return Settings(glossary=tuple(glossary), tolerances=Tolerances(**tolerances), **table)


def raise_format(path: Path) -> None:
    """Format 2 only adds to format 1, so the number is all that changes. Comments are kept."""
    if _take_version(read_toml(path), path) < FORMAT_VERSION:
        write_whole(path, _FORMAT_LINE.sub(rb"\g<1>%d" % FORMAT_VERSION, path.read_bytes(), 1))


def _take_version(table: Record, path: Path) -> int:
    version = table.pop("format", None)
    if type(version) is not int or version < 1:
        raise InputError(
            f"{path} gives no format version. "
            f"If it is a capgauge set, begin it with the line: format = {FORMAT_VERSION}"
        )
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format {version}, and this capgauge knows none past {FORMAT_VERSION}. "
            "Upgrade capgauge to open it."
        )
    return version


def settings_text(settings: Settings) -> str:
    """The file for `settings`, which are refused here if they could not be read back."""
    table: Record = asdict(settings) | {"glossary": list(settings.glossary)}
    _check(table, "The set's settings")
    tolerances, study = table.pop("tolerances"), table.pop("study")
    parts = [
        as_toml({"format": FORMAT_VERSION, **table}),
        _TOLERANCES_HEADING + as_toml(tolerances),
        as_toml({"study": study or None}),
    ]
    return "\n".join(filter(None, parts))


def _check(table: Record, place: object) -> None:
    check_table(_given(table), _RULES, place)
    check_table(_given(table.get("tolerances", {})), _TOLERANCE_RULES, f"{place}, [tolerances]")


def _given(table: Record) -> Record:
    return {key: value for key, value in table.items() if value is not None}
