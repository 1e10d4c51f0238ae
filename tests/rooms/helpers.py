"""Opening rooms and playing their hands, through the functions that the site uses."""

from games.engine.cards import DECK, read_cards, without
from games.jobs.runner import run_due_jobs
from games.poker import dealer
from games.poker.facts import Action, Bet
from games.rooms import hosting, services
from games.rooms.evening import Evening
from games.rooms.terms import Terms
from games.tables.table import Table
from tests.helpers import move, settle


def open_room(host, *others, **terms):
    room = services.open_room(host, Terms(**terms)).pk
    for player in others:
        services.join(room, player)
    return room


def started_room(host, *others, **terms):
    room = open_room(host, *others, **terms)
    hosting.start(room, host)
    return room


def member(room, player):
    return Evening(room).find_member(player)


def hand(room):
    """The table of the latest hand."""
    return Table(Evening(room).hand.match_id)


def names_dealt_in(room):
    return [seat.name for seat in hand(room).seats]


def give_up(view):
    return view.offer.give_up if view.offer else None


def shove(view):
    if not view.offer:
        return None
    return Bet(Action.RAISE, view.offer.raises[-1]) if view.offer.raises else view.offer.stay


def play_hand(room, choose=give_up, **by_name):
    """Play a hand to its end, then run its jobs. People give up unless they are told otherwise."""
    match = hand(room).match.pk
    settle()
    while (table := Table(match)).match.is_playing:
        [seat] = table.waiting
        move(match, seat.player, by_name.get(seat.name, choose)(table.view(seat)))
        settle()
    run_due_jobs()


def first_seat_always_wins(monkeypatch):
    """In Hold'em, each seat's cards beat those of the next."""
    pairs = [read_cards(f"{rank}h {rank}s") for rank in "AKQJT"]
    board = read_cards("2c 3d 7c 8d 4d")
    stock = board + without(DECK, sum(pairs, board))

    def single_hand(options, stacks, button, blinds, ante, rng):
        before = dealer.Hand(options, tuple(map(dealer.Player, stacks)))
        order = dealer.clockwise(button + 1, len(stacks))
        hands = [tuple(sorted(pairs[seat])) for seat in order]
        return dealer.open_hand(before, button, blinds, hands, stock, ante=ante, is_last=True)

    monkeypatch.setattr("games.rooms.hands.single_hand", single_hand)
