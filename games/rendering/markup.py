"""Filters that both kinds of template use."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from games.engine.cards import Card, read_card
from games.models import Seat


@lru_cache(maxsize=10_000)
def url(name: str, *args: Any) -> str:
    """Remembered, because a table has a dozen and is drawn again at every move."""
    return reverse(name, args=args)


@cache
def face(card: Card | str) -> SafeString:
    card = read_card(str(card))
    return format_html(
        '<svg class="card suit-{}" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        card.suit.value,
        card.name,
        url("deck"),
        card,
    )


def names(things: Iterable[Any]) -> str:
    """Their names as a phrase: "Ann, Bob and Cy"."""
    return str(get_text_list([thing.name for thing in things], "and"))


def seat_name(seat: Seat, linked: bool = False) -> SafeString:
    name = format_html("<bdi>{}</bdi>", seat.name)
    if linked and seat.player and not seat.player.deleted_at:
        name = format_html('<a href="{}">{}</a>', url("player", seat.name), name)
    mark = seat.bot_mark
    return format_html('{} <span class="badge">{}</span>', name, mark) if mark else name


def rating_change(seat: Seat) -> SafeString:
    change = seat.rating_change or 0
    way = "down" if change < 0 else "up"
    return format_html('<span class="change {}">{}</span>', way, f"{change:+d}")


FILTERS: list[Callable[..., str]] = [face, names, seat_name, rating_change]
