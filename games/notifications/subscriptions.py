"""The browsers and devices that get a player's pushes."""

import re
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.utils import timezone
from django.utils.http import is_same_domain, urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import get_language
from knox.models import AuthToken

from games.accounts.sessions import SessionStore
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.notifications.models import PUSH_HOSTS, PushSubscription, VapidKey
from games.transactions import writing

# The host may have no user name, backslash, space or capital, so all URL parsers agree on it.
HOST = r"([a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}"
ENDPOINT = re.compile(rf"(?P<origin>https?://{HOST}(:[0-9]+)?)/[!-\[\]-~]*")
MOST_SUBSCRIPTIONS = 10
"""The most for one player. Beyond that, a new one replaces the oldest."""


def vapid_key() -> VapidKey:
    """The site's key pair, made on first use. Two servers that make it at once get the same one."""
    if key := VapidKey.objects.first():
        return key
    from games.notifications import webpush

    with writing():
        return VapidKey.objects.get_or_create(pk=1, defaults=webpush.new_key_pair())[0]


def is_push_service(endpoint: str) -> bool:
    """Whether an endpoint is at an allowed service.

    The server posts to it, so it can't be just any URL.
    """
    if not (parts := ENDPOINT.fullmatch(endpoint)):
        return False
    scheme, host = parts["origin"].removesuffix(":443").split("://")
    is_known = scheme == "https" and any(is_same_domain(host, each) for each in PUSH_HOSTS)
    return is_known or parts["origin"] in settings.CARDSITE_PUSH_SERVICES


def subscribe(
    player: Player, endpoint: str, p256dh: str, auth: str, *, session_key: str, token_key: str
) -> PushSubscription:
    """Subscribe a browser, in the active language.

    If it was another player's, it becomes this one's.
    """
    if not is_push_service(endpoint):
        message = _("That address isn't at a push service that this site knows.")
        raise Refused(message, code="unknown_push_service")
    columns = {
        **_read_keys(p256dh, auth),
        "player": player,
        "language": get_language(),
        "session_key": session_key,
        "token_key": token_key,
        "created_at": timezone.now(),
    }
    with writing():
        subscription = PushSubscription.objects.update_or_create(columns, endpoint=endpoint)[0]
        for oldest in player.push_subscriptions.all()[MOST_SUBSCRIPTIONS:]:
            oldest.delete()
    return subscription


def unsubscribe(player: Player, subscription_id: UUID) -> bool:
    """Delete a subscription, and return whether the player had it."""
    with writing():
        return bool(player.push_subscriptions.filter(pk=subscription_id).delete()[0])


def current(player: Player) -> list[PushSubscription]:
    return [each for each in player.push_subscriptions.all() if not has_lapsed(each)]


def has_lapsed(subscription: PushSubscription) -> bool:
    """Whether its login or token has ended, or its service is no longer allowed."""
    player = subscription.player
    if not player.is_active or not is_push_service(subscription.endpoint):
        return True
    if subscription.token_key:
        return not AuthToken.objects.filter(user=player, token_key=subscription.token_key).exists()
    session = SessionStore(subscription.session_key)
    login = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)
    return login != (str(player.pk), player.get_session_auth_hash())


def _read_keys(p256dh: str, auth: str) -> dict[str, str]:
    from games.notifications import webpush

    with suppress(ValueError):
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        webpush.check_public_key(point)
        if (len(point), len(secret)) == (65, 16):
            return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
    message = _("p256dh must be an uncompressed P-256 key, and auth 16 bytes, both in base64url.")
    raise Refused(message, code="bad_push_keys")
