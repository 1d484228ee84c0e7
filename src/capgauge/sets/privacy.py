"""Keeping one machine's paths and secrets out of what is stored in a set or shared from it."""

import os
import re
import shlex
from collections.abc import Mapping
from hashlib import sha256
from pathlib import PureWindowsPath
from typing import Any

HASHED = "_sha256"
"""Ends the name of a setting that is the hash of another, or of its file."""

_ROOT = r"(?:~?/(?!/)|[A-Za-z]:[\\/]+|\\\\|file:/+)"
_WHOLE_PATH = re.compile(rf"{_ROOT}[^\\/]+[\\/].+")
# In prose, a folder's name may have a space in it, but does not begin or end with one.
_FOLDER = r"""[^\s\\/"':]+(?: [^\s\\/"':]+)*(?<![`(\[<=])[\\/]+"""
_FOLDERS = re.compile(rf"(?<![\w/\\.~-]){_ROOT}(?:{_FOLDER})+")
_FIRST_WORD = re.compile(r""""([^"]*)"|'([^']*)'|((?:\\ |\S)*)""")
_LOOPBACK = re.compile(r"\w+://(?:localhost|127[\d.]+|\[::1])(?:[:/]|$)", re.IGNORECASE)
_OPTION = re.compile(r"(?<!\S)(?:--[\w-]+=?|-[A-Za-z])")
_KEY_LIKE = re.compile(r"[\w+.~-]+")
_NAMED_KEY = re.compile(
    r"""(?:key|token|secret|password|bearer)["']?[=:\s]\s*["']?(?!-)([^\s"'&]{8,})""", re.IGNORECASE
)
_SHORTEST_KEY, _SURE_START = 6, 8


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
    program = first[first.lastindex or 0].replace("\\ ", " ")
    return PureWindowsPath(re.sub(r"^(\w+=).*", r"\1…", program)).name  # as in KEY=secret ./run


def shareable(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A run's settings, with no path, argument or address. Doing it twice changes nothing.

    Beside each value that is shortened stands its hash, so that two runs can still be told apart.
    """
    shared = dict(settings)
    for key, value in settings.items():
        is_whole = isinstance(value, str) and key + HASHED not in settings
        if is_whole and (short := _shortened(key, value)) != value:
            digest = sha256(value.encode(errors="backslashreplace")).hexdigest()
            shared |= {key: short, key + HASHED: digest}
    return shared


def for_reports(settings: Mapping[str, Any]) -> dict[str, Any]:
    """`shareable`, without the hashes of what was shortened: a weak password could be guessed."""
    shared = shareable(settings)
    hidden = (f"command{HASHED}", f"server{HASHED}")
    return {key: value for key, value in shared.items() if key not in hidden}


def _shortened(key: str, value: str) -> str:
    if key == "command":
        return program_name(value)
    if key == "server":
        return "this machine" if _LOOPBACK.match(value.strip()) else "another machine"
    path = PureWindowsPath(value)
    return path.name if path.root or value.startswith("~") else value


def without_keys(message: str, settings: Mapping[str, Any]) -> str:
    """A message, with whatever it quotes of a run's command or server masked.

    Nothing marks a key, so any argument counts that is long enough and is no option or file.
    """
    command, server = settings.get("command") or "", settings.get("server") or ""
    if any(key + HASHED in settings for key in ("command", "server")):
        return message  # they were masked when it was stored
    try:
        words = shlex.split(command)[1:]
    except ValueError:  # as Windows may take it
        words = command.split()[1:]
    values = [_OPTION.sub("", word) for word in [*words, server]]
    values = [value for value in values if not os.path.exists(value)]  # noqa: PTH110
    pieces = {piece for value in values for piece in [value, *_KEY_LIKE.findall(value)]}
    # A message may have cut a key short, so its start is enough.
    starts = {piece[:size] for piece in pieces for size in (None, _SURE_START)}
    keys = sorted((each for each in starts if len(each) >= _SHORTEST_KEY), key=len, reverse=True)
    pattern = rf"(?:{'|'.join(map(re.escape, keys))})[\w+.~-]*"
    return re.sub(pattern, "[…]", message) if keys else message


def named_keys(command: str) -> list[str]:
    """The arguments that a command line itself calls a key, token, secret or password."""
    return _NAMED_KEY.findall(command)
