"""Friends and blocks. Someone who is blocked can't tell it from being ignored."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.signals import m2m_changed, post_save
from django.dispatch import receiver

from games.accounts.activity import is_online
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy
from games.limits import Limit
from games.models import Attendance, Match, Player, Seat
from games.models.match import UNFINISHED
from games.prepared import prepared
from games.records.matches import blocked_ids
from games.records.visibility import listed_for
from games.social.models import FriendRequest
from games.tables.invitations import check_may_ask, find_player
from games.transactions import lock, writing

FRIEND_REQUEST = Limit(pgettext_lazy("too many", "friend requests"), "100/hour")
MOST_ASKED = 500
"""The most friends and unanswered requests that a player can have together."""


@dataclass(frozen=True)
class Friend:
    player: Player
    is_online: bool
    is_at_table: bool
    match: Match | None
    """The table that they are at, if the viewer may know its address."""


def find_other(player: Player, name: str) -> Player:
    other = find_player(name)
    if other == player:
        raise Refused(_("That is your own name."), code="own_name")
    return other


def ask(player: Player, other: Player) -> None:
    """Ask to be friends, or accept if the other has asked. Asking again changes nothing."""
    FRIEND_REQUEST.hit(player)
    with writing():
        lock(f"friends of {player.pk}")
        check_may_ask(player, other)
        if player.requests_sent.exclude(recipient=other).count() >= MOST_ASKED:
            message = _("You can have up to %(most)s friends and requests. Remove one first.")
            raise Refused(message, code="too_many_friends", most=MOST_ASKED)
        player.requests_sent.get_or_create(recipient=other)


def part(player: Player, other: Player) -> bool:
    """End a friendship, take a request back, or turn one down. Returns whether there was one."""
    with writing():
        either_way = Q(sender=player, recipient=other) | Q(sender=other, recipient=player)
        return bool(FriendRequest.objects.filter(either_way).delete()[0])


def block(player: Player, other: Player) -> None:
    with writing():
        player.muted.add(other)


def unblock(player: Player, other: Player) -> bool:
    """Lift a block, and drop any request made during it. Returns whether there was a block."""
    with writing():
        was_blocked = player.muted.contains(other)
        player.muted.remove(other)
    return was_blocked


def blocked_by(player: Player) -> QuerySet[Player]:
    return player.muted.filter(deleted_at=None).order_by("name_key")


def friends_of(player: Player) -> list[Friend]:
    """The player's friends, with those who are online first."""
    if not (players := _friends(player.pk)):
        return []
    seated = Exists(Seat.objects.filter(match=OuterRef("match"), player=OuterRef("player")))
    here = Attendance.objects.current().filter(player__in=players)
    online = set(here.values_list("player", flat=True))
    playing = here.filter(seated, match__status__in=UNFINISHED).order_by("is_looking")
    tables = dict(playing.values_list("player", "match"))
    known = Match.objects.filter(listed_for(player)).in_bulk(tables.values())
    friends = [
        Friend(
            each,
            is_online=is_online(each) or each.pk in online,
            is_at_table=each.pk in tables,
            match=known.get(tables.get(each.pk, "")),
        )
        for each in players
    ]
    return sorted(friends, key=lambda friend: not friend.is_online)


def waiting_for_answer(player: Player | int) -> QuerySet[Player]:
    """The players whose friend requests this player hasn't answered."""
    return _asking(player).exclude(requests_received__sender=player)


def asked_by(player: Player) -> QuerySet[Player]:
    """The players who haven't answered this player's friend requests."""
    asked = Player.objects.filter(requests_received__sender=player, is_active=True)
    return asked.exclude(requests_sent__recipient=player).order_by("name_key")


@prepared
def _friends(player_id: int) -> QuerySet[Player]:
    return _asking(player_id).filter(requests_received__sender=player_id)


def _asking(player: Player | int) -> QuerySet[Player]:
    senders = Player.objects.filter(requests_sent__recipient=player, is_active=True)
    return senders.exclude(pk__in=blocked_ids(player)).order_by("name_key")


@receiver(m2m_changed, sender=Player.muted.through)
def part_on_block(instance: Player, action: str, pk_set: set[int], **kwargs: Any) -> None:
    """A block ends a friendship. This is a receiver because a table's chat can also block."""
    if action == "post_add":
        for other in Player.objects.filter(pk__in=pk_set):
            part(instance, other)
    elif action == "pre_remove":
        instance.requests_received.filter(sender__in=instance.muted.filter(pk__in=pk_set)).delete()


@receiver(post_save, sender=Player)
def forget_deleted_account(instance: Player, **kwargs: Any) -> None:
    if instance.deleted_at:
        FriendRequest.objects.filter(Q(sender=instance) | Q(recipient=instance)).delete()
