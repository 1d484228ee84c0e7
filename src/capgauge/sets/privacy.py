"""Keeping one machine's paths and secrets out of what is stored in a set or shared from it."""

import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any

_ROOT = r"(?:~?/(?!/)|[A-Za-z]:[\\/]+|\\\\|file:/+)"
_WHOLE_PATH = re.compile(rf"{_ROOT}[^\\/]+[\\/].+")
# In prose, a folder's name may have a space in it, but does not begin or end with one.
_FOLDERS = re.compile(rf"""(?<![^\s"'(=]){_ROOT}(?:[^\s\\/"':]+(?: [^\s\\/"':]+)*[\\/]+)+""")
_FIRST_WORD = re.compile(r""""([^"]*)"|'([^']*)'|((?:\\ |\S)*)""")
_SERVER = re.compile(r"(\w+://)(?:[^/?#]*@)?([^/?#]*)")


def without_folders(message: str) -> str:
    """A message, with each absolute path in it cut down to the file's name."""
    return _FOLDERS.sub("", message)


def bare_value(value: str) -> str:
    """A value, or only its last part if it is an absolute path."""
    return PureWindowsPath(value).name if _WHOLE_PATH.fullmatch(value) else value


def program_name(command: str) -> str:
    """The program that a command line starts. Its arguments may hold keys."""
    first = _FIRST_WORD.match(command.strip())
    assert first
    return PureWindowsPath(first[first.lastindex or 0].replace("\\ ", " ")).name


def shareable(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A run's settings, with a command as its program, a server as its host, a path as its name."""

    def shared(key: str, value: str) -> str:
        if key == "command":
            return program_name(value)
        server = _SERVER.match(bare := bare_value(value))
        return server[1] + server[2] if server else bare

    return {k: shared(k, v) if isinstance(v, str) else v for k, v in settings.items()}
