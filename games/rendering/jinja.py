"""The environment of the tables' templates.

A table is drawn for every watcher at every move, which Django's own engine is too slow for.
"""

import operator
from collections.abc import MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import apnumber, intcomma, ordinal
from django.template import engines
from django.template.defaultfilters import capfirst
from django.templatetags.static import static
from django.utils import translation
from jinja2 import Environment, StrictUndefined, nodes

from games.models import SiteSettings
from games.rendering import markup
from games.rendering.optimizer import DirectCalls, InlineTranslations, QuickCode
from games.rendering.regions import RegionExtension

REMEMBERED_FILTERS = (
    *("apnumber", "card_name", "definite_name", "face"),
    *("halves", "intcomma", "label", "level_name"),
)
"""Their results depend only on their argument and the language."""


class _Environment(Environment):
    """Without three conveniences that the tables don't use, and that are slow."""

    is_for_one_language = False
    code_generator_class = QuickCode
    # So a dot never looks up a key.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a `ChainMap`, which it copies for every drawing."""
        return {**self.globals, **(d or {})}

    def compile(
        self,
        source: str | nodes.Template,
        name: str | None = None,
        filename: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        tree = self.parse(source, name, filename) if isinstance(source, str) else source
        if self.is_for_one_language:
            tree = InlineTranslations().visit(tree)
        tree = DirectCalls().visit(tree).set_environment(self)
        return super().compile(tree, name, filename, *args, **kwargs)


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    options["cache_size"] = -1  # A plain dict.
    options["extensions"] = [*options.get("extensions", ()), "jinja2.ext.i18n", RegionExtension]
    jinja = _Environment(**options)
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals |= {"url": markup.url, "static": cache(static)}
    jinja.globals["site_settings"] = SiteSettings.last_read
    jinja.filters |= {each.__name__: each for each in markup.FILTERS}
    jinja.filters |= {
        "apnumber": apnumber,
        "call": operator.call,
        "capfirst": capfirst,
        "intcomma": intcomma,
        "ordinal": ordinal,
        "zip": lambda *lists: list(zip(*lists, strict=True)),
    }
    return jinja


def active_environment() -> Environment:
    """The active language's own environment, whose templates have their text compiled in."""
    return _environment_for(translation.get_language())


@cache
def _environment_for(language: str | None) -> Environment:
    engine: Any = engines["jinja2"]
    jinja: _Environment = engine.env.overlay()
    jinja.is_for_one_language = True
    jinja.filters = jinja.filters | {
        name: lru_cache(maxsize=4096, typed=True)(jinja.filters[name])
        for name in REMEMBERED_FILTERS
    }
    return jinja
