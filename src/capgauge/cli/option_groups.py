"""Options that several verbs share."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import signature
from typing import Any

Verb = Callable[..., Any]
Decorator = Callable[[Verb], Verb]


def options(listed: Sequence[Decorator]) -> Decorator:
    """One decorator for all the `listed` options."""

    def decorate(verb: Verb) -> Verb:
        for option in reversed(listed):
            verb = option(verb)
        return verb

    return decorate


def options_as(
    argument: str, gather: Callable[..., object], listed: Sequence[Decorator]
) -> Decorator:
    """As `options`, but the verb gets one `argument`: what `gather` makes of their values."""

    def decorate(verb: Verb) -> Verb:
        @wraps(verb)
        def gathered(**values: Any) -> Any:
            own = {name: values.pop(name) for name in signature(gather).parameters.keys() & values}
            return verb(**values, **{argument: gather(**own)})

        return options(listed)(gathered)

    return decorate
