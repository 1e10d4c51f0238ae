"""OpenSpiel's ISMCTS at one of our tables."""

from random import Random

import pyspiel

from games.engine.cards import Card, Rank
from games.hearts.bots import medium
from games.hearts.state import SEATS, TRICKS, Deal, Move, PassCards, Passing, PlayCard
from games.hearts.view import View

SIMULATIONS = 1000
EXPLORATION = 5.0
"""UCT's exploration constant. It is in points, because OpenSpiel doesn't scale its returns."""
BEST_RETURN = 26
DIRECTIONS = [Passing.NONE, Passing.LEFT, Passing.ACROSS, Passing.RIGHT]
GAME = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})


def action(card: Card) -> int:
    return 4 * (card.rank - Rank.TWO) + "cdhs".index(card.suit)


class Mirror:
    """The same deal in OpenSpiel, which must agree on every turn, legal card and score."""

    def __init__(self, deal: Deal, seed: int) -> None:
        self.state = GAME.new_initial_state()
        self.state.apply_action(DIRECTIONS.index(deal.passing))
        for place in range(TRICKS):
            for seat in range(SEATS):
                self.state.apply_action(action(deal.hands[seat][place]))
        self.bot = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            EXPLORATION,
            SIMULATIONS,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )

    def ismcts(self, view: View, rng: Random) -> Move:
        if view.is_passing:
            return medium(view, rng)  # OpenSpiel can't resample a deal during the pass.
        chosen = self.bot.step(self.state)
        return PlayCard(next(card for card in view.legal if action(card) == chosen))

    def follow(self, view: View, move: Move) -> None:
        assert self.state.current_player() == view.seat
        assert self.state.legal_actions() == sorted(map(action, view.legal))
        for card in move.cards if isinstance(move, PassCards) else [move.card]:
            self.state.apply_action(action(card))

    def check_score(self, deal: Deal) -> None:
        assert [BEST_RETURN - each for each in self.state.returns()] == list(deal.points)
