"""The built-in opponents."""

from functools import partial
from random import Random
from typing import NamedTuple

from games.engine.rules import Style
from games.engine.translation import pgettext_lazy
from games.poker.discards import discards
from games.poker.equity import equity, rivals
from games.poker.facts import Action, Bet, Move, Swap
from games.poker.stakes import ante_factor, opponents, pot_within_reach
from games.poker.view import View

EASY_SAMPLES = 12
MEDIUM_HANDS_SAMPLED = 500
BLUFFS = 0.08
# The medium bot discounts its chance of winning by raising it to a power above 1. The power grows:
RESPECT = 0.35  # by this much for a pot-sized bet,
CAUTION = 0.08  # and by this much for each player who is still to answer it.


class Manner(NamedTuple):
    """How one style of medium bot departs from plain pot odds."""

    calling: float = 1
    """It calls when its chance of winning is at least this many times the pot odds."""
    raising: float = 0.15
    """How far above a fair share its chance must be, for a first bet or raise."""
    bluffs: float = BLUFFS
    """How often it bets with nothing when it could check."""
    steals: float = 0
    """How often it raises with nothing when it would have to pay to stay in."""
    sizes: tuple[float, float] = (0.5, 0.9)
    """The smallest and largest of its bets, as fractions of the pot."""


PLAIN = Manner()
TIGHT = Manner(calling=1.2, raising=0.1, bluffs=0.02)
LOOSE = Manner(calling=0.72, raising=0.3, bluffs=0.04, sizes=(0.35, 0.6))
WILD = Manner(calling=0.9, raising=0.05, bluffs=0.4, steals=0.3, sizes=(0.7, 1.4))


def easy(view: View, rng: Random) -> Move:
    """Judges its hand roughly, calls any small bet, and raises only by the least."""
    if view.may_draw:
        return Swap(discards(view.own.cards, view.variant.ranking))
    assert view.offer
    share = equity(view, rng, EASY_SAMPLES)
    if view.offer.raises and share > 0.8 and rng.random() < 0.5:
        return Bet(Action.RAISE, view.offer.raises[0])
    is_cheap = view.offer.call <= 2 * view.blinds[1] * ante_factor(view)
    return view.offer.stay if is_cheap or share > 0.9 / (rivals(view) + 1) else view.offer.give_up


def medium(view: View, rng: Random, manner: Manner = PLAIN) -> Move:
    """Weighs its chance of winning against the pot odds, and bets when it is well ahead."""
    if view.may_draw:
        return Swap(discards(view.own.cards, view.variant.ranking))
    assert view.offer
    call, players = view.offer.call, rivals(view) + 1
    paid = {seat: player.paid for seat, player in enumerate(view.players)}
    pot = pot_within_reach(paid, view.own.paid + call)
    share = equity(view, rng, MEDIUM_HANDS_SAMPLED // players)
    raises = view.raises_made
    if raises:
        # A bettor usually holds better than a random hand, though an all-in may be made with
        # anything. Each player who has yet to act may also have a strong hand.
        behind = len(opponents(view)) - rivals(view)
        share **= 1 + RESPECT * min(1, call / max(1, pot - call)) + CAUTION * behind
    fair = 1 / players
    lead = (share - fair) / (1 - fair)
    if call:
        is_cheap = manner.steals and 10 * call < view.own.stack
        is_bluff = is_cheap and rng.random() < manner.steals / (1 + raises) ** 2
    else:
        is_bluff = players <= 3 and rng.random() < manner.bluffs
    if view.offer.raises and (lead > min(0.9, manner.raising + 0.3 * raises) or is_bluff):
        return Bet(Action.RAISE, view.raise_by(rng.uniform(*manner.sizes)))
    # Before a raise, those still to act will mostly pay the blind too.
    price = call / (pot + call) if raises else min(call / (pot + call), 1.1 * fair)
    return view.offer.stay if share >= manner.calling * price else view.offer.give_up


STYLES = (
    Style("tight", pgettext_lazy("style of a bot", "tight"), partial(medium, manner=TIGHT)),
    Style("loose", pgettext_lazy("style of a bot", "loose"), partial(medium, manner=LOOSE)),
    Style("wild", pgettext_lazy("style of a bot", "wild"), partial(medium, manner=WILD)),
)
