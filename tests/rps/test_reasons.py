"""Every sentence of a hint's reason is checked against the rounds that were played."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from games.rps.coach import COACH
from games.rps.expert import read
from games.rps.expert.tendencies import OF_PROGRAMS
from games.rps.rules import RULES
from games.rps.state import Sign, Throw
from tests.claims import Claims

LOSES_TO = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
OPPONENTS = [
    lambda mine, theirs: "rock",
    lambda mine, theirs: theirs,
    lambda mine, theirs: LOSES_TO[theirs],
    lambda mine, theirs: LOSES_TO[mine],
    lambda mine, theirs: mine,
    lambda mine, theirs: LOSES_TO[LOSES_TO[theirs]],
]


class Truth(NamedTuple):
    rounds: list
    """Each round is my sign and then the opponent's."""
    hinted: str

    def follows(self, rule, fits, chances, when=lambda mine, theirs: True):
        """The count is right, and the rule points to the sign that the hint beats."""
        held = [then == rule(*was) for was, (_, then) in pairwise(self.rounds) if when(*was)]
        is_now = when(*self.rounds[-1]) and LOSES_TO[rule(*self.rounds[-1])] == self.hinted
        return is_now and (sum(held), len(held)) == (fits, chances) and 3 * fits > chances


CHECKS = {
    "No round has been played yet, so it picks at random.": lambda t: not t.rounds,
    "It has no forecast that it trusts enough, so it picks at random.": lambda t: t.rounds,
    "That does best against its forecast from the <n> rounds? so far.": lambda t, count: (
        count == len(t.rounds)
    ),
    "Your opponent has thrown <sign> in <n> of <n> rounds.": lambda t, sign, *count: (
        count == ([theirs for _, theirs in t.rounds].count(sign), len(t.rounds))
        and LOSES_TO[sign] == t.hinted
    ),
    "Your opponent just threw <sign>, and has followed that with <sign> <n> times out of <n>.": (
        lambda t, last, then, *count: t.follows(lambda *_: then, *count, lambda _, was: was == last)
    ),
    "You just threw <sign>, "
    "and your opponent has followed that with <sign> <n> times out of <n>.": (
        lambda t, last, then, *count: t.follows(lambda *_: then, *count, lambda was, _: was == last)
    ),
    "Your opponent has repeated their last sign <n> times out of <n>.": lambda t, *count: t.follows(
        lambda mine, theirs: theirs, *count
    ),
    "Your opponent has moved on to the sign that beats their last one <n> times out of <n>.": (
        lambda t, *count: t.follows(lambda mine, theirs: LOSES_TO[theirs], *count)
    ),
    "Your opponent has thrown what beats your last sign <n> times out of <n>.": (
        lambda t, *count: t.follows(lambda mine, theirs: LOSES_TO[mine], *count)
    ),
    "That points to <sign>, which loses to <sign>.": lambda t, expected, sign: (
        LOSES_TO[expected] == sign == t.hinted
    ),
}


def test_a_hint_is_the_experts_throw_against_a_bot_and_its_reason_is_true():
    claims, rng = Claims(CHECKS), Random(0)
    for number, opponent in enumerate(OPPONENTS * 2):
        seat, rounds = number // len(OPPONENTS), []
        state = RULES.start(RULES.options.read({"wins": 20}), 2)
        for _ in range(14):
            state = RULES.after(state, RULES.deal(state, rng))
            view, seed = RULES.view(state, seat), rng.random()
            move, findings = COACH.advise(view, Random(seed))
            assert move == Throw(read(view, OF_PROGRAMS).choose(Random(seed)))
            claims.check(COACH.explain(findings), Truth(rounds, move.choice.value))
            mine, theirs = rng.choices(list(LOSES_TO), k=2)
            rounds.append(
                (mine, opponent(*rounds[-1]) if rounds and rng.random() < 0.8 else theirs)
            )
            for each, sign in zip((seat, 1 - seat), rounds[-1], strict=True):
                state = RULES.after(state, RULES.play(state, each, Throw(Sign(sign))))
    assert not claims.unused
