"""The signs, the facts of a match, and what they add up to."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.options import Options, option
from games.engine.reading import read_word
from games.engine.rules import Fact, MoveFact, NewRound
from games.engine.seats import put
from games.engine.translation import Text, in_english, pgettext_lazy
from games.engine.translation import gettext_lazy as _

SEATS = 2


class Sign(StrEnum):
    """Each beats the one before it."""

    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"

    @property
    def beaten_by(self) -> "Sign":
        signs = list(Sign)
        return signs[(signs.index(self) + 1) % len(signs)]

    @property
    def label(self) -> Text:
        return _SIGN_LABELS[self]


_SIGN_LABELS = {
    Sign.ROCK: pgettext_lazy("sign", "rock"),
    Sign.PAPER: pgettext_lazy("sign", "paper"),
    Sign.SCISSORS: pgettext_lazy("sign", "scissors"),
}


def read_sign(text: object) -> Sign:
    return read_word(text, _("A choice"), {sign.value: sign for sign in Sign})


@dataclass(frozen=True)
class RpsOptions(Options):
    wins: int = option(_("Rounds to win"), 2, range(1, 51))
    lead: int = option(_("Margin"), 1, {1: _("Win by one"), 2: _("Win by two")})


@dataclass(frozen=True)
class Throw:
    choice: Sign

    def __str__(self) -> str:
        return in_english(self.label)

    @property
    def label(self) -> Text:
        return _("throw %(sign)s") % {"sign": self.choice.label}


@dataclass(frozen=True)
class Chose(MoveFact):
    choice: Sign


@dataclass(frozen=True)
class Revealed(Fact):
    seat: int | None
    """Who won the round. Nobody wins a tied one."""


@dataclass(frozen=True)
class PlayedRound:
    choices: tuple[Sign, ...]
    winner: int | None

    @property
    def winning_sign(self) -> Sign:
        return self.choices[self.winner or 0]

    @property
    def losing_sign(self) -> Sign:
        return self.choices[1 - (self.winner or 0)]


@dataclass(frozen=True)
class State:
    options: RpsOptions
    number: int = 0
    hidden: tuple[Sign | None, ...] = (None,) * SEATS
    played: tuple[PlayedRound, ...] = ()
    score: tuple[int, ...] = (0,) * SEATS

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.number == len(self.played):
            return ()
        return tuple(seat for seat, choice in enumerate(self.hidden) if choice is None)


def apply(state: State, fact: Fact) -> State:
    match fact:
        case NewRound(number):
            return replace(state, number=number)
        case Chose(seat, choice):
            return replace(state, hidden=put(state.hidden, seat, choice))
        case Revealed(winner):
            choices = tuple(choice for choice in state.hidden if choice)
            return replace(
                state,
                hidden=(None,) * SEATS,
                played=(*state.played, PlayedRound(choices, winner)),
                score=tuple(won + (seat == winner) for seat, won in enumerate(state.score)),
            )
    raise TypeError(fact)
