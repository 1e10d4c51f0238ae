"""Makes practice copies of a hand, which reveal no card that their maker didn't see."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.engine.cards import DECK, Card, Cards, without
from games.engine.rules import Fact, NewRound
from games.poker.facts import Advanced, Dealt, Drew, Opened, SatOut
from games.poker.variants import PokerOptions
from games.poker.view import View


def redeal(facts: Sequence[Fact], seen: View, rng: Random) -> list[Fact]:
    """Deal afresh every card that isn't in `seen`, which is the maker's view of the hand's end.

    The result depends only on that view and on `rng`, and never on the hidden cards.
    """
    places, groups = _dealing_order(facts), _seen_together(facts, seen)
    unseen = without(DECK, sum(groups, ()))
    fresh: dict[Card, Card] = {}
    for group in (*groups, unseen):
        real = [card for card in places if card in group]
        fresh |= zip(real, rng.sample(sorted(group), len(real)), strict=True)
    return [_with_cards(fact, fresh) for fact in facts]


def hand_alone(options: PokerOptions, deal: Sequence[Fact]) -> tuple[PokerOptions, list[Fact]]:
    """The options and facts for this hand alone, with the same cards, stacks, blinds and button."""
    return PokerOptions(options.variant), list(map(_in_only_hand, deal))


def _seen_together(facts: Sequence[Fact], seen: View) -> list[Cards]:
    """The cards that the maker saw, in groups within which they saw no order.

    So a hand that was shown after a draw keeps its cards, but not which of them were drawn.
    """
    groups = [player.cards for seat, player in enumerate(seen.players) if seat != seen.seat]
    for fact in facts:
        match fact:
            case Dealt(seat, cards) if seat == seen.seat:
                groups += [(card,) for card in cards]  # They know which ones they threw away.
            case Drew(seat, _, cards) if seat == seen.seat:
                groups.append(cards)
            case Advanced(_, cards):
                groups.append(cards)
    return groups


def _dealing_order(facts: Sequence[Fact]) -> list[Card]:
    """All of the cards in a fixed order. Each hand's discards come last, whatever their rank."""
    discards = {card for fact in facts if isinstance(fact, Drew) for card in fact.discarded}
    hands = [sorted(f.cards, key=discards.__contains__) for f in facts if isinstance(f, Dealt)]
    [stock] = (fact.stock for fact in facts if isinstance(fact, Opened))
    return [*(card for hand in hands for card in hand), *stock]


def _with_cards(fact: Fact, fresh: dict[Card, Card]) -> Fact:
    """Replace a fact's hidden cards.

    Facts that show cards to everyone show whole groups, so they stay.
    """

    def hand(cards: Cards) -> Cards:
        return tuple(sorted(fresh[card] for card in cards))

    match fact:
        case Opened():
            return replace(fact, stock=tuple(map(fresh.__getitem__, fact.stock)))
        case Dealt():
            return replace(fact, cards=hand(fact.cards))
        case Drew():
            return replace(fact, discarded=hand(fact.discarded), drawn=hand(fact.drawn))
    return fact


def _in_only_hand(fact: Fact) -> Fact:
    match fact:
        case NewRound():
            return NewRound(1)
        case Opened():
            return replace(fact, is_last=True)
        case SatOut():
            return replace(fact, last_hand=0)
    return fact
