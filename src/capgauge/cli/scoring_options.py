"""The options that say how texts are scored, for every verb that scores."""

from pathlib import Path

import click

from capgauge.cli.option_groups import options_as
from capgauge.formats.glossary import read_terms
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


def _scorer(
    language: str | None,
    profile: str | None,
    unit: str | None,
    ties: str | None,
    terms: Path | None,
) -> Scorer:
    glossary = read_terms(terms) if terms else None
    return Scorer(language, profile or "fair", unit, ties or "fewest", glossary, flags_now=True)


scoring_options = options_as("scorer", _scorer, _OPTIONS)
