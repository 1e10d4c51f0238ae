"""What has happened to a match, for the features that are built on top of matches.

    @handles(MatchFinished, source=Source.TOURNAMENT)
    def record_result(event: MatchFinished) -> None: ...

An event becomes one job for each of its handlers, written in the transaction of the change. So a
handler runs after the commit, on any server, at least once, and in no promised order. By then the
match may have moved on, so a handler reads it again. Its app's `ready` must import its module.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

from games.jobs import Task, task
from games.models import Match
from games.models.sources import Source


@dataclass(frozen=True)
class Event:
    """Its fields are stored as JSON, so a field that is added later needs a default."""

    match_id: str


@dataclass(frozen=True)
class SeatReserved(Event):
    player_id: int
    host_id: int
    """The player who invited them."""


@dataclass(frozen=True)
class MatchStarted(Event):
    starter_id: int | None = None
    """The player who took the last free seat, filled the table with bots, or started it early."""


@dataclass(frozen=True)
class TurnBegan(Event):
    """A turn began for a seat that an account holds. Built-in bots' turns aren't published."""

    player_id: int
    turn: int


@dataclass(frozen=True)
class MatchFinished(Event):
    has_result: bool
    """False if it was abandoned, or ended by an admin."""


@dataclass(frozen=True)
class MatchVoided(Event):
    pass


EventT = TypeVar("EventT", bound=Event)

Condition = Callable[[Match], bool]

HANDLERS: defaultdict[type[Event], list[tuple[Task, Condition]]] = defaultdict(list)


def handles(
    kind: type[EventT],
    *,
    source: Source | None = None,
    atomic: bool = False,
    only_if: Condition = lambda match: True,
    delay: timedelta = timedelta(0),
) -> Callable[[Callable[[EventT], None]], Task]:
    """Register a handler for an event, for matches from one source or from all of them.

    See `Task` for `atomic` and `delay`. If `only_if` returns false, no job is written. It is called
    inside the change's transaction, so it must be quick.
    """

    def applies_to(match: Match) -> bool:
        return source in (None, match.source) and only_if(match)

    def subscribe(handler: Callable[[EventT], None]) -> Task:
        @task(atomic=atomic, delay=delay)
        @wraps(handler)
        def deliver(**fields: Any) -> None:
            handler(kind(**fields))

        HANDLERS[kind].append((deliver, applies_to))
        return deliver

    return subscribe


def publish(match: Match, event: Event) -> None:
    for handler, applies_to in HANDLERS[type(event)]:
        if applies_to(match):
            handler.enqueue(**asdict(event))
