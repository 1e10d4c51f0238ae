"""Random hands for the tests of hand histories, and the ways in which pokerkit's rules differ."""

from functools import lru_cache

from pokerkit import HandHistory, NoLimitTexasHoldem, StandardHighHand

from games.poker import dealer
from games.poker.facts import Action, Bet, Revealed
from games.poker.rules import RULES
from games.poker.variants import PokerOptions, Stage
from tests.poker.positions import states, table, wild

BLINDS = (5, 10)


def random_hand(rng, ante=0, least=BLINDS[1]):
    """A random hand, played to its end from stacks of at least `least`.

    Some then show their cards.
    """
    count = rng.choice([2, 2, 3, 4, 5, 6, 9])
    stacks = [rng.randint(least, rng.choice([20, 200, 2000, 2000])) for _ in range(count)]
    facts = dealer.single_hand(PokerOptions(), stacks, rng.randrange(count), BLINDS, ante, rng)
    *_, hand = states(
        RULES.after(table(stacks), facts), rng.choice([wild, _calm, _calm, _tight]), rng
    )
    shown = [
        seat for seat in range(count) if RULES.view(hand, seat).may_show and rng.random() < 0.1
    ]
    return RULES.after(hand, [Revealed(seat, hand.players[seat].cards) for seat in shown])


def _calm(view, rng):
    if view.offer.raises and rng.random() < 0.2:
        return Bet(Action.RAISE, view.raise_by(0.7))
    return view.offer.stay


def _tight(view, rng):
    return view.offer.give_up if rng.random() < 0.5 else _calm(view, rng)


class RememberedHand(StandardHighHand):
    """At a showdown pokerkit ranks the same seven cards many times. This has it rank them once."""

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return _best_hand(tuple(hole_cards), tuple(board_cards))


_best_hand = lru_cache(StandardHighHand.from_game)


class Holdem(NoLimitTexasHoldem):
    hand_types = (RememberedHand,)


class History(HandHistory):
    game_types = {"NT": Holdem}


def replayed(history):
    *_, end = History(**vars(history))
    assert not end.status
    return end.stacks


def has_odd_chips(hand):
    shares = {(award.pot, award.amount) for award in hand.awards}
    return len(shares) != len(dict(shares))


def has_a_disputed_raise(hand):
    """Whether the hand has a raise that pokerkit may refuse.

    That is a raise after two short all-ins, or a re-raise of a short big blind. pokerkit takes an
    all-in call of such a blind for a raise, if that is more than was posted.
    """
    forced = RULES.view(hand, None).forced_bets
    is_blind_short = forced[-1][2:4] != ("big blind", BLINDS[1])
    posted = max((each.amount for each in forced if each.verb != "ante"), default=0)
    if any(posted < each.first_stack - hand.opened.ante < BLINDS[1] for each in hand.players):
        return True
    for stage in hand.variant.course:
        totals = [each.amount for each in hand.events if each.stage is stage and each.is_raise]
        bet = BLINDS[1] if stage is Stage.FIRST_BETS else 0
        if bet and is_blind_short and len(totals) > 1:
            return True
        full, short_all_ins = BLINDS[1], 0
        for total in totals[:-1]:
            short_all_ins += total - bet < full
            full, bet = max(full, total - bet), total
        if short_all_ins > 1:
            return True
    return False
