"""Giving programs access to an account, and ending anyone's."""

from functools import partial

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from knox.models import AuthToken

from games.models import Player
from games.models.match import Status
from games.tables.presence import leave
from games.tables.transactions import writing

shut_out = Signal()
"""Sent with `player_id` once any of a player's logins or tokens has been ended."""


def make_token(player: Player) -> str:
    """Only its hash and its first characters are stored, so this is the one chance to see it."""
    _, token = AuthToken.objects.create(player)
    return str(token)


def revoke_token(player: Player, key: str) -> bool:
    """By its first characters. Says whether the player had it."""
    deleted, _ = AuthToken.objects.filter(user=player, token_key=key).delete()
    shut_out.send_robust(Player, player_id=player.pk)
    return bool(deleted)


def revoke_tokens(player: Player) -> None:
    AuthToken.objects.filter(user=player).delete()
    transaction.on_commit(partial(shut_out.send_robust, Player, player_id=player.pk))


def deactivate(player: Player) -> None:
    """End every login, and leave every table, so that nobody is kept waiting there."""
    with writing():
        player.is_active = False
        player.login_epoch += 1
        player.save(update_fields=["is_active", "login_epoch"])
        revoke_tokens(player)
        seats = player.seats.filter(match__status__in=[Status.OPEN, Status.PLAYING])
        for match_id in seats.values_list("match", flat=True):
            leave(match_id, player)


def delete_account(player: Player) -> None:
    """The row stays, with nothing of the person in it, so that others' matches stay whole."""
    with writing():
        deactivate(player)
        # Nobody can sign up with brackets in their name.
        player.name, player.deleted_at = f"[deleted {player.pk}]", timezone.now()
        player.is_staff = player.is_superuser = False
        player.last_login, player.email = None, ""
        player.set_unusable_password()
        player.save()
        player.messages.filter(match__reports=None).delete()
        player.muted.clear()
        player.groups.clear()
        player.user_permissions.clear()
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
        ).update(object_repr=player.name)
