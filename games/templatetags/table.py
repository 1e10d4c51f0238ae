from typing import Any

from django import template

from games.rendering import markup

register = template.Library()

for each in markup.FILTERS:
    register.filter(each)


@register.filter
def at(values: Any, index: int | str) -> Any:
    return values[index]
