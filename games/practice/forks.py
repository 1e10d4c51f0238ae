"""Undo, "play from here" and "play again". Each makes a new match, since facts never change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.engine.errors import Refused
from games.engine.names import name_key
from games.engine.options import Options
from games.engine.rules import Fact, Level, MoveFact
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy
from games.limits import Limit
from games.models import Match, Player, Seat
from games.models.match import Stakes
from games.models.preferences import Pace
from games.practice import positions
from games.practice.models import Kind, Practice
from games.practice.refusals import why_no_fork, why_no_undo
from games.practice.scores import is_round_over
from games.practice.specs import practice_spec
from games.records import visibility
from games.records.replay import LAST, Moment
from games.records.rounds import (
    PastRound,
    all_rounds,
    past_rounds,
    read_round,
    state_at,
    steps,
    up_to,
)
from games.tables.brisk import needs_no_decision
from games.tables.changes import changing
from games.tables.create import Bot, Person, create_match
from games.tables.errors import StaleTurn
from games.tables.results import finish
from games.tables.seating import BOT_NAMES
from games.tables.table import Table
from games.transactions import writing

LEVEL_IN_PLACE_OF_PEOPLE = Level.MEDIUM
LONG_COPY = Limit(pgettext_lazy("too many", "copies of long matches"), "20/10 minutes")
MANY_FACTS = 2000
"""Copies with more facts have a rate limit of their own, because other moves wait while one is
written."""


def undo(match_id: str, player: Player) -> Match:
    """Ends the match with no result, and gives a practice match at the player's last decision."""
    seen = Table(match_id)
    match, seat = seen.match, _seat_for_undo(seen, player)
    rounds = list(past_rounds(match, seen.seats, all_rounds(match)))
    moment = _last_decision(match, rounds, seat)
    kept = _kept_by_undo(match, moment)
    # A lesson is never redealt, because its cards are the same for everyone and its text names
    # them.
    known = (
        past.facts if kept.get("lesson") else positions.as_known(match, past, seat.position)
        for past in rounds
    )
    facts = positions.position(known, moment)
    with writing():
        with changing(match_id) as table:
            if _seat_for_undo(table, player).turn != seat.turn:
                raise StaleTurn(_("You have moved meanwhile. Look at the table, and try again."))
            table.match.stakes = Stakes.HINTED
            finish(table, counts=False)
        pace = Pace(match.bot_pace) if match.bot_pace else None
        # Practice with a given seed, such as an earlier daily deal's, keeps that seed for its later
        # deals.
        seed = str(match.seed) if match.shares_seed else ""
        copy = _copy(
            match,
            seen.seats,
            player,
            seat.position,
            match.options,
            facts,
            pace,
            seed,
            takes_over=True,
        )
        _note(copy, Kind.UNDO, match, moment, **kept)
    return copy


def fork(match_id: str, player: Player, moment: Moment, seat: int | None = None) -> Match:
    """A match against bots from a moment of a replay. By default the player keeps their seat."""
    match, seats, past, moment = _read_moment(match_id, player, moment)
    own, state = visibility.own_position(seats, player), state_at(match, past, moment.step)
    position = _choose_seat(match, state, own, seat)
    rounds = past_rounds(match, seats, range(1, moment.round + 1))
    facts = positions.position((positions.as_known(match, each, own) for each in rounds), moment)
    compared = {} if is_round_over(match.game.rules, state) else _beside(match, moment.round)
    with writing():
        copy = _copy(match, seats, player, position, match.options, facts)
        _note(copy, Kind.FORK, match, moment, **compared)
    return copy


def play_again(match_id: str, player: Player, number: int, seat: int | None = None) -> Match:
    """One round from its deal, as a match of its own if the game can make it one."""
    match, seats, past, moment = _read_moment(match_id, player, Moment(number))
    if not match.game.deals_cards:
        message = _("%(game)s has no deals to play again. Play on from its replay instead.")
        raise Refused(message, code="no_deals", game=match.game.title)
    if match.game.round_alone is None:
        return fork(match_id, player, moment, seat)
    own = visibility.own_position(seats, player)
    position = _choose_seat(match, state_at(match, past, 0), own, seat)
    deal = up_to(positions.as_known(match, past, own), 0)
    with writing():
        copy = _copy(match, seats, player, position, *match.game.round_alone(match.options, deal))
        _note(copy, Kind.AGAIN, match, moment, **_beside(match, number) | {"compared_round": 1})
    return copy


