"""Reserving a seat for someone by name."""

from collections.abc import Iterable

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.tables.events import SeatReserved, publish

NO_SUCH_PLAYER = _("Nobody here is called %(name)s.")


def find_player(name: str) -> Player:
    player = Player.objects.named(name).filter(deleted_at=None).first()
    if player is None:
        raise Refused(NO_SUCH_PLAYER, code="no_such_player", name=quoted(name))
    return player


def check_may_ask(player: Player, other: Player) -> None:
    """Check that the player may invite the other to play, or to be friends.

    If the other has blocked the player, the check still passes, so that the player can't tell.
    """
    if not other.is_active:
        raise Refused(NO_SUCH_PLAYER, code="no_such_player", name=quoted(other.name))
    if player.muted.contains(other):
        message = _("You have blocked %(name)s. Unblock them first.")
        raise Refused(message, code="blocked_by_you", name=other.name)


def find_invitees(host: Player, names: Iterable[str], allows_bot_accounts: bool) -> list[Player]:
    found: list[Player] = []
    for name in names:
        player = find_player(name)
        check_may_ask(host, player)
        if player == host:
            raise Refused(_("You have a seat already, so invite someone else."), code="own_name")
        if player.is_bot and not allows_bot_accounts:
            message = _("%(name)s is a bot account, and this table isn't open to those.")
            raise Refused(message, code="no_bot_accounts", name=player.name)
        if player not in found:
            found.append(player)
    return found


def reserve_seat(match: Match, player: Player, host: Player) -> None:
    match.reservations.create(player=player, invited_by=host)
    publish(match, SeatReserved(match.pk, player.pk, host.pk))
