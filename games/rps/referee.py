"""Judging a match from two lists of choices."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.errors import Refused, quoted
from games.engine.names import SHORTEST_NAME, name_key
from games.engine.reading import Json, located, read_list, read_object
from games.engine.rules import NewRound
from games.engine.translation import gettext_lazy as _
from games.rps.rules import RULES, winner
from games.rps.state import SEATS, RpsOptions, Sign, State, Throw, read_sign


@dataclass(frozen=True)
class Entrant:
    name: str
    choices: Sequence[Sign]


@dataclass(frozen=True)
class Verdict:
    winner: str | None
    forfeit: bool
    state: State
    """The state when judging stopped."""


def read_name(name: object) -> str:
    if not isinstance(name, str) or len(name.strip()) < SHORTEST_NAME:
        raise Refused(
            _("A name needs at least %(least)s characters, unlike %(given)s."),
            code="name_too_short",
            least=SHORTEST_NAME,
            given=quoted(name),
        )
    return name.strip()


def check_entrants(first: Entrant, second: Entrant) -> None:
    if name_key(first.name) == name_key(second.name):
        raise Refused(
            _("The players need different names, but both are %(name)s."),
            code="same_name",
            name=quoted(first.name),
        )
    for entrant in (first, second):
        if not entrant.choices:
            raise Refused(
                _("%(name)s has made no choice."), code="no_choices", name=quoted(entrant.name)
            )


def decide(first: Entrant, second: Entrant, options: RpsOptions) -> Verdict:
    check_entrants(first, second)
    state = RULES.start(options, SEATS)
    for number, choices in enumerate(zip(first.choices, second.choices, strict=False), 1):
        state = RULES.apply(state, NewRound(number))
        for seat, choice in enumerate(choices):
            state = RULES.after(state, RULES.play(state, seat, Throw(choice)))
        if RULES.is_over(state):
            won = winner(state)
            return Verdict(None if won is None else (first, second)[won].name, False, state)
    if len(first.choices) == len(second.choices):
        return Verdict(None, False, state)
    stayed = max(first, second, key=lambda entrant: len(entrant.choices))
    return Verdict(stayed.name, True, state)


def judge(record: Json) -> Json:
    read_object(record, _("The record"), must=["game", "players"], may=["options"])
    first, second = (
        _entrant(number, player)
        for number, player in enumerate(read_list(record["players"], "players", SEATS), 1)
    )
    verdict = decide(first, second, RpsOptions.read(record.get("options")))
    return {"winner": verdict.winner, "forfeit": verdict.forfeit, "score": verdict.state.score}


def _entrant(number: int, player: object) -> Entrant:
    with located(_("Player %(number)s") % {"number": number}):
        given = read_object(player, _("A player"), must=["name", "choices"])
        choices = [read_sign(choice) for choice in read_list(given["choices"], "choices")]
        return Entrant(read_name(given["name"]), choices)
