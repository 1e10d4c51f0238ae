"""What happens between the players' turns: the button, blinds, streets and showdown."""

from collections.abc import Sequence
from functools import reduce
from random import Random

from games.engine.cards import Cards, shuffled
from games.engine.chance import drawn_seat
from games.engine.rules import Fact, NewRound
from games.engine.seats import clockwise
from games.engine.translation import Text, in_english
from games.poker.facts import Advanced, Dealt, Opened, SatOut, Showed
from games.poker.pots import awards, uncalled
from games.poker.state import STARTING_STACK, Hand, Player, apply
from games.poker.strength import NO_PAIR, Strength
from games.poker.variants import PokerOptions

FIRST_SMALL_BLIND = 10


def deal_hands(deck: Cards, hands: int, size: int) -> tuple[list[Cards], Cards]:
    """Deal one card at a time to each hand. Return the hands and the rest of the deck."""
    dealt = hands * size
    return [tuple(sorted(deck[first:dealt:hands])) for first in range(hands)], deck[dealt:]


def next_hand(last: Hand, rng: Random) -> list[Fact]:
    """Deal the next hand.

    The first button is drawn after the shuffle, so that the shuffle is unchanged.
    """
    seats, small, is_first = _with_chips(last, 0), small_blind(last), last.number == 0
    hands, stock = deal_hands(shuffled(rng), len(seats), last.variant.cards)
    button = drawn_seat(rng, seats) if is_first else _next_button(last)
    return open_hand(last, button, (small, 2 * small), hands, stock, is_button_drawn=is_first)


def single_hand(
    options: PokerOptions,
    stacks: Sequence[int],
    button: int,
    blinds: tuple[int, int],
    ante: int,
    rng: Random,
) -> list[Fact]:
    """The starting position of a match that is one hand long."""
    before = Hand(options, tuple(Player(stack) for stack in stacks))
    hands, stock = deal_hands(shuffled(rng), len(stacks), before.variant.cards)
    return open_hand(before, button, blinds, hands, stock, ante=ante, is_last=True)


def open_hand(
    last: Hand,
    button: int,
    blinds: tuple[int, int],
    hands: Sequence[Cards],
    stock: Cards,
    *,
    is_button_drawn: bool = False,
    ante: int = 0,
    is_last: bool = False,
) -> list[Fact]:
    """The facts that open a hand.

    `hands` go to the seats with chips, from the left of the button.
    """
    seats = _with_chips(last, button + 1)
    small_seat, big_seat = (button, seats[0]) if len(seats) == 2 else seats[:2]
    owed = {small_seat: blinds[0], big_seat: blinds[1]}
    opened = Opened(button, small_seat, big_seat, *blinds, stock, is_button_drawn, ante, is_last)
    facts = [NewRound(last.number + 1), opened]
    for seat, cards in zip(seats, hands, strict=True):
        stack = last.players[seat].stack
        facts.append(Dealt(seat, cards, stack, min(owed.get(seat, 0), max(stack - ante, 0))))
    busted = [(seat, player) for seat, player in enumerate(last.players) if not player.stack]
    return facts + [SatOut(seat, player.last_hand, player.first_stack) for seat, player in busted]


def small_blind(last: Hand) -> int:
    """The next hand's small blind. It stops rising once it equals all of the chips on the table."""
    every = last.options.blinds_double_every
    doublings = last.number // every if every else 0
    return min(FIRST_SMALL_BLIND << doublings, STARTING_STACK * len(last.players))


def go_on(hand: Hand) -> list[Fact]:
    """End the current stage, in which nobody has a move left.

    Then open the next, or pay the pots.
    """
    returned = uncalled(hand)
    hand = reduce(apply, returned, hand)
    course = hand.variant.course
    if len(hand.contenders()) == 1:
        return [*returned, *awards(hand, {})]
    if hand.stage is not course[-1]:
        stage = course[course.index(hand.stage) + 1]
        return [*returned, Advanced(stage, hand.next_cards(stage.board_cards))]
    cards = {seat: hand.players[seat].cards + hand.board for seat in hand.contenders()}
    strengths = {seat: hand.variant.ranking.of(cards[seat]) for seat in cards}
    shows = [_show(seat, cards[seat], strengths[seat]) for seat in cards]
    return [*returned, *shows, *awards(hand, strengths)]


def hand_name(strength: Strength | None) -> Text:
    return strength.name if strength else NO_PAIR


def _show(seat: int, cards: Cards, strength: Strength | None) -> Showed:
    counting = tuple(sorted(strength.made_by(cards))) if strength else ()
    return Showed(seat, in_english(hand_name(strength)), counting)


def _with_chips(hand: Hand, first: int) -> list[int]:
    return [seat for seat in clockwise(first, len(hand.players)) if hand.players[seat].stack]


def _next_button(last: Hand) -> int:
    seats = _with_chips(last, last.opened.button + 1)
    # Heads-up, the button posts the small blind, so this stops anyone paying two big blinds in a
    # row.
    return last.opened.big_seat if len(seats) == 2 and last.opened.big_seat in seats else seats[0]
