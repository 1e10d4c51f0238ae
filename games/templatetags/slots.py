"""How a feature adds to a shared page without the page naming it.

    {% slot "home-today" %}

This includes `<app label>/slots/home-today.html` of every app that has one, in the order of
`INSTALLED_APPS`. Each gets the page's context, and any values that the tag is given.
"""

from contextlib import suppress
from functools import cache

from django import template
from django.apps import apps
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **values: object) -> SafeString:
    assert context.template
    engine = context.template.engine
    with context.push(values):
        drawn = [engine.get_template(each).render(context) for each in _fillers(engine, name)]
    return SafeString("".join(drawn))


@cache
def _fillers(engine: template.Engine, name: str) -> list[str]:
    found = []
    for app in apps.get_app_configs():
        with suppress(template.TemplateDoesNotExist):
            engine.get_template(path := f"{app.label}/slots/{name}.html")
            found.append(path)
    return found
