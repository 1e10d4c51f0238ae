"""API tokens, and ending a player's access: by revoking, suspending or deleting."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice
from knox.models import AuthToken

from games.models import Player
from games.models.match import UNFINISHED
from games.second_factor import services as second_factor
from games.second_factor.credentials import TokenCredential
from games.tables.changes import changing
from games.tables.errors import NotSeated
from games.tables.presence import leave
from games.tables.signals import announce, login_topic
from games.transactions import lock, writing

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
"""Stored sessions name this path, so it must not change."""
STILL_OPEN = timedelta(days=1)
"""How long after a match's end someone may still have its page open."""


@receiver(post_save, sender=Player)
@receiver(post_delete, sender=AuthToken)
@receiver(post_delete, sender=Session)
def announce_end_of_login(instance: Any, **kwargs: Any) -> None:
    """Tell a player's sockets whenever Django, knox or the admin may have ended one of their
    logins.
    """
    if isinstance(instance, Session):
        player_id = instance.get_decoded().get(SESSION_KEY)
    else:
        player_id = instance.pk if isinstance(instance, Player) else instance.user_id
    is_a_start = kwargs.get("created") or kwargs.get("update_fields") == {"last_login"}
    if player_id and not is_a_start:
        announce(login_topic(player_id))


def make_token(player: Player, verified_by: TOTPDevice | None = None) -> str:
    """Make a token and return it. Only its hash and first characters are stored."""
    row, token = AuthToken.objects.create(player)
    if verified_by:
        TokenCredential(player, row).remember(verified_by)
    return str(token)


def tokens_of(player: Player) -> QuerySet[AuthToken]:
    """Newest first, each with `is_verified`."""
    is_verified = Q(verification__isnull=False)
    tokens: QuerySet[AuthToken] = AuthToken.objects.annotate(is_verified=is_verified)
    return tokens.filter(user=player).order_by("-created")


def revoke_token(player: Player, key: str) -> bool:
    """Revoke the token that starts with `key`, and return whether the player had it."""
    deleted, _ = AuthToken.objects.filter(user=player, token_key=key.replace("\0", "")).delete()
    return bool(deleted)


def revoke_tokens(player: Player) -> None:
    AuthToken.objects.filter(user=player).delete()


def reset_second_factor(player: Player) -> None:
    """Remove a player's second factor, and end all of their logins and tokens.

    The lost phone may still be logged in, and that login would now need no code.
    """
    with writing():
        if not second_factor.delete_devices(player):
            raise second_factor.NotSetUp
        Player.objects.filter(pk=player.pk).update(login_epoch=F("login_epoch") + 1)
        revoke_tokens(player)


def deactivate(player: Player, vacate: Callable[[str, Player], None] = leave) -> None:
    """End every login, and vacate every seat, so that nobody is kept waiting for the player."""
    with writing():
        seats = player.seats.filter(match__status__in=UNFINISHED)
        matches = sorted(seats.values_list("match", flat=True))
        for match_id in matches:
            lock(match_id)
        player.is_active = False
        player.login_epoch += 1
        player.save(update_fields=["is_active", "login_epoch"])
        revoke_tokens(player)
        for match_id in matches:
            with suppress(NotSeated):
                vacate(match_id, player)


def delete_account(player: Player) -> None:
    """Anonymise an account. Its row is kept, so that other people's matches stay complete."""
    if second_factor.awaits_code(player):
        raise second_factor.SecondFactorRequired
    lately = Q(match__finished_at=None) | Q(match__finished_at__gt=timezone.now() - STILL_OPEN)
    shown_at = list(player.seats.filter(lately).values_list("match", flat=True))
    with writing():
        deactivate(player)
        # Nobody can sign up with brackets in their name.
        player.name, player.deleted_at = f"[deleted {player.pk}]", timezone.now()
        player.is_staff = player.is_superuser = False
        player.last_login = player.last_seen_at = None
        player.email = player.browser_key = player.chosen_emblem = ""
        player.set_unusable_password()
        player.save()
        player.messages.filter(match__reports=None).delete()
        player.muted.clear()
        player.groups.clear()
        player.user_permissions.clear()
        second_factor.delete_devices(player)
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
        ).update(object_repr=player.name)
    for match_id in shown_at:
        with changing(match_id) as table:
            table.match.chat_version += 1  # So that open pages lose the name and the lines.
