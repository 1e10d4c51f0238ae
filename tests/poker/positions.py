"""Hands written as text, and hands played at random."""

from dataclasses import replace

from games.engine.cards import DECK, read_cards, without
from games.poker import betting, dealer
from games.poker.facts import Action, Bet, Dealt, Swap
from games.poker.rules import RULES
from games.poker.state import Hand, Player
from games.poker.variants import PokerOptions

FALLING_PAIRS = "As Ah / Ks Kh / Qs Qh / Js Jh / Ts Th"
DRY_BOARD = "2c 3d 7c 8d 4d"


def table(stacks, **options):
    return Hand(PokerOptions(**options), tuple(map(Player, stacks)))


def _opening(stacks, hole=FALLING_PAIRS, stock=DRY_BOARD, blinds=(1, 2), **terms):
    """The last seat has the button. Unless told otherwise, each seat's cards beat the next's."""
    hands = [read_cards(text) for text in hole.split("/")][: len(stacks)]
    rest = without(DECK, read_cards(f"{hole.replace('/', '')} {stock}"))
    cards = read_cards(stock) + rest
    return dealer.open_hand(table(stacks), len(stacks) - 1, blinds, hands, cards, **terms)


def opening(*args, **terms):
    """The opening position as a real table stores it, with each seat's cards in order."""
    return tuple(
        replace(fact, cards=tuple(sorted(fact.cards))) if isinstance(fact, Dealt) else fact
        for fact in _opening(*args, **terms)
    )


def dealt(stacks, hole=FALLING_PAIRS, stock=DRY_BOARD, blinds=(1, 2), ante=0, **options):
    facts = _opening(stacks, hole, stock, blinds, ante=ante)
    return go_on(RULES.after(table(stacks, **options), facts))


def go_on(hand):
    while not hand.is_done and not RULES.waiting(hand):
        hand = RULES.after(hand, dealer.go_on(hand))
    return hand


def move(hand, chosen):
    [seat] = RULES.waiting(hand)
    return go_on(RULES.after(hand, RULES.play(hand, seat, chosen)))


def after(hand, actions):
    """The hand after actions such as "call 20 fold", where a number is a raise to that amount."""
    for word in actions.split():
        hand = move(hand, Bet(Action.RAISE, int(word)) if word.isdigit() else Bet(Action(word)))
    return hand


def checked_down(hand):
    while not hand.is_done:
        hand = move(hand, next(RULES.moves(RULES.view(hand, RULES.waiting(hand)[0]))))
    return hand


def offered(hand):
    """The seat on turn, its call, and its least and greatest raise."""
    [seat] = RULES.waiting(hand)
    offer = betting.offer(hand, seat)
    return seat, offer.call, offer.min_raise_to, offer.max_raise_to


def wild(view, rng, unit=1):
    """A random move, rich in all-ins."""
    if view.may_draw:
        return Swap(tuple(card for card in view.own.cards if rng.random() < 0.6))
    moves = [view.offer.give_up, *[view.offer.stay] * 4]
    if raises := view.offer.raises[::unit]:
        moves += [Bet(Action.RAISE, total) for total in (raises[0], raises[-1], rng.choice(raises))]
    return rng.choice(moves)


def states(hand, choose, rng):
    """Every state from here to the end of the match."""
    while not RULES.is_over(hand):
        if waiting := RULES.waiting(hand):
            facts = RULES.play(hand, waiting[0], choose(RULES.view(hand, waiting[0]), rng))
        else:
            facts = RULES.deal(hand, rng)
        hand = RULES.after(hand, facts)
        yield hand
