from dataclasses import dataclass
from random import Random

from games.engine.cards import Cards, Rank, shuffled
from games.engine.rules import Fact, Level, NewRound, Rules, Variant
from tests.hunch.state import Call, Dealt, HunchOptions, Said, Say, Scored, State, apply


@dataclass(frozen=True)
class View:
    number: int
    hands: tuple[Cards, ...]
    """One's own, and everyone's once all have called."""
    calls: tuple[Call, ...]
    legal: tuple[Call, ...]


def easy(view: View, rng: Random) -> Say:
    return Say(rng.choice(view.legal))


def medium(view: View, rng: Random) -> Say:
    return Say(Call.HIGH if max(view.hands)[0].rank >= Rank.TEN else Call.LOW)


class Hunch(Rules[HunchOptions, State, Say, View]):
    options = HunchOptions
    view_type = View
    move_types = (Say,)
    variants = (
        Variant("hunch", "Hunch", "Is yours the best?", range(2, 5), adjustable=("deals",)),
    )
    bots = {Level.EASY: easy, Level.MEDIUM: medium, Level.EXPERT: medium}
    needs_whole_match = True

    apply = staticmethod(apply)

    def start(self, options: HunchOptions, seats: int) -> State:
        return State(options, ((),) * seats, (0,) * seats)

    def deal(self, state: State, rng: Random) -> list[Fact]:
        deck = shuffled(rng)
        hands = [Dealt(seat, (deck[seat],)) for seat in range(len(state.hands))]
        return [NewRound(state.number + 1), *hands]

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if state.is_done else (len(state.calls),)

    def resolve(self, state: State, seat: int, move: Say) -> list[Fact]:
        said = Said(seat, move.call)
        state = apply(state, said)
        right = [
            Scored(caller)
            for caller, call in enumerate(state.calls)
            if (call is Call.HIGH) == (state.hands[caller] == max(state.hands))
        ]
        return [said, *(right if state.is_done else [])]

    def recall(self, state: State, fact: Said) -> Say:
        return Say(fact.call)

    def view(self, state: State, seat: int | None) -> View:
        hands = [
            hand if state.is_done or own == seat else () for own, hand in enumerate(state.hands)
        ]
        legal = tuple(Call) if seat in self.waiting(state) else ()
        return View(state.number, tuple(hands), state.calls, legal)

    def moves(self, view: View) -> list[Say]:
        return [Say(call) for call in view.legal]

    def is_over(self, state: State) -> bool:
        return state.is_done and state.number == state.options.deals

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores
