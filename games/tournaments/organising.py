"""What an organiser can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.models.match import Stakes
from games.tables import changes as table_changes
from games.tables import presence
from games.tables.errors import NotAllowed
from games.tables.table import Table
from games.tournaments import flow, seating
from games.tournaments.changes import acting, advance
from games.tournaments.models import Cancellation, Entrant, State, Tournament
from games.tournaments.models.tournament import UNFINISHED
from games.tournaments.outcomes import record_outcome
from games.tournaments.services import match_in_play, take_out
from games.tournaments.terms import Terms, check_start
from games.transactions import writing

MOST_ORGANISED = 20
"""The most unfinished tournaments that one player can organise."""


def create(organiser: Player, terms: Terms) -> Tournament:
    """Create a tournament. Its organiser isn't entered automatically."""
    if organiser.is_guest:
        message = _("A guest can't organise a tournament. It takes a full account.")
        raise NotAllowed(message, code="guest")
    with writing():
        running = organiser.organised_tournaments.filter(status__in=UNFINISHED)
        if settings.CARDSITE_RATE_LIMITS and running.count() >= MOST_ORGANISED:
            message = _("You already organise %(most)s tournaments. Finish or cancel one first.")
            raise Refused(message, code="too_many_tournaments", most=MOST_ORGANISED)
        tournament = organiser.organised_tournaments.create(**terms.columns())
        if tournament.starts_at:
            advance.enqueue_at(tournament.starts_at, tournament_id=tournament.pk)
    return tournament


def start(tournament_id: str, organiser: Player) -> None:
    """Start the tournament, or else its next round. This ends a pause, and cuts a break short."""
    with _organising(tournament_id, organiser) as tournament:
        if tournament.is_mid_round:
            message = _("Round %(number)s is still being played.")
            raise Refused(message, code="round_in_play", number=tournament.round_number)
        count = tournament.entrants.filter(state=State.ENTERED).count()
        if tournament.is_open and count < (fewest := tournament.fewest_entrants):
            if tournament.duplicate:
                message = _("Duplicate needs two tables, and so at least %(fewest)s entrants.")
            else:
                message = _("A tournament needs at least %(fewest)s entrants.")
            raise Refused(message, code="too_few_entrants", fewest=fewest)
        tournament.is_paused, tournament.next_round_at = False, timezone.now()
    advance(tournament_id)


def reschedule(tournament_id: str, organiser: Player, starts_at: datetime | None) -> None:
    """Change the start time. With None, the tournament will be started by hand."""
    with _organising(tournament_id, organiser) as tournament:
        if not tournament.is_open:
            raise Refused(_("The tournament has already begun."), code="already_started")
        tournament.starts_at = tournament.next_round_at = starts_at and check_start(starts_at)


def pause(tournament_id: str, organiser: Player) -> None:
    """Hold back the next round. The tables that are in play go on."""
    with _organising(tournament_id, organiser) as tournament:
        if tournament.is_open:
            raise Refused(_("The tournament hasn't begun."), code="not_started")
        tournament.is_paused = True


def resume(tournament_id: str, organiser: Player) -> None:
    """End a pause. A break that was interrupted starts again."""
    with _organising(tournament_id, organiser) as tournament:
        tournament.is_paused = False


def cancel(tournament_id: str, organiser: Player) -> None:
    with _organising(tournament_id, organiser) as tournament:
        flow.cancel(tournament, Cancellation.ORGANISER)


def end_table(tournament_id: str, organiser: Player, match_id: str) -> None:
    """Stop a match. The tournament scores it as it stands, and it isn't rated."""
    with _organising(tournament_id, organiser) as tournament:
        tables = seating.in_play(tournament)
        pairing = next((each for each in tables if each.match_id == match_id), None)
        if pairing is None:
            message = _("That table isn't in play in this tournament.")
            raise Refused(message, code="not_in_play")
        _check_impartial(organiser, Table(match_id))
        seating.stop_table(match_id)
        record_outcome(pairing, tournament.duplicate)


def remove(tournament_id: str, organiser: Player, name: str) -> None:
    """Remove an entrant. They lose the match that they are playing, which becomes unrated."""
    with _organising(tournament_id, organiser) as tournament:
        entrant = _entrant_named(tournament, name)
        if entrant.player == organiser:
            raise Refused(_("To take yourself out, withdraw."), code="remove_self")
        if match_id := match_in_play(tournament, entrant.player):
            with table_changes.changing(match_id) as table:
                _check_impartial(organiser, table)
                if table.match.is_playing and table.match.is_rated:
                    table.match.casual = True
                    table.match.stakes, table.match.rated_people = Stakes.CASUAL, ""
            presence.leave(match_id, entrant.player)
        entrant.state = State.REMOVED
        entrant.save(update_fields=["state"])


def readmit(tournament_id: str, organiser: Player, name: str) -> None:
    """Undo a removal. The player counts as withdrawn, and may enter again while entry is open."""
    with _organising(tournament_id, organiser) as tournament:
        entrant = _entrant_named(tournament, name)
        if not entrant.is_removed:
            raise Refused(_("%(name)s hasn't been removed."), code="not_removed", name=str(entrant))
        take_out(entrant)


def check_organiser(tournament: Tournament, player: Player) -> None:
    if tournament.organiser != player:
        raise NotAllowed(_("Only the organiser can do that."), code="not_organiser")


@contextmanager
def _organising(tournament_id: str, player: Player) -> Iterator[Tournament]:
    with acting(tournament_id) as tournament:
        check_organiser(tournament, player)
        yield tournament


def _entrant_named(tournament: Tournament, name: str) -> Entrant:
    if entrant := tournament.entrants.filter(player__in=Player.objects.named(name)).first():
        return entrant
    raise Refused(_("No entrant is named %(name)s."), code="no_such_entrant", name=quoted(name))


def _check_impartial(organiser: Player, table: Table) -> None:
    """Refuse to let an organiser stop their own rated match, which they might be losing."""
    seat = table.find_seat(organiser)
    if seat and table.match.is_rated and table.match.person_moved:
        message = _("You play at that table, and it is rated, so it has to be played to its end.")
        raise NotAllowed(message, code="own_table")
