"""Dealing a room's hand as a match, and taking its result back into the room."""

from typing import NamedTuple

from games.engine.chance import DealersChance
from games.engine.rules import Level
from games.models.seat import Absence
from games.models.sources import Source
from games.pipeline import pipelined
from games.poker.dealer import single_hand
from games.poker.state import Hand as PokerHand
from games.poker.variants import PokerOptions, Stage
from games.registry import GAMES
from games.rooms import seating
from games.rooms.evening import Evening
from games.rooms.lineup import Lineup, next_lineup
from games.rooms.models import Member, Opening, Share, State
from games.tables import dealing, sql
from games.tables.create import Bot, MatchSpec, Person, create_match


class Figures(NamedTuple):
    """What a `Share` keeps of a hand's facts."""

    stack_after: int
    won: int = 0
    opening: str = Opening.NOTHING


def figures(hand: PokerHand) -> list[Figures]:
    """Each position's figures. A hand that an admin ended counts for nothing."""
    if not hand.is_done:
        return [Figures(player.first_stack) for player in hand.players]
    return [
        Figures(
            player.stack,
            sum(award.amount for award in hand.awards if award.seat == position),
            _opening(hand, position),
        )
        for position, player in enumerate(hand.players)
    ]


def able_to_play(evening: Evening) -> dict[int, Member]:
    """The members to deal in, keyed by seat. In a tournament, that includes those who are away."""
    is_tournament = evening.room.is_tournament
    seated = evening.seated.items()
    return {at: each for at, each in seated if each.is_ready or (is_tournament and each.stack)}


def can_deal(evening: Evening) -> bool:
    """Whether a hand can be dealt.

    At least one person must be present, so bots never play on alone.
    """
    return len(able_to_play(evening)) > 1 and any(each.is_ready for each in evening.people)


def deal(evening: Evening) -> None:
    room, chance = evening.room, DealersChance(dealing.new_seed(), [], 1)
    lineup = _lineup(evening) or _first_lineup(evening)
    members = [evening.seated[seat] for seat in lineup.seats]
    options, blinds = PokerOptions(variant=room.variant_key), room.blinds(evening.now)
    stacks, button = [member.stack for member in members], lineup.seats.index(lineup.button)
    spec = MatchSpec(
        game=GAMES["poker"],
        options=options,
        source=Source.ROOM,
        private=room.private,
        allows_bot_accounts=True,
        clock=room.clock,
        position=tuple(single_hand(options, stacks, button, blinds[:2], blinds.ante, chance)),
    )
    evening.hand = room.hands.create(
        number=room.hands_played + 1,
        match=create_match(spec, list(map(_entrant, members))),
        level=room.level(evening.now),
        button=lineup.button,
        big_blind=lineup.big_blind,
    )
    evening.shares = Share.objects.bulk_create(
        Share(hand=evening.hand, member=member, seat=seat, position=at, stack_before=member.stack)
        for at, (seat, member) in enumerate(zip(lineup.seats, members, strict=True))
    )
    vars(evening).pop("table", None)
    for member in members:
        if member.state == State.WAITING:
            evening.set_state(member, State.PLAYING)


def settle(evening: Evening) -> None:
    """If the hand in play has ended, record its result and carry out what was asked for during
    it."""
    hand, room = evening.hand, evening.room
    if not (hand and evening.table.match.has_ended):
        return
    room.hands_played, room.active_at = hand.number, evening.now
    results, members = _results(evening), {each.pk: each for each in evening.members}
    for share, seat, result in zip(evening.shares, evening.table.seats, results, strict=True):
        share.stack_after, share.won, share.opening = result
        member = members[share.member_id]
        member.stack = result.stack_after
        if not member.is_built_in:
            member.time_bank, member.timeouts = seat.time_bank, seat.timeouts
        _go_on(evening, member, seat.absence)
    hand.pot = sum(result.won for result in results)
    with pipelined():
        for row in (*evening.shares, hand):
            sql.save(row)
    if room.next_status:
        room.status, room.next_status = room.next_status, ""


def _results(evening: Evening) -> list[Figures]:
    """The hand's figures.

    If an admin ended it, its facts aren't read, because they may be damaged.
    """
    if evening.table.match.ended_by_admin:
        return [Figures(share.stack_before) for share in evening.shares]
    return figures(evening.table.state)


def _go_on(evening: Evening, member: Member, absence: str) -> None:
    wants_out = absence or member.next_state == State.SITTING_OUT
    request = evening.find_request(member.player)
    if member.next_state == State.LEFT or absence == Absence.LEFT:
        seating.stand_up(evening, member)
    elif wants_out and (member.stack or (request and request.is_approved)):
        evening.set_state(member, State.SITTING_OUT)
    else:
        evening.set_state(member, State.PLAYING if member.stack else State.BUSTED)


def _lineup(evening: Evening) -> Lineup | None:
    if (last := evening.hand) is None:
        return None
    able = able_to_play(evening)
    playing = {seat for seat, member in able.items() if evening.was_just_dealt_in(member)}
    if not any(each.is_ready and each.seat in playing for each in evening.people):
        playing = set()  # The room has been waiting for these people, so deal them in at once.
    payer = next(share.member_id for share in evening.shares if share.seat == last.big_blind)
    paid_from = next((seat for seat, member in able.items() if member.pk == payer), None)
    return next_lineup(playing, set(able) - playing, last.button, paid_from)


def _first_lineup(evening: Evening) -> Lineup:
    seats = sorted(able_to_play(evening))
    return Lineup(seats, dealing.seeds.choice(seats))


def _entrant(member: Member) -> Person | Bot:
    if member.player is None:
        return Bot(Level(member.bot_level), member.bot_name, member.has_left)
    return Person(
        member.player,
        time_bank=member.time_bank,
        timeouts=member.timeouts,
        is_away=not member.is_ready,
        has_left=member.has_left,
    )


def _opening(hand: PokerHand, position: int) -> str:
    verbs = {
        each.verb for each in hand.events if (each.seat, each.stage) == (position, Stage.FIRST_BETS)
    }
    if "raise" in verbs:
        return Opening.RAISED
    if "call" in verbs:
        return Opening.CALLED
    return Opening.PASSED if verbs else Opening.NOTHING
