"""What one seat may know."""

from dataclasses import dataclass
from typing import ClassVar

from games.rps.state import PlayedRound, RpsOptions, Sign, State


@dataclass(frozen=True)
class View:
    options: RpsOptions
    seat: int | None
    number: int
    played: tuple[PlayedRound, ...]
    has_chosen: tuple[bool, ...]
    own_choice: Sign | None
    legal: tuple[Sign, ...]

    signs: ClassVar = tuple(Sign)

    @property
    def revealed(self) -> PlayedRound | None:
        """The round that has just been decided, until the next one opens."""
        return self.played[-1] if self.played and self.number == len(self.played) else None


def view(state: State, seat: int | None) -> View:
    return View(
        options=state.options,
        seat=seat,
        number=state.number,
        played=state.played,
        has_chosen=tuple(choice is not None for choice in state.hidden),
        own_choice=None if seat is None else state.hidden[seat],
        legal=tuple(Sign) if seat in state.waiting else (),
    )
