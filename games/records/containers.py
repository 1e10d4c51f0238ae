"""How shared pages learn about the larger thing that a match is part of.

That thing, such as a room or a tournament, is called the *whole*. A feature subclasses `Container`,
and marks the class with `@contains(source)` in a module that its app's `ready` imports.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

from games.models import Match, Player
from games.models.chat import ChatLine
from games.models.sources import Source


@dataclass(frozen=True, kw_only=True)
class Placement:
    """Where one match stands in its room, tournament or other whole."""

    whole: Model
    """The room, tournament or other whole. It must have a page in the admin."""
    has_ended: bool
    """Whether the whole has ended."""
    address: str
    title: str
    """The text of a link to `address`."""
    label: str
    """The match's name within the whole, such as "Hand 12"."""
    heading: tuple[str, ...] = ()
    """The parts of its table's heading, if the game's name wouldn't say what is being played."""
    previous: str | None = None
    """The id of the match before it, if that can be replayed."""
    next: str | None = None
    chat: Iterable[ChatLine] | None = None
    """The whole's chat, if that replaces the match's own. It is shown only with a report."""


class Commitment(NamedTuple):
    """An unfinished room or tournament that a player would drop out of if they were suspended."""

    whole: Model
    effect: str
    rivals: Sequence[Player]
    """The players who might gain by that, and who therefore may not suspend them."""


class Container(ABC):
    @abstractmethod
    def placement(self, match: Match) -> Placement | None: ...

    @abstractmethod
    def matches_around(self, player: Player) -> QuerySet[Any, Any]:
        """The ids of all matches in the rooms or tournaments that the player has taken part in.

        In the admin these count as the player's own matches, even those in which they had no seat.
        """

    def released_to(self, player: Player) -> QuerySet[Any, Any] | None:
        """The ids of matches that the player may see despite an embargo, having played those cards.

        Their seeds stay secret.
        """
        return None

    def rounds_before(self, match: Match) -> int:
        """How many rounds came before this match, if the whole numbers all of its rounds in one
        series.
        """
        return 0

    def next_match(self, match: Match, player: Player) -> str | None:
        """The id of a later match that is waiting for the player. Their page goes on to it."""
        return None

    def commitments(self, player: Player) -> Iterable[Commitment]:
        return ()


CONTAINERS: dict[str, Container] = {}
ContainerT = TypeVar("ContainerT", bound=type[Container])


def contains(source: Source) -> Callable[[ContainerT], ContainerT]:
    def register(container: ContainerT) -> ContainerT:
        CONTAINERS[source] = container()
        return container

    return register


def placement(match: Match) -> Placement | None:
    container = CONTAINERS.get(match.source)
    return container.placement(match) if container else None


def rounds_before(match: Match) -> int:
    container = CONTAINERS.get(match.source)
    return container.rounds_before(match) if container else 0


def next_match(match: Match, player: Player) -> str | None:
    container = CONTAINERS.get(match.source)
    return container.next_match(match, player) if container else None


def is_involved(player: Player, match: Match) -> bool:
    """Whether the player sat in the match, or took part in the whole that it belongs to."""
    if match.has_player(player):
        return True
    container = CONTAINERS.get(match.source)
    around = container.matches_around(player) if container else ()
    return Match.objects.filter(pk=match.pk, pk__in=around).exists()


def commitments(player: Player) -> Iterator[Commitment]:
    for container in CONTAINERS.values():
        yield from container.commitments(player)
