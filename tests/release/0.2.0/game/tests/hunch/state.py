from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.cards import Cards
from games.engine.options import Options, option
from games.engine.rules import DealtFact, Fact, MoveFact, NewRound
from games.engine.seats import put


class Call(StrEnum):
    LOW = "low"
    HIGH = "high"


@dataclass(frozen=True)
class HunchOptions(Options):
    deals: int = option("Deals", 3, range(1, 10))


@dataclass(frozen=True)
class Say:
    call: Call

    def __str__(self) -> str:
        return f"say {self.call}"


@dataclass(frozen=True)
class Dealt(DealtFact):
    pass


@dataclass(frozen=True)
class Said(MoveFact):
    call: Call


@dataclass(frozen=True)
class Scored(Fact):
    seat: int


@dataclass(frozen=True)
class State:
    options: HunchOptions
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    number: int = 0
    calls: tuple[Call, ...] = ()

    @property
    def is_done(self) -> bool:
        return self.number == 0 or len(self.calls) == len(self.hands)


def apply(state: State, fact: Fact) -> State:
    match fact:
        case NewRound(number):
            return replace(state, number=number, calls=())
        case Dealt(seat, cards):
            return replace(state, hands=put(state.hands, seat, cards))
        case Said(_, call):
            return replace(state, calls=(*state.calls, call))
        case Scored(seat):
            return replace(state, scores=put(state.scores, seat, state.scores[seat] + 1))
    raise TypeError(fact)
