"""The state of the betting, without cards. It is far cheaper to step through than a `Hand`."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.seats import clockwise, put

Choice = int
"""`FOLD`, `STAY`, or the total of a raise."""
FOLD, STAY = -1, 0


class Spot(NamedTuple):
    live: tuple[int, ...]
    """The seats that are still in, from the left of the button."""
    queue: tuple[int, ...]
    """The seats that have yet to act in this round, in order."""
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    paid: tuple[int, ...]
    blind: int
    current: int = 0
    full_raise: int = 0
    raises: int = 0
    round: int = 0
    """The first betting round is 0."""

    @classmethod
    def dealt(
        cls, stacks: Sequence[int], button: int, blinds: tuple[int, int], ante: int = 0
    ) -> "Spot":
        """The spot after the antes and blinds are posted. A seat with no chips isn't dealt in."""
        live = tuple(seat for seat in clockwise(button + 1, len(stacks)) if stacks[seat])
        posting = live[::-1] if len(live) == 2 else live[:2]
        owed = dict(zip(posting, blinds, strict=True))
        antes = [min(ante, stack) for stack in stacks]
        bets = tuple(min(owed.get(n, 0), stack - antes[n]) for n, stack in enumerate(stacks))
        paid = tuple(map(sum, zip(antes, bets, strict=True)))
        left = tuple(stack - chips for stack, chips in zip(stacks, paid, strict=True))
        spot = cls(live, (), left, bets, paid, blinds[1], blinds[1], blinds[1])
        return spot._asking((*live[2:], *posting))

    @property
    def seat(self) -> int:
        return self.queue[0]

    @property
    def pot(self) -> int:
        return sum(self.paid)

    @property
    def call(self) -> int:
        return min(self.current - self.bets[self.seat], self.stacks[self.seat])

    @property
    def most(self) -> int:
        """The largest total that the seat on turn can bet and somebody can call."""
        reach = {seat: self.bets[seat] + self.stacks[seat] for seat in self.live}
        return min(reach.pop(self.seat), max(reach.values()))

    def size(self, total: int) -> float:
        """A raise, as a share of the pot once it has been called."""
        return (min(total, self.most) - self.current) / (self.pot + self.call)

    def raise_by(self, size: float) -> int:
        step = max(self.full_raise, round(size * (self.pot + self.call)))
        return min(self.current + step, self.most)

    def after(self, choice: Choice) -> "Spot":
        seat, place = self.seat, self.live.index(self.seat)
        if choice == FOLD:
            return self._replace(live=self.live[:place] + self.live[place + 1 :])._asking(
                self.queue[1:]
            )
        chips = choice - self.bets[seat] if choice else self.call
        spot = self._replace(
            stacks=put(self.stacks, seat, self.stacks[seat] - chips),
            bets=put(self.bets, seat, self.bets[seat] + chips),
            paid=put(self.paid, seat, self.paid[seat] + chips),
        )
        if choice == STAY:
            return spot._asking(self.queue[1:])
        step = max(self.full_raise, choice - self.current)
        spot = spot._replace(current=choice, full_raise=step, raises=self.raises + 1)
        return spot._asking(self.live[place + 1 :] + self.live[:place])

    def next_round(self) -> "Spot":
        """The spot at the start of the next round, after any uncalled bet has been returned."""
        top = self.bets.index(max(self.bets))
        back = self.bets[top] - sorted(self.bets)[-2]
        return Spot(
            self.live,
            (),
            put(self.stacks, top, self.stacks[top] + back),
            (0,) * len(self.bets),
            put(self.paid, top, self.paid[top] - back),
            self.blind,
            full_raise=self.blind,
            round=self.round + 1,
        )._asking(self.live)

    def _asking(self, seats: tuple[int, ...]) -> "Spot":
        able = [seat for seat in self.live if self.stacks[seat]]
        if len(self.live) < 2:
            able = []
        elif len(able) == 1:
            able *= any(self.bets[seat] > self.bets[able[0]] for seat in self.live)
        return self._replace(queue=tuple(seat for seat in seats if seat in able))
