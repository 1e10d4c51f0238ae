"""Entering a tournament, and withdrawing from it."""

from django.conf import settings

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.tables import presence
from games.tables.errors import NotAllowed, TableFull
from games.tournaments.changes import acting
from games.tournaments.models import Entrant, State, Tournament
from games.tournaments.models.tournament import UNFINISHED
from games.tournaments.seating import in_play

MOST_ENTRANTS = 256
MOST_ENTRIES = 20
"""The most unfinished tournaments that one player can be in."""


def join(tournament_id: str, player: Player) -> None:
    """Enter a tournament. Entering twice changes nothing. A returning player keeps their points."""
    with acting(tournament_id) as tournament:
        entrant = tournament.entrants.filter(player=player).first()
        if entrant and entrant.is_active:
            return
        if refusal := why_not_enter(tournament, player, entrant):
            raise refusal
        _check_room(tournament, player)
        back_in = {"state": State.ENTERED, "since_round": tournament.round_number + 1}
        tournament.entrants.update_or_create(player=player, defaults=back_in)


def why_not_enter(
    tournament: Tournament, player: Player | None, entrant: Entrant | None
) -> Refused | None:
    if entrant and entrant.is_removed:
        return NotAllowed(_("The organiser has removed you from this tournament."), code="removed")
    if player and player.is_bot and not tournament.allows_bot_accounts:
        message = _("The organiser hasn't opened this tournament to bot accounts.")
        return NotAllowed(message, code="no_bot_accounts")
    if tournament.takes_entries:
        return None
    if tournament.is_league:
        return TableFull(_("The last round has begun, so entry has closed."), code="entry_closed")
    return TableFull(_("A knock-out can't be entered once it has begun."), code="entry_closed")


def leave(tournament_id: str, player: Player) -> None:
    """Withdraw from a tournament. The player also leaves their match, so that nobody waits."""
    with acting(tournament_id) as tournament:
        entrant = tournament.entrants.filter(player=player).first()
        if entrant is None:
            raise NotAllowed(_("You haven't entered this tournament."), code="not_entered")
        if not entrant.is_active:
            return
        if match_id := match_in_play(tournament, player):
            presence.leave(match_id, player)
        take_out(entrant)


def take_out(entrant: Entrant) -> None:
    """Withdraw an entrant, or delete the entry if they never had a seat or a bye."""
    if entrant.tournament.rounds.filter(sittings__player=entrant.player_id).exists():
        entrant.state = State.WITHDRAWN
        entrant.save(update_fields=["state"])
    else:
        entrant.delete()


def match_in_play(tournament: Tournament, player: Player) -> str | None:
    own = in_play(tournament).filter(sittings__player=player, match__finished_at=None)
    return own.values_list("match", flat=True).first()


def _check_room(tournament: Tournament, player: Player) -> None:
    others = tournament.entrants.exclude(player=player).exclude(state=State.REMOVED)
    if others.count() >= MOST_ENTRANTS:
        message = _("This tournament is full. It takes %(most)s entrants.")
        raise TableFull(message, code="tournament_full", most=MOST_ENTRANTS)
    entries = player.tournament_entries.filter(
        state=State.ENTERED, tournament__status__in=UNFINISHED
    )
    if settings.CARDSITE_RATE_LIMITS and entries.count() >= MOST_ENTRIES:
        message = _("You are already in %(most)s tournaments. Finish or leave one first.")
        raise Refused(message, code="too_many_tournaments", most=MOST_ENTRIES)
