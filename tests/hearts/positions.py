"""Positions written as text."""

from games.engine.cards import DECK, read_cards
from games.engine.rules import NewRound
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import Deal, Dealt, Passing, Played, TakenTrick

CLEAN_TRICK = "2c 3c 4c 5c"


def plays(text, number=1):
    return tuple(Played(seat, number, card) for seat, card in enumerate(read_cards(text)))


def position(hand, trick="", earlier=(), **options):
    """Seat 0 has led `trick`, and `hand` belongs to whoever is next."""
    hands = [()] * 4
    hands[len(read_cards(trick))] = read_cards(hand)
    return Deal(
        HeartsOptions(**options),
        number=1,
        hands=tuple(hands),
        trick=plays(trick, len(earlier) + 1),
        tricks=tuple(TakenTrick(plays(text), winner=0, points=0) for text in earlier),
    )


def one_suit_each(suits="cdsh", passing=Passing.NONE, totals=(0, 0, 0, 0), **options):
    """A deal in which each seat holds one suit, so whoever leads takes every trick."""
    hands = [
        Dealt(seat, tuple(card for card in DECK if card.suit == suit), passing, totals[seat])
        for seat, suit in enumerate(suits)
    ]
    return RULES.after(RULES.start(HeartsOptions(**options), 4), [NewRound(1), *hands])


def played_out(deal, choose=lambda view: next(RULES.moves(view))):
    while waiting := RULES.waiting(deal):
        deal = RULES.after(deal, RULES.play(deal, waiting[0], choose(RULES.view(deal, waiting[0]))))
    return deal
