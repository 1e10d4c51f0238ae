"""Making the matches of a round, and stopping them."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.rules import Level
from games.models import Match
from games.models.sources import Source
from games.pipeline import pipelined
from games.prepared import prepared
from games.tables import dealing, sql
from games.tables.changes import changing
from games.tables.create import Bot, MatchSpec, Person, create_match
from games.tables.results import finish
from games.tables.seating import lock_seats_of
from games.tables.signals import announce
from games.tournaments.formats import results
from games.tournaments.formats.results import Outcome
from games.tournaments.models import Pairing, Sitting, State, Tournament

SEATS_AT_ONCE = 32
"""The seats that are opened in one transaction. On SQLite every move on the site waits for it."""
EMBARGO_WHILE_OPENING = timedelta(days=365)
"""Lifted once the last table is open. Otherwise a table that ended early could reveal the cards."""


def store_round(tournament: Tournament, paired: results.Round) -> None:
    tournament.round_number += 1
    round_ = tournament.rounds.create(number=tournament.round_number, stage=paired.stage)
    pairings = Pairing.objects.bulk_create(
        Pairing(round=round_, slot=table.slot, outcome=table.outcome) for table in paired.tables
    )
    Sitting.objects.bulk_create(
        Sitting(round=round_, pairing=pairing, position=position, player_id=seat.entrant)
        for pairing, table in zip(pairings, paired.tables, strict=True)
        for position, seat in enumerate(table.seats)
    )


def in_play(tournament: Tournament) -> QuerySet[Pairing]:
    return _in_play(tournament.pk, tournament.round_number)


def unopened(tournament: Tournament) -> QuerySet[Pairing]:
    return in_play(tournament).filter(match=None)


def has_in_play(tournament: Tournament) -> bool:
    return bool(_matches_in_play(tournament.pk, tournament.round_number))


def has_unopened(tournament: Tournament) -> bool:
    return None in _matches_in_play(tournament.pk, tournament.round_number)


def open_some_tables(tournament: Tournament) -> None:
    some = unopened(tournament)[: max(2, SEATS_AT_ONCE // tournament.seat_count)]
    if not (pairings := list(some.prefetch_related("sittings__player"))):
        return
    people = [each.player for table in pairings for each in table.sittings.all() if each.player]
    gone = tournament.entrants.exclude(
        state=State.ENTERED, since_round__lte=tournament.round_number, player__is_active=True
    )
    has_gone, spec = set(gone.values_list("player", flat=True)), _spec(tournament)
    lock_seats_of(people)  # Lock them all at once, or two tournaments could deadlock.
    with pipelined():
        for pairing in pairings:
            seats = [
                Person(each.player, has_left=each.player_id in has_gone) if each.player else Bot()
                for each in pairing.sittings.all()
            ]
            sql.update(pairing, {Pairing.match.field: create_match(spec, seats).pk})
    if not has_unopened(tournament):
        _lift_embargo(tournament)
        _call_from_last_tables(tournament)


def stop_table(match_id: str, only_unstarted: bool = False) -> None:
    """Stop a match without a result, so that no rating changes."""
    with changing(match_id) as table:
        if table.match.is_playing and not (only_unstarted and table.match.person_moved):
            finish(table, counts=False)


def call_off_unstarted(tournament: Tournament) -> None:
    """Stop the matches that have no move yet.

    The rest go on, so cancelling spares nobody a loss.
    """
    unopened(tournament).update(outcome=Outcome.ANNULLED)
    unstarted = in_play(tournament).filter(match__person_moved=False)
    for match_id in sorted(unstarted.values_list("match", flat=True)):
        stop_table(match_id, only_unstarted=True)
    # Last, because a move that holds its match's lock may wait for the row.
    _lift_embargo(tournament)


def _pairings(tournament_id: str, number: int) -> QuerySet[Pairing]:
    return Pairing.objects.filter(round__tournament=tournament_id, round__number=number)


def _in_play(tournament_id: str, number: int) -> QuerySet[Pairing]:
    return _pairings(tournament_id, number).filter(outcome=Outcome.PLAYING)


@prepared
def _matches_in_play(tournament_id: str, number: int) -> QuerySet[Pairing, str | None]:
    """Their ids, with None for a table that hasn't been opened."""
    return _in_play(tournament_id, number).order_by().values_list("match", flat=True)


def _matches(tournament: Tournament) -> QuerySet[Match]:
    latest = _pairings(tournament.pk, tournament.round_number)
    return Match.objects.filter(pk__in=latest.values("match"))


def _spec(tournament: Tournament) -> MatchSpec:
    seed = ""
    if tournament.duplicate:
        first = _matches(tournament).first()
        seed = str(first.seed) if first else dealing.new_seed()
    return MatchSpec(
        game=tournament.game,
        options=tournament.options,
        source=Source.TOURNAMENT,
        private=tournament.private,
        allows_bot_accounts=tournament.allows_bot_accounts,
        clock=tournament.clock,
        bot_level=Level.MEDIUM,
        seed=seed,
        embargo_until=timezone.now() + EMBARGO_WHILE_OPENING if seed else None,
    )


def _lift_embargo(tournament: Tournament) -> None:
    """Drop the fixed date. From now on the embargo lasts until the round's last match has ended."""
    if tournament.duplicate:
        _matches(tournament).update(embargo_until=None)


def _call_from_last_tables(tournament: Tournament) -> None:
    """Wake the pages that still show a player's last result, so that they go on to the new table.

    After a bye, or while others replayed a tie, that result is more than one round old.
    """
    earlier = Sitting.objects.filter(
        round__tournament=tournament,
        round__number__lt=tournament.round_number,
        player__in=in_play(tournament).values("sittings__player"),
        pairing__match__isnull=False,
    )
    last = dict(earlier.order_by("round__number").values_list("player", "pairing__match"))
    with pipelined():
        for match_id in set(last.values()):
            announce(match_id)
