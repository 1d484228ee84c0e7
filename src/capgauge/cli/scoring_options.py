"""The options that say how texts are scored, for every verb that scores."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from capgauge.scoring import Scorer
from capgauge.scoring.profiles import PROFILES
from capgauge.scoring.scorer import TIES, UNITS

_OPTIONS = (
    click.option(
        "--language",
        metavar="CODE",
        help="Such as en, ja or zh. Found from the reference if not given.",
    ),
    click.option(
        "--profile",
        type=click.Choice(list(PROFILES), case_sensitive=False),
        help="What counts as an error. The default, fair, forgives other correct spellings.",
    ),
    click.option(
        "--unit",
        type=click.Choice(UNITS, case_sensitive=False),
        help="Count words or characters. The language decides if not given.",
    ),
    click.option(
        "--ties",
        type=click.Choice(TIES, case_sensitive=False),
        help="Align with the fewest edits (the default), or as sclite does.",
    ),
    click.option(
        "--terms",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A glossary: a term on each line, then its other spellings.",
    ),
)


def scoring_options(verb: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options to a verb, which gets them as one `Scorer` argument, `scorer`."""

    @wraps(verb)
    def gathered(*arguments: Any, terms: Path | None, **options: Any) -> Any:
        chosen = {name: options.pop(name) for name in ("language", "profile", "unit", "ties")}
        if terms:
            from capgauge.formats.glossary import read_terms

            chosen["terms"] = read_terms(terms)
        given = {name: value for name, value in chosen.items() if value is not None}
        return verb(*arguments, scorer=Scorer(**given, flags_now=True), **options)

    command: Callable[..., Any] = gathered
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
