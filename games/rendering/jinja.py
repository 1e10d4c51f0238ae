"""The environment of the tables' templates.

A table is drawn for every watcher at every move, which Django's own engine is too slow for.
"""

from collections.abc import Callable, MutableMapping
from functools import cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import apnumber, ordinal
from django.templatetags.static import static
from django.utils.text import capfirst
from jinja2 import Environment, StrictUndefined
from jinja2.runtime import Context

from games.rendering import markup


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja's own first looks whether the function wants the context, and none here does."""
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class _Environment(Environment):
    """Without three conveniences that the tables don't use, and that are slow."""

    context_class = _Context
    # So a dot never looks up a key.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a `ChainMap`, which it copies for every drawing."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    options["cache_size"] = -1  # A plain dict.
    jinja = _Environment(**options)
    jinja.globals |= {"url": markup.url, "static": cache(static)}
    jinja.filters |= {each.__name__: each for each in markup.FILTERS}
    jinja.filters |= {
        "apnumber": apnumber,
        "capfirst": capfirst,
        "intcomma": "{:,}".format,
        "ordinal": ordinal,
        "zip": lambda *lists: list(zip(*lists, strict=True)),
    }
    return jinja
