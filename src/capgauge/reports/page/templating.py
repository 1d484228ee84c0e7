"""The page's templates. Whatever they are given is escaped, and its control codes spelled out."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from capgauge.reports import figures, tables
from capgauge.reports.escape import printable
from capgauge.reports.page import marking
from capgauge.reports.sections import cell_text


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "percent": figures.percent,
        "clock": figures.clock,
        "plural": figures.plural,
        "number": cell_text,
        "interval": tables.interval_text,
        "quote": tables.quote,
    }
    environment.globals |= {"interlinear": marking.interlinear, "when": marking.when}
    return environment


def template(name: str) -> Template:
    return _environment().get_template(name)


def render(name: str, **values: Any) -> str:
    # What `printable` writes is only letters, digits and backslashes, so it can come last.
    return printable(template(name).render(**values))
