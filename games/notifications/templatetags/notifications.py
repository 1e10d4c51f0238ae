from django import template
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from games.models import Player
from games.notifications import services

register = template.Library()


@register.inclusion_tag("notifications/bell.html")
def bell(player: Player) -> dict[str, int]:
    """The link to the inbox, with its badge."""
    return {"unread": services.unread_count(player)}


@register.filter
def login_mark(request: HttpRequest) -> str:
    """A hash that changes with the login, which tells a page's script to renew its subscription."""
    return salted_hmac(__name__, request.session.session_key or "").hexdigest()[:12]
