"""Who is dealt into a room's next hand, and who has the button. Seats are the room's own."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple


class Lineup(NamedTuple):
    seats: list[int]
    """The seats that are dealt in, in order."""
    button: int

    @property
    def big_blind(self) -> int:
        """Heads-up, the button pays the small blind."""
        return _after(self.button, self.seats)[0 if len(self.seats) == 2 else 1]


def next_lineup(
    playing: Set[int], arriving: Set[int], last_button: int, last_big_blind: int | None
) -> Lineup:
    """The next hand's lineup. `playing` were in the last hand and `arriving` weren't.

    There must be at least two in all. The button moves further than usual if someone would
    otherwise pay the big blind twice in a row.
    """
    lineups = _lineups(playing, arriving, last_button)
    return next(each for each in lineups if each.big_blind != last_big_blind)


def _lineups(playing: Set[int], arriving: Set[int], last_button: int) -> Iterator[Lineup]:
    if len(playing) < 2:
        playing, arriving = playing | arriving, set()
    for button in _after(last_button, playing):
        small_blind = _after(button, playing)[0]
        # Arrivals wait while the small blind and then the button pass their seats. With two
        # playing that would be every seat, so then they wait only for the small blind to pass.
        start = last_button if len(playing) > 2 else button
        order = _after(start, playing | arriving)
        passed_over = set(order[: order.index(small_blind)]) & set(arriving)
        yield Lineup(sorted((playing | arriving) - passed_over), button)


def _after(seat: int, seats: Iterable[int]) -> list[int]:
    """The seats in clockwise order from the left of `seat`. If it is among them, it comes last."""
    return sorted(seats, key=lambda other: (other <= seat, other))
