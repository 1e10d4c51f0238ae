"""Positions written as text."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from games.engine.cards import DECK, read_card, read_cards
from games.engine.rules import NewRound
from games.hearts import bots
from games.hearts.options import HOUSE_RULES, HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import Deal, Dealt, Passing, PlayCard, Played, TakenTrick
from games.hearts.turns import legal_cards

CLEAN_TRICK = "2c 3c 4c 5c"
EVERY_OPTION = [{"rules": "simple"}] + [
    dict(zip(HOUSE_RULES, chosen, strict=True)) for chosen in product([False, True], repeat=3)
]
every_option = pytest.mark.parametrize("options", EVERY_OPTION, ids=str)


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


def dealt(seed, number=0, **options):
    before = replace(RULES.start(HeartsOptions(**options), 4), number=number)
    return RULES.after(before, RULES.deal(before, Random(seed)))


def turns(deal):
    """Each state of a deal among medium bots, with the view of the seat on turn."""
    while waiting := RULES.waiting(deal):
        view = RULES.view(deal, waiting[0])
        yield deal, view
        deal = RULES.after(deal, RULES.play(deal, view.seat, bots.medium(view, Random(0))))


def after(deal, cards):
    for card in read_cards(cards):
        deal = RULES.after(deal, RULES.play(deal, *RULES.waiting(deal), PlayCard(card)))
    return deal


def swapped(deal, first, second):
    swap = {read_card(first): read_card(second), read_card(second): read_card(first)}
    return replace(deal, hands=tuple(tuple(swap.get(c, c) for c in hand) for hand in deal.hands))


def lopsided(options, rng):
    """Long suits and voids, or a hand full of points, reach the rules that even hands never do."""
    deal = one_suit_each(rng.sample("cdsh", 4), **options)
    hands = [list(hand) for hand in deal.hands]
    for _ in range(rng.choice([0, 1, 3, 10, 100])):
        first, second = rng.sample(hands, 2)
        first.append(second.pop(rng.randrange(13)))
        second.append(first.pop(rng.randrange(13)))
    return replace(deal, hands=tuple(map(tuple, hands)))


def play(deal, card):
    return RULES.after(deal, RULES.play(deal, *RULES.waiting(deal), PlayCard(card)))


def legal(deal):
    return legal_cards(deal, *RULES.waiting(deal))
