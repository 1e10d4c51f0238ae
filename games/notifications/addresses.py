"""Confirming an e-mail address, unsubscribing it, and writing to it.

The keys travel in a link's query, which the site never logs.
"""

import re
import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from games.accounts.mail import check_sends_mail, message_id
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy
from games.jobs import task
from games.limits import Limit
from games.models import Player, SiteSettings
from games.notifications.models import MailAddress
from games.shortcuts import origin
from games.transactions import release_database, writing

CONFIRM_WITHIN = timedelta(days=3)
BY_PLAYER = Limit(pgettext_lazy("too many", "confirmation mails"), "3/hour")
BY_NETWORK = Limit(pgettext_lazy("too many", "confirmation mails"), "60/hour")


def address_of(player: Player) -> MailAddress | None:
    return _current().filter(player=player).first()


def confirmed(player: Player) -> MailAddress | None:
    """The player's confirmed address, if any. No notification may be mailed to any other."""
    address = address_of(player) if settings.CARDSITE_SENDS_MAIL else None
    return address if address and address.is_confirmed else None


def ask_to_confirm(player: Player, request: HttpRequest) -> None:
    """Mail a link, in the active language. Any earlier link stops working."""
    check_sends_mail()
    if not player.email:
        raise Refused(_("Add an e-mail address to your account first."), code="no_address")
    if confirmed(player):
        raise Refused(_("Your address is already confirmed."), code="already_confirmed")
    BY_PLAYER.hit(player)
    BY_NETWORK.hit(request)
    columns = {
        "email": player.email,
        "is_confirmed": False,
        "language": translation.get_language(),
        "origin": origin(request),
        "asked_at": timezone.now(),
        "confirm_key": _new_key(),
    }
    with writing():
        first_time = columns | {"unsubscribe_key": _new_key()}
        MailAddress.objects.update_or_create(columns, first_time, player=player)
        send_confirmation.enqueue(player_id=player.pk)


@task()
def send_confirmation(player_id: int) -> None:
    if address := _current().filter(player=player_id, is_confirmed=False).first():
        context = {
            "link": link(address, "confirm-address", address.confirm_key),
            "site": SiteSettings.current().name,
        }
        name = f"confirm.{player_id}.{address.asked_at.timestamp()}"
        with translation.override(address.player.chosen_language or address.language):
            subject = translation.gettext("Confirm your address for %(site)s") % context
            mail = compose(address, subject, "notifications/confirm_mail.txt", context, name)
        release_database()
        mail.send()


def to_confirm(key: str) -> MailAddress | None:
    recent = _current().filter(asked_at__gt=timezone.now() - CONFIRM_WITHIN)
    return recent.filter(confirm_key=key).first() if _is_key(key) else None


def confirm(address: MailAddress) -> None:
    """Confirm the address, unless a newer link has been asked for since this one's key was read."""
    with writing():
        asked = MailAddress.objects.filter(confirm_key=address.confirm_key)
        address.is_confirmed = bool(asked.update(is_confirmed=True))


def to_unsubscribe(key: str) -> MailAddress | None:
    return _current().filter(unsubscribe_key=key).first() if _is_key(key) else None


def unsubscribe(player: Player) -> None:
    """Stop all notification mail, until the address is confirmed again with a new link."""
    with writing():
        address = MailAddress.objects.filter(player=player)
        address.update(is_confirmed=False, confirm_key=_new_key())


def origin_of(address: MailAddress) -> str:
    return str(settings.CARDSITE_URL or address.origin)


def link(address: MailAddress, route: str, key: str = "") -> str:
    return origin_of(address) + reverse(route, query={"key": key} if key else None)


def compose(
    address: MailAddress, subject: str, template: str, context: Mapping[str, str], name: str
) -> EmailMessage:
    """Build a mail. `name` becomes its Message-ID."""
    headers = {"Message-ID": message_id(name), "Auto-Submitted": "auto-generated"}
    body = render_to_string(template, {"name": address.player.name, **context})
    return EmailMessage(subject, body, to=[address.email], headers=headers)


def _current() -> QuerySet[MailAddress]:
    return MailAddress.objects.filter(email=F("player__email")).select_related("player")


def _new_key() -> str:
    return secrets.token_hex(16)


def _is_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", text))
