"""Starting a user's command so that nothing of it outlives its clip."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from capgauge.errors import InputError
from capgauge.sets.privacy import program_name

_SHELL_OPERATOR = re.compile(r"[|&;<>]+")
_QUOTED = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|'[^']*'""", re.DOTALL)
# Python captioners would otherwise hold their lines back, and write them in the locale's encoding.
_USUAL_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}


def arguments(line: str) -> str | list[str]:
    """A command line as the system takes it. No shell ever reads it."""
    if not line.strip():
        raise InputError("--command is empty. Give the program that makes the captions.")
    if sys.platform == "win32":
        return line
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise InputError(f"--command cannot be read: {str(error).lower()}.") from None
    if operator := _SHELL_OPERATOR.search(_QUOTED.sub("", line)):
        raise InputError(
            f"--command is not run by a shell, so {operator[0]} would mean nothing. "
            "Put it in a script, or write: sh -c '...'"
        )
    return words


@contextmanager
def started(line: str, environment: Mapping[str, str]) -> Iterator["Popen[bytes]"]:
    """The command, with three pipes. It and whatever it has started end with the block."""
    with _family() as membership:
        try:
            process = Popen(
                arguments(line),
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                env={**_USUAL_ENVIRONMENT, **os.environ, **environment},
                **membership,
            )
        except OSError as error:
            raise InputError(
                f"--command could not be started: {program_name(line)}: {error.strerror}. "
                "Begin it with a program on PATH, or with a path."
            ) from None
        try:
            yield process
        finally:
            _kill(process)
            process.wait()


if sys.platform == "win32":

    @contextmanager
    def _family() -> Iterator[dict[str, Any]]:
        yield {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    def _kill(process: "Popen[bytes]") -> None:
        if process.poll() is None:
            tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(tree, stdout=DEVNULL, stderr=DEVNULL, check=False)
            process.kill()

else:
    from signal import SIGKILL

    @contextmanager
    def _family() -> Iterator[dict[str, Any]]:
        """A process group that is killed when a pipe closes, so even if this process is killed."""
        watch = ["/bin/sh", "-c", "read -r _; kill -s KILL 0"]
        with Popen(watch, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0) as leader:
            yield {"process_group": leader.pid}

    def _kill(process: "Popen[bytes]") -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, SIGKILL)  # some wrappers, such as timeout, lead their own group
        process.kill()
