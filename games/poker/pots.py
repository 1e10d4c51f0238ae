"""Where the chips go."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from games.poker.facts import Awarded, Claim
from games.poker.rankings import winners
from games.poker.state import Hand
from games.poker.strength import Strength


@dataclass(frozen=True)
class Pot:
    chips: int
    seats: list[int]
    """Who can win it, from the left of the button."""


@dataclass(frozen=True)
class OpenPot:
    chips: int
    seats: tuple[int, ...]
    """Who can still win it, if they stay in."""


def uncalled(hand: Hand) -> list[Awarded]:
    bets = [player.bet for player in hand.players]
    *_, matched, highest = sorted(bets)
    if highest == matched:
        return []
    return [Awarded(bets.index(highest), Claim.UNCALLED, highest - matched)]


def pots(hand: Hand) -> list[Pot]:
    """The main pot, then a side pot at each greater total that someone still in has paid."""
    paid = [player.paid for player in hand.players]
    levels = sorted({0, *(paid[seat] for seat in hand.contenders())})
    return [
        Pot(_between(paid, low, high), [seat for seat in hand.contenders() if paid[seat] >= high])
        for low, high in pairwise(levels)
    ]


def open_pots(hand: Hand) -> tuple[OpenPot, ...]:
    """The pots during play. Only an all-in caps a pot, since anyone else may yet match a bet."""
    players, seats = hand.players, hand.contenders()
    paid = [player.paid for player in players]
    levels = sorted({0, max(paid), *(paid[seat] for seat in seats if not players[seat].stack)})
    return tuple(
        OpenPot(
            _between(paid, low, high),
            tuple(seat for seat in seats if players[seat].first_stack > low),
        )
        for low, high in pairwise(levels)
    )


def _between(paid: list[int], low: int, high: int) -> int:
    return sum(min(chips, high) - min(chips, low) for chips in paid)


def awards(hand: Hand, strengths: Mapping[int, Strength | None]) -> Iterator[Awarded]:
    for number, pot in enumerate(pots(hand)):
        if len(pot.seats) == 1:
            takers, claim = pot.seats, Claim.UNCONTESTED
        elif best := winners([strengths[seat] for seat in pot.seats]):
            takers, claim = [pot.seats[index] for index in best], Claim.BEST_HAND
        else:
            takers, claim = pot.seats, Claim.NO_HAND_WINS
        share, odd_chips = divmod(pot.chips, len(takers))
        for order, seat in enumerate(takers):
            yield Awarded(seat, claim, share + (order < odd_chips), number)
