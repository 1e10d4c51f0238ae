"""Follows a match round by round, and chooses the next throw."""

from collections.abc import Iterable
from random import Random

from games.rps.expert.circle import POINTS, SIGNS, best_answer, gain
from games.rps.expert.forecasters import Blend, Vote, misses
from games.rps.expert.guessers import Guessers
from games.rps.expert.purse import Purse
from games.rps.expert.tendencies import OF_PEOPLE, Leanings, Tendencies
from games.rps.state import Sign

MEMORIES = (0.7, 0.9, 0.97, 0.998)
"""For each vote, the factor by which a round's evidence fades with each later round."""
KEENNESS = 4
BLEND_RATE = 0.003
FINAL_MEMORY = 0.998
FINAL_KEENNESS = 8
HUNCH_CREDIT = 6
VOTE_CREDIT = 5
"""The starting records of the hunch and the votes, so that early bad luck doesn't discredit
them."""
HANDOVER = 30
"""The rounds over which the match's own patterns take over from the tendencies, slowly at first."""

Rounds = tuple[tuple[Sign, Sign], ...]
"""The rounds of one match. Each has the other seat's sign, and then that of the player being
read."""


class Reader:
    """Builds the forecast.

    Only `choose` is random, so the same rounds always give the same reader.
    """

    def __init__(self, earlier: Iterable[Rounds] = (), leanings: Leanings = OF_PEOPLE) -> None:
        self.guessers = Guessers()
        voters = len(self.guessers.guesses())
        records = [HUNCH_CREDIT, *[0j] * (voters - 1)]
        self.votes = [Vote(records, memory, KEENNESS) for memory in MEMORIES]
        self.blend = Blend(voters, BLEND_RATE)
        self.final = Vote([0j, *[VOTE_CREDIT] * len(self.votes)], FINAL_MEMORY, FINAL_KEENNESS)
        self.tendencies = Tendencies(leanings)
        self.played = 0
        self.purse = Purse()
        self.purse.settle(0)  # An advance, so that it has something to risk on the opening.
        for rounds in earlier:
            self._recall(rounds)
        self.purse.start_match()
        self.look_ahead()

    def _recall(self, rounds: Rounds) -> None:
        """Learn from an earlier match. The purse gets what the tendencies would have won in it."""
        for mine, theirs in rounds:
            self.purse.settle(gain(best_answer(self.tendencies.forecast()), POINTS[theirs]))
            self.tendencies.see(POINTS[mine], POINTS[theirs])
        self.tendencies.start_match()

    def look_ahead(self) -> None:
        self.guesses = self.guessers.guesses()
        self.blended = self.blend.forecast(self.guesses)
        self.forecasts = [self.blended, *(vote.forecast(self.guesses) for vote in self.votes)]
        tendency, pattern = self.tendencies.forecast(), self.final.forecast(self.forecasts)
        handed_over = min(1, self.played / HANDOVER) ** 2
        self.answer = best_answer((1 - handed_over) * tendency + handed_over * pattern)

    def see(self, mine: Sign, theirs: Sign) -> None:
        thrown = POINTS[theirs]
        missed = misses(self.guesses, thrown)
        for vote in self.votes:
            vote.learn(missed)
        self.blend.learn(self.guesses, thrown - self.blended)
        self.final.learn(misses(self.forecasts, thrown))
        self.purse.settle(gain(self.answer, thrown))
        self.tendencies.see(POINTS[mine], thrown)
        self.played += 1
        self.guessers.see(mine, theirs)
        self.look_ahead()

    def trusted_answer(self, rng: Random) -> Sign | None:
        """The answer to the forecast, unless this throw is left to chance."""
        return SIGNS[self.answer] if self.answer and rng.random() < self.purse.trust else None

    def choose(self, rng: Random) -> Sign:
        return self.trusted_answer(rng) or rng.choice(list(Sign))
