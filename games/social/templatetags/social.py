"""What the home page and profiles show of friends."""

from typing import Any

from django import template

from games.models import Player
from games.social import friends

register = template.Library()
MOST_SHOWN = 10


@register.inclusion_tag("social/online.html")
def friends_online(player: Player) -> dict[str, Any]:
    everyone = friends.friends_of(player)
    return {
        "has_friends": bool(everyone),
        "friends": [friend for friend in everyone if friend.is_online][:MOST_SHOWN],
        "requests": friends.waiting_for_answer(player).count(),
    }


@register.inclusion_tag("social/profile_actions.html")
def profile_actions(viewer: Player, player: Player) -> dict[str, Any]:
    return {
        "player": player,
        "is_blocked": viewer.muted.contains(player),
        "have_asked": viewer.requests_sent.filter(recipient=player).exists(),
        "was_asked": viewer.requests_received.filter(sender=player).exists(),
    }
