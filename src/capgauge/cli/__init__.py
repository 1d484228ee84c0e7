"""The `capgauge` command. A verb is the `command` of its own module, loaded only when used."""

import gc
import io
import keyword
import os
import sys
from collections import Counter
from importlib import import_module
from typing import Any

import click

from capgauge.errors import CapgaugeError
from capgauge.reports.escape import one_line

VERBS = (
    *("score", "compare", "illustrate", "live"),
    *("init", "add", "import", "fetch", "review", "bench", "check", "accept", "report"),
)
INTERRUPTED = 130
PIPE_CLOSED = 141  # as a shell reports it; click's own 1 would read as a failed gate
_OBJECTS_A_COLLECTION = 100_000  # at Python's default, collecting takes a quarter of a large run


class BadInput(click.ClickException):
    exit_code = 2


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        module = cmd_name + "_" * keyword.iskeyword(cmd_name)
        command: click.Command = import_module(f"capgauge.cli.{module}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(click.Context(command, ctx, name), rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        for stream in (sys.stdout, sys.stderr):
            # Captions need all of Unicode, whatever the locale says.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except CapgaugeError as error:
            raise BadInput(one_line(str(error))) from error
        except BrokenPipeError:
            # Python flushes standard output as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise BadInput(one_line(f"{place}{error.strerror or error}")) from error
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(INTERRUPTED)


def _refuse_repeats(ctx: click.Context, words: list[str]) -> None:
    """Click would keep the last value of a repeated option, and drop the others in silence."""
    _, _, given = ctx.command.make_parser(ctx).parse_args(list(words))
    for option, times in Counter(each for each in given if isinstance(each, click.Option)).items():
        if times > 1 and not (option.multiple or option.is_flag):
            raise BadInput(f"{option.opts[0]} is given {times} times, and takes one value.")


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="capgauge")
def main() -> None:
    """Measure captions: how right they are, which errors matter, and whether a change helped.

    Exit codes: 0 done, 1 the gate failed or a fetch stopped early, 2 bad input.
    """
