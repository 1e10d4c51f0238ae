"""The environment of the tables' templates.

A table is drawn for every watcher at every move, which Django's own engine is too slow for.
"""

from collections.abc import MutableMapping
from functools import cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import apnumber, ordinal
from django.templatetags.static import static
from django.utils.text import capfirst
from jinja2 import Environment, StrictUndefined

from games.web import markup


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a `ChainMap`, which is slow to copy, and is copied for every drawing."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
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
