"""Reserving a seat for someone by name."""

from collections.abc import Iterable

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.tables.events import SeatReserved, publish


def find_invitees(host: Player, names: Iterable[str], allows_bot_accounts: bool) -> list[Player]:
    """Someone who has blocked the host is invited like anyone else, so that the host can't tell."""
    found: list[Player] = []
    for name in names:
        player = Player.objects.named(name).filter(is_active=True).first()
        if player is None:
            message = _("Nobody here is called %(name)s.")
            raise Refused(message, code="no_such_player", name=quoted(name))
        if player == host:
            raise Refused(_("You have a seat already, so invite someone else."), code="own_name")
        if player.is_bot and not allows_bot_accounts:
            message = _("%(name)s is a bot account, and this table isn't open to those.")
            raise Refused(message, code="no_bot_accounts", name=player.name)
        if host.muted.contains(player):
            message = _("You have blocked %(name)s. Unblock them first.")
            raise Refused(message, code="blocked_by_you", name=player.name)
        if player not in found:
            found.append(player)
    return found


def reserve_seat(match: Match, player: Player, host: Player) -> None:
    match.reservations.create(player=player, invited_by=host)
    publish(match, SeatReserved(match.pk, player.pk, host.pk))
