"""Rock Paper Scissors for Python programs, on the rules that the tables use."""

from games.rps.referee import Entrant, check_entrants, decide, read_name
from games.rps.state import RpsOptions, Sign, read_sign


class Player:
    """A name, and the choices made so far. A bad name or choice raises `ValueError`."""

    def __init__(self, name: str) -> None:
        self._name = read_name(name)
        self._signs: list[Sign] = []

    @property
    def name(self) -> str:
        return self._name

    @property
    def choices(self) -> list[str]:
        """A copy, spelled "Rock", "Paper" and "Scissors"."""
        return [sign.title() for sign in self._signs]

    def choose(self, choice: str) -> None:
        self._signs.append(read_sign(choice))


class Game:
    """A match. Equal names, or a player with no choice, raise `ValueError`."""

    def __init__(
        self,
        first: Player,
        second: Player,
        wins: int = RpsOptions.wins,
        lead: int = RpsOptions.lead,
    ) -> None:
        self._options = RpsOptions(wins, lead)
        # The lists are shared, so that choices made from here on count too.
        self._first = Entrant(first.name, first._signs)
        self._second = Entrant(second.name, second._signs)
        check_entrants(self._first, self._second)

    def winner(self) -> str | None:
        """The winner's name, or None for a tie."""
        return decide(self._first, self._second, self._options).winner
