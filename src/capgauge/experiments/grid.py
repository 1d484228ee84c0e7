"""From options as users type them, any of which may be a list, to a recipe for each run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING

from capgauge.errors import InputError
from capgauge.experiments.recipes import (
    DEFAULT_SNR,
    OFFLINE_SETTINGS,
    Command,
    Offline,
    Pipeline,
    Recipe,
)
from capgauge.experiments.selection import Selection
from capgauge.live import DEFAULT_MODEL, Settings

if TYPE_CHECKING:
    from capgauge.live.translator_choice import TranslatorChoice

MOST_RUNS = 200  # each holds a lock file open, and macOS allows 256
_NUMBERS = ("gain", "snr")


@dataclass(frozen=True)
class Grid:
    """`bench`'s options. Commas make a list of `model`, `gain`, `snr` or an override's value."""

    model: str | None = None
    overrides: Sequence[str] = ()
    settings_file: Path | None = None
    translation: "TranslatorChoice | None" = None
    commands: Sequence[str] = ()
    timeout: float | None = None
    warm_up: float | None = None
    language: str | None = None
    realtime: bool = False
    gain: str | None = None
    mix: Path | None = None
    snr: str | None = None
    offline: bool = False
    clips: Sequence[str] = ()
    tags: Sequence[str] = ()
    clip_languages: Sequence[str] = ()

    def recipes(self, name: str) -> dict[str, Recipe]:
        """By run name. That is `name`, followed by the values that vary."""
        self._refuse_idle_options()
        axes = self._axes()
        if (size := prod(map(len, axes.values()))) > MOST_RUNS:
            raise InputError(f"These lists make {size:,} runs. A bench makes at most {MOST_RUNS}.")
        recipes: dict[str, Recipe] = {}
        for values in product(*axes.values()):
            chosen = dict(zip(axes, values, strict=True))
            labels = [_label(key, chosen[key], axes[key]) for key in axes if len(axes[key]) > 1]
            recipe = self._recipe(chosen)
            if recipe in recipes.values():
                raise InputError("A list gives the same value twice. Give each once.")
            recipes["-".join([name, *labels])] = recipe
        return recipes

    def _refuse_idle_options(self) -> None:
        if self.snr is not None and self.mix is None:
            raise InputError("--snr is the level of --mix FILE. Give that too.")
        if not self.commands and (self.timeout is not None or self.warm_up is not None):
            raise InputError("--timeout and --warm-up are for --command.")
        own = self.model or self.settings_file or self.translation or self.offline
        if self.commands and (own or self._settings().keys() - {"max_backlog"}):
            raise InputError(
                "--command takes the place of the built-in captioner, and so of --model, "
                "--offline, --translate-to and every setting but max_backlog. "
                "Put its options in the command."
            )
        streaming = self._settings().keys() - set(OFFLINE_SETTINGS)
        if self.offline and (streaming or self.settings_file or self.translation):
            raise InputError(
                "--offline keeps to faster-whisper's defaults, and does not translate. "
                f"It takes only --setting for {', '.join(OFFLINE_SETTINGS)}."
            )

    def _settings(self) -> dict[str, list[str]]:
        lists = {}
        for override in self.overrides:
            key, equals, values = override.partition("=")
            if not equals:
                raise InputError(f"Write a setting as KEY=VALUE,VALUE, not {override!r}.")
            lists[Settings.key(key)] = _listed(values)
        return lists

    def _axes(self) -> dict[str, Sequence[str]]:
        model = DEFAULT_MODEL if self.model is None else self.model
        axes: dict[str, Sequence[str]] = {"command": self.commands}
        if not self.commands:
            axes = {"model": [model] if Path(model).is_dir() else _listed(model)}
        numbers = {key: getattr(self, key) for key in _NUMBERS}
        axes |= self._settings()
        return axes | {key: _listed(text) for key, text in numbers.items() if text is not None}

    def _recipe(self, chosen: dict[str, str]) -> Recipe:
        gain, snr = _number(chosen, "gain", 1.0), _number(chosen, "snr", DEFAULT_SNR)
        overrides = [f"{key}={chosen[key]}" for key in self._settings()]
        settings = Settings.load(self.settings_file, overrides)
        captioner: Pipeline | Offline | Command
        if self.commands:
            line = chosen["command"]
            captioner = Command(line, self.timeout, self.warm_up or 0.0, settings.max_backlog)
        elif self.offline:
            captioner = Offline(chosen["model"], settings)
        else:
            captioner = Pipeline(chosen["model"], settings, self.translation)
        languages = [code for text in self.clip_languages for code in _listed(text)]
        tags = [tag for text in self.tags for tag in _listed(text)]
        only = Selection(tuple(self.clips), tuple(tags), tuple(languages))
        return Recipe(captioner, self.language, self.realtime, gain, self.mix, snr, only)


def _listed(text: str) -> list[str]:
    values = [value.strip() for value in text.split(",")]
    if not all(values):
        raise InputError(f"A value is missing from the list {text!r}.")
    return values


def _number(chosen: dict[str, str], key: str, usual: float) -> float:
    try:
        return float(chosen.get(key, usual))
    except ValueError:
        raise InputError(f"--{key} takes numbers, such as 1,0.5, not {chosen[key]!r}.") from None


def _label(key: str, value: str, values: Sequence[str]) -> str:
    """A value's part of a run's name. A path or a command gives its place in the list."""
    plain = all(part.replace(".", "").replace("-", "").isalnum() for part in values)
    return f"{key}={value.rstrip('.') if plain and key != 'command' else values.index(value) + 1}"
