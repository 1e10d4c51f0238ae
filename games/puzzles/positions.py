"""A moment of a deal, in a form that can be stored apart from any match."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Self

from games.engine.cards import Cards, read_cards, write_cards
from games.engine.reading import Json
from games.engine.rules import Fact, NewRound
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import SEATS, Deal, Dealt, Passed, Passing, PlayCard, Played
from games.hearts.view import View


@dataclass(frozen=True)
class Position:
    """It holds all four hands. A solver is only ever shown its `view`."""

    options: HeartsOptions
    number: int
    passing: Passing
    totals: tuple[int, ...]
    hands: tuple[Cards, ...]
    passes: tuple[Cards, ...]
    plays: Cards

    @classmethod
    def read(cls, stored: Json) -> Self:
        return cls(
            HeartsOptions.read(stored["options"]),
            stored["number"],
            Passing(stored["passing"]),
            tuple(stored["totals"]),
            tuple(map(read_cards, stored["hands"])),
            tuple(map(read_cards, stored["passes"])),
            read_cards(stored["plays"]),
        )

    def written(self) -> Json:
        return {
            "options": asdict(self.options),
            "number": self.number,
            "passing": self.passing.value,
            "totals": list(self.totals),
            "hands": list(map(write_cards, self.hands)),
            "passes": list(map(write_cards, self.passes)),
            "plays": write_cards(self.plays),
        }

    @property
    def step(self) -> int:
        """The step number, as in a replay's address."""
        return sum(map(bool, self.passes)) + len(self.plays)

    def deal(self) -> Deal:
        facts: list[Fact] = [NewRound(self.number)]
        for seat, (hand, total) in enumerate(zip(self.hands, self.totals, strict=True)):
            facts.append(Dealt(seat, hand, self.passing, total))
        facts += [Passed(seat, cards) for seat, cards in enumerate(self.passes) if cards]
        deal = RULES.after(RULES.start(self.options, SEATS), facts)
        for card in self.plays:
            deal = RULES.after(deal, RULES.play(deal, RULES.waiting(deal)[0], PlayCard(card)))
        return deal

    def view(self) -> View:
        """The view of the seat whose turn it is."""
        deal = self.deal()
        return RULES.view(deal, RULES.waiting(deal)[0])


def positions(options: HeartsOptions, facts: Sequence[Fact]) -> Iterator[Position]:
    """The moment before each card of one deal."""
    [number] = [fact.number for fact in facts if isinstance(fact, NewRound)]
    dealt = sorted((fact for fact in facts if isinstance(fact, Dealt)), key=lambda f: f.seat)
    passed = {fact.seat: fact.cards for fact in facts if isinstance(fact, Passed)}
    plays = tuple(fact.card for fact in facts if isinstance(fact, Played))
    start = Position(
        options,
        number,
        dealt[0].passing,
        totals=tuple(fact.total for fact in dealt),
        hands=tuple(fact.cards for fact in dealt),
        passes=tuple(passed.get(seat, ()) for seat in range(SEATS)),
        plays=(),
    )
    return (replace(start, plays=plays[:count]) for count in range(len(plays)))
