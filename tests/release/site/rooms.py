"""The kept site's poker rooms."""

from games.poker.facts import Action, Bet, Show
from games.rooms import chat, hosting, rulings, services
from games.rooms.reading import read_room
from games.rooms.terms import Terms
from games.tables.table import Table
from tests.helpers import move, play_on
from tests.release.site.matches import make_moves
from tests.release.site.people import members
from tests.release.site.stage import player

CASH = {"ante": 1, "private": False}
TOURNAMENT = {"kind": "tournament", "buy_in": 500, "level_minutes": 1}


def hand_of(room):
    return read_room(room).table.match.pk


def close_a_cash_room(stage):
    """With a late arrival, a top-up, a bot, cards shown by choice, and a player who is removed."""
    one, two, three, four, _ = members()
    room = _start(one, two, three, **CASH)
    chat.say(room, two, "Lycka till!")
    hosting.add_bot(room, one)
    services.join(room, four, 1000)
    services.buy(room, four, 500)
    play_on(folded := hand_of(room))
    move(folded, one, Show(hand=1))
    stage.play_out(hand_of(room))
    hosting.remove(room, one, three.name)
    rulings.file_report(room, three, "A report of a room")
    hosting.close(room, one)
    stage.play_out(hand_of(room))
    assert read_room(room).room.is_closed


def finish_a_tournament_room():
    one, two, three, *_ = members()
    room = _start(one, two, three, entry_closes_after_level=0, **TOURNAMENT)
    while not read_room(room).room.is_closed:
        hand = hand_of(room)
        while (table := Table(hand)).match.is_playing:
            [seat] = table.waiting
            offer = table.view(seat).offer
            all_in = offer and (Bet(Action.RAISE, offer.raises[-1]) if offer.raises else offer.stay)
            move(hand, seat.player, all_in)
            play_on(hand, lambda table: table.waiting)


def leave_rooms_mid_hand(stage):
    one, two, three, four, five = members()
    cash = _start(one, two, player("Demo Guest"), variant="draw", **CASH)
    hosting.change_terms(cash, one, needs_approval=True)
    services.join(cash, five)
    for room in (cash, _start(one, three, four, **TOURNAMENT)):
        play_on(hand_of(room))
        make_moves(stage, hand := hand_of(room), 1)
        assert Table(hand).match.is_playing


def _start(host, *others, **terms):
    room = services.open_room(host, Terms(**terms)).pk
    for each in others:
        services.join(room, each)
    hosting.start(room, host)
    return room
