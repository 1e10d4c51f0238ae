"""Tags and filters for drawing a table."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from games.engine.cards import Card, Suit, read_card

register = template.Library()


class RegionNode(template.Node):
    """Not a `simple_block_tag`, since inheritance can't find the blocks inside one of those."""

    def __init__(
        self,
        name: list[FilterExpression],
        attrs: dict[str, FilterExpression],
        nodelist: template.NodeList,
    ) -> None:
        self.name, self.attrs, self.nodelist = name, attrs, nodelist

    def render(self, context: template.Context) -> str:
        region_id = "-".join(str(part.resolve(context)) for part in self.name)
        attrs = flatatt({name: value.resolve(context) for name, value in self.attrs.items()})
        inside = self.nodelist.render(context)
        element = format_html('<div id="{}"{}>{}</div>', region_id, attrs, inside)
        context["regions"][region_id] = (element, inside)
        return element


@register.tag
def region(parser: Parser, token: Token) -> RegionNode:
    """`{% region "seat" 2 class="x" %}`: a part that is sent on its own. Regions don't nest."""
    bits = token.split_contents()[1:]
    name = [parser.compile_filter(bit) for bit in bits if "=" not in bit]
    attrs = token_kwargs(bits[len(name) :], parser)
    nodelist = parser.parse(["endregion"])
    parser.delete_first_token()
    return RegionNode(name, attrs, nodelist)


@register.filter
@cache
def face(card: Card | str) -> SafeString:
    card = read_card(str(card))
    return format_html(
        '<svg class="card suit-{}" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        card.suit.value,
        card.name,
        reverse("deck"),
        card,
    )


@register.filter
def at(values: Any, index: int | str) -> Any:
    return values[index]


@register.filter
def names(things: Iterable[Any]) -> str:
    """Their names as a phrase: "Ann, Bob and Cy"."""
    return str(get_text_list([thing.name for thing in things], "and"))


@register.filter
def by_suit(cards: Iterable[Card]) -> list[tuple[Suit, list[Card]]]:
    return [(suit, sorted((c for c in cards if c.suit is suit), reverse=True)) for suit in Suit]
