"""What only a room's host can do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.engine.errors import Refused, quoted
from games.engine.names import name_key
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.rooms import seating
from games.rooms.changes import acting
from games.rooms.evening import Evening
from games.rooms.models import Request, Status
from games.rooms.terms import check_buy_in, checked_blinds
from games.tables.errors import NotAllowed

NOT_STARTED = _("The room hasn't started.")


@contextmanager
def as_host(room_id: str, player: Player) -> Iterator[Evening]:
    with acting(room_id) as evening:
        if player.pk != evening.room.host_id:
            raise NotAllowed(_("Only the host can do that."), code="not_host")
        yield evening


def start(room_id: str, host: Player) -> None:
    """A cash room can start with one player, and then deals as soon as a second sits down."""
    with as_host(room_id, host) as evening:
        room = evening.room
        if room.status != Status.OPEN:
            return
        if room.is_tournament and (len(evening.seated) < 2 or not evening.people):
            raise Refused(_("A tournament needs two players to start."), code="too_few_players")
        room.started_at = evening.now
        _play(evening)


def pause(room_id: str, host: Player) -> None:
    with as_host(room_id, host) as evening:
        if evening.room.status == Status.OPEN:
            raise Refused(NOT_STARTED, code="not_started")
        _stop(evening, Status.PAUSED)


def resume(room_id: str, host: Player) -> None:
    """It also takes back a pause or a closing that is waiting for the hand to end."""
    with as_host(room_id, host) as evening:
        if evening.room.status == Status.OPEN:
            raise Refused(NOT_STARTED, code="not_started")
        evening.room.next_status = ""
        if evening.room.status == Status.PAUSED:
            _play(evening)


def close(room_id: str, host: Player) -> None:
    with as_host(room_id, host) as evening:
        _stop(evening, Status.CLOSED)


def change_terms(
    room_id: str,
    host: Player,
    *,
    blinds: Sequence[int] | None = None,
    ante: int | None = None,
    buy_in: int | None = None,
    needs_approval: bool | None = None,
) -> None:
    """Change the room's settings from the next hand on. Any that are left out stay as they are."""
    with as_host(room_id, host) as evening:
        room, current = evening.room, evening.room.levels[0]
        if (blinds, ante, buy_in) != (None, None, None):
            if room.is_tournament:
                message = _("A tournament's blinds and buy-in are set when it is opened.")
                raise Refused(message, code="terms_are_fixed")
            pair = current[:2] if blinds is None else blinds
            level = checked_blinds(pair, current.ante if ante is None else ante)
            room.level_values, room.buy_in = [level], room.buy_in if buy_in is None else buy_in
            check_buy_in(room.buy_in, level)
        if needs_approval is not None:
            room.needs_approval = needs_approval
        if not room.needs_approval:
            _grant_all(evening)


def add_bot(room_id: str, host: Player, level: Level = Level.MEDIUM) -> None:
    with as_host(room_id, host) as evening:
        seating.seat_bot(evening, level)


def remove(room_id: str, host: Player, name: str) -> None:
    """Remove a member.

    They leave as if by choice, and can't come back until they are readmitted.
    """
    with as_host(room_id, host) as evening:
        member = evening.named(name)
        if member.player == host:
            raise Refused(_("You can't remove yourself. Leave instead."), code="is_host")
        if member.player:
            evening.room.removed.add(member.player)
        seating.send_away(evening, member)


def readmit(room_id: str, host: Player, name: str) -> None:
    with as_host(room_id, host) as evening:
        player = Player.objects.named(name).first()
        if player is None or not evening.room.removed.contains(player):
            message = _("Nobody called %(name)s has been removed from this room.")
            raise Refused(message, code="no_such_player", name=quoted(name))
        evening.room.removed.remove(player)


def hand_over(room_id: str, host: Player, name: str) -> None:
    with as_host(room_id, host) as evening:
        heir = evening.named(name)
        if heir.player is None:
            raise Refused(_("A built-in bot can't be the host."), code="bot_cannot_host")
        if not seating.may_host(evening, heir):
            message = _("%(name)s is leaving or suspended, and can't be the host.")
            raise Refused(message, code="cannot_host", name=heir.name)
        evening.room.host = heir.player


def approve(room_id: str, host: Player, name: str) -> None:
    with as_host(room_id, host) as evening:
        seating.grant(evening, _request_of(evening, name))


def decline(room_id: str, host: Player, name: str) -> None:
    with as_host(room_id, host) as evening:
        _decline(_request_of(evening, name))


def _decline(request: Request) -> None:
    request.is_declined = True
    request.save()


def _grant_all(evening: Evening) -> None:
    """Grant the waiting requests in order, and decline any that can't be met."""
    for request in [each for each in evening.requests if each.awaits_host]:
        try:
            seating.grant(evening, request)
        except Refused:
            _decline(request)


def _request_of(evening: Evening, name: str) -> Request:
    for request in evening.requests_to_answer:
        if name_key(request.player.name) == name_key(name):
            return request
    message = _("Nobody called %(name)s is waiting for your answer.")
    raise Refused(message, code="no_such_request", name=quoted(name))


def _play(evening: Evening) -> None:
    """Start or resume play. Time before that doesn't count against anyone who is sitting out."""
    evening.room.status = Status.PLAYING
    for member in evening.people:
        member.state_since = evening.now
        member.save(update_fields=["state_since"])


def _stop(evening: Evening, status: Status) -> None:
    if evening.is_mid_hand:
        evening.room.next_status = status
    else:
        evening.room.status = status
