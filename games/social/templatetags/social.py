"""What the home page and profiles show of friends."""

from typing import Any

from django import template
from django.db.models import QuerySet

from games.models import Player
from games.prepared import prepared
from games.records.matches import blocked_ids
from games.social import friends
from games.social.models import FriendRequest

register = template.Library()
MOST_SHOWN = 10


@register.inclusion_tag("social/online.html")
def friends_online(player: Player) -> dict[str, Any]:
    everyone = friends.friends_of(player)
    return {
        "has_friends": bool(everyone),
        "friends": [friend for friend in everyone if friend.is_online][:MOST_SHOWN],
        "requests": len(_waiting(player.pk)),
    }


@register.inclusion_tag("social/profile_actions.html")
def profile_actions(viewer: Player, player: Player) -> dict[str, Any]:
    return {
        "player": player,
        "is_blocked": bool(_block(viewer.pk, player.pk)),
        "have_asked": bool(_request(viewer.pk, player.pk)),
        "was_asked": bool(_request(player.pk, viewer.pk)),
    }


@prepared
def _waiting(player_id: int) -> QuerySet[Player, Any]:
    return friends.waiting_for_answer(player_id).order_by().values_list("pk")


@prepared
def _block(player_id: int, other_id: int) -> QuerySet[Any, Any]:
    return blocked_ids(player_id).filter(to_player=other_id).values_list("pk")


@prepared
def _request(sender_id: int, recipient_id: int) -> QuerySet[FriendRequest, Any]:
    return FriendRequest.objects.filter(sender=sender_id, recipient=recipient_id).values_list("pk")
