"""What a run is made with: a captioner, and what is done to the sound on its way there."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from capgauge.errors import InputError
from capgauge.experiments.processes import arguments
from capgauge.experiments.selection import Selection
from capgauge.live import DEFAULT_MODEL, Settings
from capgauge.live.language import plain_code
from capgauge.sets.records import file_sha256

if TYPE_CHECKING:  # it needs the live extra, and a command does not
    from capgauge.live.translator_choice import TranslatorChoice

DEFAULT_SNR = 10.0
OFFLINE_SETTINGS = ("chinese_script", "device", "threads")
_MOST_GAIN, _MOST_SNR, _MOST_WAIT = 1000, 100, 86_400


@dataclass(frozen=True)
class Pipeline:
    """The captioner that `live` runs."""

    model: str = DEFAULT_MODEL
    settings: Settings = field(default_factory=Settings)
    translation: "TranslatorChoice | None" = None

    def described(self) -> dict[str, Any]:
        described = {"model": self.model, **asdict(self.settings)}
        if self.translation:
            described["translate_to"] = self.translation.language
            described["server"] = self.translation.server
            described["translation_model"] = self.translation.model
        return described


@dataclass(frozen=True)
class Offline:
    """The same weights given the whole clip at once. Only `OFFLINE_SETTINGS` apply."""

    model: str = DEFAULT_MODEL
    settings: Settings = field(default_factory=Settings)

    def described(self) -> dict[str, Any]:
        settings = {key: getattr(self.settings, key) for key in OFFLINE_SETTINGS}
        return {"offline": True, "model": self.model, **settings}


@dataclass(frozen=True)
class Command:
    """Anyone's captioner, as a program that reads sound and writes captions."""

    line: str
    timeout: float | None = None
    """Seconds for which it may neither read nor write. None suits the clip's length."""
    warm_up: float = 0.0
    """Seconds that it is given to load before the sound starts."""
    max_backlog: float = Settings().max_backlog
    """In real time, the seconds of sound that may wait for it."""

    def __post_init__(self) -> None:
        arguments(self.line)
        if self.timeout is not None:
            _check_range("--timeout", self.timeout, 0.1, _MOST_WAIT)
        _check_range("--warm-up", self.warm_up, 0, _MOST_WAIT)

    def described(self) -> dict[str, Any]:
        return {"command": self.line, "warm_up": self.warm_up, "max_backlog": self.max_backlog}


@dataclass(frozen=True)
class Recipe:
    captioner: Pipeline | Offline | Command = field(default_factory=Pipeline)
    language: str | None = None
    """In the place of each clip's own. `auto` has it detected."""
    realtime: bool = False
    gain: float = 1.0
    mix: Path | None = None
    """Sound to play under every clip, `snr` decibels below it."""
    snr: float = DEFAULT_SNR
    only: Selection = field(default_factory=Selection)

    def __post_init__(self) -> None:
        _check_range("--gain", self.gain, 0, _MOST_GAIN)
        _check_range("--snr", self.snr, -_MOST_SNR, _MOST_SNR)
        plain_code(self.language)
        if self.realtime and isinstance(self.captioner, Offline):
            raise InputError("--offline hears the whole clip first, so it cannot be --realtime.")

    def described(self) -> dict[str, Any]:
        """Its settings as they were given. A run keeps only what is `shareable` of them."""
        described = self.captioner.described()
        described |= {"language": self.language, "realtime": self.realtime, "gain": self.gain}
        if self.mix:
            described |= {"mix": self.mix.name, "snr": self.snr}
            described["mix_sha256"] = file_sha256(self.mix)
        if only := str(self.only):
            described["only"] = only
        return described

    def versions(self) -> dict[str, str]:
        """Those of the packages installed here that could change the captions."""
        speech = ("ctranslate2", "faster-whisper", "onnxruntime")
        own = () if isinstance(self.captioner, Command) else speech
        return dict(_installed(("capgauge", "av", "numpy", *own)))


def _installed(packages: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for package in packages:
        with suppress(PackageNotFoundError):
            yield package, version(package)


def _check_range(option: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{option} must be a number from {low:g} to {high:g}, not {value:g}.")
