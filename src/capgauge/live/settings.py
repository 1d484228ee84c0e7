"""Everything that can be tuned, in one record."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, Self, get_args

from capgauge.errors import InputError
from capgauge.files import read_toml

Script = Literal["simplified", "traditional"]
Device = Literal["auto", "cpu", "cuda"]

_SWITCH = {"true": True, "on": True, "yes": True, "1": True}
_SWITCH |= {"false": False, "off": False, "no": False, "0": False}


def _between(low: float, high: float, *, default: Any) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True, slots=True)
class Settings:
    """How audio becomes captions. Lengths are in seconds."""

    agc: bool = True
    """Bring the sound to a steady level before anything listens to it."""
    vad_threshold: float = _between(0.01, 0.99, default=0.4)
    """How sure the voice detector must be that it hears speech."""
    long_pause: float = _between(0.05, 5, default=0.6)
    """A pause this long ends any segment."""
    short_pause: float = _between(0.03, 5, default=0.1)
    """A pause this long ends a segment that has reached `cut_after`."""
    cut_after: float = _between(0.5, 28, default=4.0)
    max_segment: float = _between(2, 28, default=10.0)
    """A segment with no pause is cut before it grows longer than this."""
    provisional_interval: float = _between(0, 30, default=0.6)
    """New audio between provisional passes. 0 gives finals only."""
    window: float = _between(0, 30, default=0.0)
    """The least audio that Whisper encodes: 30 is its full window, and 0 suits the model."""
    beam_size: int = _between(1, 10, default=5)
    """Beams for final text."""
    chinese_script: Script = "simplified"
    max_backlog: float = _between(0.1, 600, default=15.0)
    """In real time, how far recognition may fall behind before audio is dropped."""
    device: Device = "auto"
    threads: int = _between(0, 256, default=0)
    """CPU threads for the model. 0 suits the machine."""

    def __post_init__(self) -> None:
        for setting in fields(self):
            object.__setattr__(self, setting.name, _checked(setting, getattr(self, setting.name)))
        if self.cut_after > self.max_segment:
            raise InputError(
                f"cut_after ({self.cut_after:g}) cannot be more than max_segment "
                f"({self.max_segment:g}). Set both."
            )

    @classmethod
    def load(cls, path: Path | None = None, overrides: Iterable[str] = ()) -> Self:
        """The defaults, changed by a TOML file and then by `KEY=VALUE` strings."""
        values = read_toml(Path(path)) if path else {}
        for override in overrides:
            key, equals, value = override.partition("=")
            if not equals:
                raise InputError(f"Write a setting as KEY=VALUE, not {override!r}.")
            values[key] = value
        return cls().changed(values)

    def changed(self, values: Mapping[str, object]) -> Self:
        """A copy with these values, each of its setting's type or as a user would type it."""
        changes: dict[str, Any] = {self.key(name): value for name, value in values.items()}
        return replace(self, **changes)

    @classmethod
    def key(cls, name: str) -> str:
        """The setting that a user means by `name`."""
        key = name.strip().lower().replace("-", "_")
        names = [setting.name for setting in fields(cls)]
        if key in names:
            return key
        close = difflib.get_close_matches(key, names, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(names)}."
        raise InputError(f"There is no setting {name!r}. {hint}")


def _checked(setting: Field[Any], value: object) -> object:
    text = str(value).strip().lower()
    checked: object
    if setting.type is bool:
        checked, wanted = _SWITCH.get(text), "true or false"
    elif choices := get_args(setting.type):
        checked, wanted = text if text in choices else None, f"one of {', '.join(choices)}"
    else:
        low, high = setting.metadata["range"]
        kind: type[float] = int if setting.type is int else float
        checked = _number(text, kind, low, high)
        wanted = f"a {'whole ' if kind is int else ''}number from {low:g} to {high:g}"
    if checked is None:
        raise InputError(f"{setting.name} must be {wanted}, not {value!r}.")
    return checked


def _number(text: str, kind: type[float], low: float, high: float) -> float | None:
    try:
        number = kind(text)
    except ValueError:
        return None
    return number if low <= number <= high else None
