"""Filters that both kinds of template use."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, pgettext

from games.engine import durations
from games.engine.cards import Card, read_card
from games.engine.rules import Level
from games.engine.translation import listed
from games.models import Seat
from games.models.emblems import NOBODY, Emblem
from games.models.seat import Absence
from games.models.zone import on_site_clock


@lru_cache(maxsize=10_000)
def url(name: str, *args: Any) -> str:
    """Remembered, because a table has a dozen and is drawn again at every move."""
    return reverse(name, args=args)


def face(card: Card | str) -> SafeString:
    return _face(str(card), get_language())


@lru_cache(maxsize=10_000)
def _face(code: str, language: str | None) -> SafeString:
    card = read_card(code)
    return format_html(
        '<svg class="card suit-{}" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        card.suit.value,
        card.name,
        url("deck"),
        card,
    )


def emblem(owner: Any) -> SafeString:
    """Of a player, or of a seat or a room's member. It is decoration: write the name beside it."""
    return draw_emblem(owner.emblem if owner else NOBODY)


@lru_cache(maxsize=10_000)
def draw_emblem(parts: Emblem) -> SafeString:
    return format_html(
        '<svg class="emblem on-{} {}" viewBox="0 0 32 32" aria-hidden="true">'
        '<use href="{}#{}"/></svg>',
        parts.colour,
        parts.pattern,
        static("games/emblems.svg"),
        parts.figure,
    )


def absence(seat: Seat) -> str:
    """Why a bot is playing for this seat's player."""
    if seat.absence == Absence.SUSPENDED:
        return pgettext("absence", "suspended")
    return pgettext("absence", "left") if seat.has_left else pgettext("absence", "timed out")


def card_name(card: Card) -> str:
    return str(card.name)


def definite_name(card: Card) -> str:
    return str(card.definite_name)


def clock_label(seconds: int) -> str:
    return str(durations.clock_label(seconds))


def time_until(deadline: datetime) -> str:
    return str(durations.roughly(max(0, int((deadline - timezone.now()).total_seconds()))))


def local_time(moment: datetime) -> SafeString:
    """In the site's zone, which a script changes to the reader's."""
    form = gettext("D j M Y, H:i")
    words = f"{date_format(on_site_clock(moment), form)} {zone_label(moment)}"
    exact = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-local>{}</time>', exact, words)


def zone_label(moment: datetime) -> str:
    """Such as "CEST" or "UTC+04". Django's `T` is empty in the hour that the clocks repeat."""
    name = on_site_clock(moment).tzname() or ""
    return name if name.isalpha() else f"UTC{name}"


def halves(points: float) -> str:
    """As in "2½"."""
    whole, half = divmod(round(2 * points), 2)
    return (intcomma(whole) if whole or not half else "") + "½" * half


def label(member: Any) -> str:
    """What the reader calls a member of an enum."""
    return str(member.label)


def level_name(level: str) -> str:
    return label(Level(level))


def names(things: Iterable[Any]) -> str:
    """Their names as a phrase: "Ann, Bob and Cy"."""
    return str(listed(thing.name for thing in things))


def seat_name(seat: Seat, linked: bool = False) -> SafeString:
    name = format_html("<bdi>{}</bdi>", seat.name)
    if linked and seat.player and not seat.player.deleted_at:
        name = format_html('<a href="{}">{}</a>', url("player", seat.name), name)
    mark = gettext("guest") if seat.is_guest else seat.bot_mark
    return format_html('{} <span class="badge">{}</span>', name, mark) if mark else name


def rating_change(seat: Seat) -> SafeString:
    change = seat.rating_change or 0
    way = "down" if change < 0 else "up"
    return format_html('<span class="change {}">{}</span>', way, f"{change:+d}")


def signed(number: int) -> SafeString:
    """A gain or a loss."""
    way, sign = ("up", "+") if number > 0 else ("down", "\N{MINUS SIGN}") if number else ("", "")
    return format_html('<span class="change {}">{}{}</span>', way, sign, intcomma(abs(number)))


FILTERS: list[Callable[..., str]] = [
    absence,
    card_name,
    clock_label,
    definite_name,
    emblem,
    face,
    halves,
    label,
    level_name,
    local_time,
    names,
    rating_change,
    seat_name,
    signed,
    time_until,
    zone_label,
]