def continuation(match: Match, player: Player) -> Match | None:
    """The practice match that followed, if this player ended the match with an undo."""
    copies = Match.objects.filter(practice__kind=Kind.UNDO, practice__origin=match)
    return copies.filter(seats__player=player).first()


def _seat_for_undo(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player)
    if refusal := why_no_undo(table.match):
        raise refusal
    return seat


def _last_decision(match: Match, rounds: Sequence[PastRound], seat: Seat) -> Moment:
    """The moment before the seat's latest move, skipping any that the table would play for it
    again.
    """
    for past in reversed(rounds):
        for step, (first, *_rest) in reversed(list(enumerate(steps(past.facts)))):
            if isinstance(first, MoveFact) and first.seat == seat.position:
                before = state_at(match, past, step - 1)
                if not needs_no_decision(match, before, seat):
                    return Moment(past.number, step - 1)
    raise Refused(_("You have no move to take back yet."), code="nothing_to_undo")


def _kept_by_undo(match: Match, moment: Moment) -> dict[str, Any]:
    """The fields that an undo carries over: the lesson, and the score to beat.

    Nothing is carried over if the undo goes back to before the round that is being compared.
    """
    earlier = Practice.objects.filter(match=match).first()
    if earlier is None or moment.round < earlier.compared_round:
        return {}
    names = ("lesson", "first_try", "first_round", "compared_round")
    return {name: getattr(earlier, name) for name in names}


def _beside(match: Match, number: int) -> dict[str, Any]:
    return {"first_try": match, "first_round": number, "compared_round": number}


def _read_moment(
    match_id: str, player: Player, moment: Moment
) -> tuple[Match, list[Seat], PastRound, Moment]:
    match = Match.objects.get(pk=match_id)
    visibility.check_access(player, match)
    if refusal := why_no_fork(match):
        raise refusal
    if moment.round not in all_rounds(match):
        message = _("This match had no round %(number)s.")
        raise Refused(message, code="no_such_moment", number=moment.round)
    seats = list(match.seats.select_related("player"))
    past = read_round(match, seats, moment.round)
    last = len(steps(past.facts)) - 1
    if not LAST <= moment.step <= last:
        message = _("That round has the steps 0 to %(last)s, not %(step)s.")
        raise Refused(message, code="no_such_moment", last=last, step=moment.step)
    return match, seats, past, Moment(moment.round, last) if moment.step == LAST else moment


def _choose_seat(match: Match, state: Any, own: int | None, chosen: int | None) -> int:
    """The chosen seat, or else the player's own, or else the seat that is to move."""
    rules, everyone = match.game.rules, range(match.seat_count)
    if rules.is_over(state):
        message = _("Nothing is left to play from here. Choose an earlier moment.")
        raise Refused(message, code="nothing_to_play")
    still_in = [each for each in everyone if not rules.is_out(state, each)]
    position = next(
        each for each in (chosen, own, *rules.waiting(state), *still_in) if each is not None
    )
    if position not in everyone:
        message = _("The seats are 0 to %(last)s, not %(seat)s.")
        raise Refused(message, code="no_such_seat", last=everyone[-1], seat=position)
    if position not in still_in:
        message = _("That seat was out by then. Choose another seat, or an earlier moment.")
        raise Refused(message, code="seat_is_out")
    return position


def _copy(
    match: Match,
    seats: Sequence[Seat],
    player: Player,
    position: int,
    options: Options,
    facts: Sequence[Fact],
    pace: Pace | None = None,
    seed: str = "",
    takes_over: bool = False,
) -> Match:
    """Make the practice match.

    The bots keep their names and levels, and new bots replace other people.
    """
    if len(facts) > MANY_FACTS:
        LONG_COPY.hit(player)
    taken = {
        name_key(each.name) for each in seats if each.is_built_in and each.position != position
    }
    names = (name for name in BOT_NAMES if name_key(name) not in {*taken, player.name_key})
    cast: list[Person | Bot] = []
    for seat in seats:
        if seat.position == position:
            cast.append(Person(player))
        elif seat.is_built_in:
            cast.append(Bot(Level(seat.bot_level), seat.bot_name))
        else:
            cast.append(Bot(LEVEL_IN_PLACE_OF_PEOPLE, next(names)))
    spec = practice_spec(match.game, options, facts, player, pace)
    return create_match(replace(spec, seed=seed, takes_over=takes_over), cast)


def _note(copy: Match, kind: Kind, origin: Match, moment: Moment, **more: Any) -> None:
    Practice.objects.create(match=copy, kind=kind, origin=origin, **moment._asdict(), **more)
