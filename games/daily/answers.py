"""The day's bots give everyone the same answer to the same position.

Seeding the expert wouldn't be enough. It may overrun on a busy server, and then the medium bot
moves for it, and a new release may think differently. So the first answer to each position is
stored, whoever gave it, and every later table gets that one.
"""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from hashlib import sha256
from typing import Self

from django.db.models import QuerySet

from games.daily.models import Answer, Day
from games.daily.terms import GAME, LEVEL
from games.engine.cards import Cards, write_cards
from games.hearts.options import HeartsOptions
from games.hearts.state import Move, PassCards, PlayCard, plays_of
from games.hearts.view import View
from games.models import Match, Seat
from games.prepared import prepared
from games.tables.bots import Question, asks_bots
from games.tables.table import Table
from games.transactions import writing

_ONE_DEAL = HeartsOptions(deals=1)


@dataclass(frozen=True)
class Position:
    """What the seat that is to move knows about one of the day's deals."""

    day: Day
    view: View

    @classmethod
    def seen(cls, day: Day, view: View) -> Self:
        """The position, without the earlier deals' points, so that it is the same for every
        player."""
        return cls(day, replace(view, options=_ONE_DEAL, totals=view.points))

    @cached_property
    def key(self) -> str:
        """Stored answers are found by this, so a release must never change how it is made."""
        view = self.view
        played = [play.card for play in plays_of(view.tricks, view.trick)]
        cards = [sorted(view.hand), sorted(view.passed), sorted(view.received), played]
        text = "|".join([str(view.number), str(view.seat), *map(write_cards, cards)])
        return sha256(text.encode()).hexdigest()

    @property
    def seed(self) -> str:
        """The seed for the bot's random choices.

        It is secret, or those choices would reveal its cards.
        """
        return sha256(f"{self.day.seed}:{self.key}".encode()).hexdigest()

    def recall(self) -> Move | None:
        """The stored move, or None if no bot has met this position yet.

        A forced card isn't stored.
        """
        if len(self.view.legal) == 1:
            return PlayCard(self.view.legal[0])
        for cards in _stored_answer(self.day.pk, self.key):
            return PassCards(cards) if self.view.is_passing else PlayCard(*cards)
        return None

    def settle(self, move: Move) -> Move:
        """Store this move unless another was stored first, and return whichever is stored."""
        cards = move.cards if isinstance(move, PassCards) else (move.card,)
        answer = Answer(day=self.day, position=self.key, cards=tuple(sorted(cards)))
        with writing():
            Answer.objects.bulk_create([answer], ignore_conflicts=True)
        settled = self.recall()
        assert settled
        return settled


class DailyQuestion(Question):
    """A question whose answer is stored and shared.

    It stays `is_slow` even when the answer is known, because a quick move would reveal that a card
    was forced.
    """

    def __init__(self, table: Table, seat: Seat, day: Day) -> None:
        self._position = Position.seen(day, table.view(seat))
        self._known = self._position.recall()
        super().__init__(table, seat, LEVEL, seed="" if self._known else self._position.seed)

    @property
    def view(self) -> View:
        return self._position.view

    def make_way(self, waiting: int) -> None:
        """Never lower the effort, because this answer will be used for everyone who comes later."""

    def answer_somehow(self) -> Move:
        return self._known or self._position.settle(super().answer_somehow())


@asks_bots
def ask_as_on_the_day(table: Table, seat: Seat) -> Question | None:
    """Use the stored answers at any table with a day's cards, so that practice has the same
    bots."""
    match = table.match
    if not (match.shares_seed and match.game_key == GAME and seat.bot_level == LEVEL):
        return None
    days = _day_with_the_cards_of(match.pk)
    return DailyQuestion(table, seat, days[0]) if days else None


@prepared
def _day_with_the_cards_of(match_id: str) -> QuerySet[Day]:
    return Day.objects.filter(seed__in=Match.objects.filter(pk=match_id).values("seed"))[:1]


@prepared
def _stored_answer(day: date, position: str) -> QuerySet[Answer, Cards]:
    return Answer.objects.filter(day=day, position=position).values_list("cards", flat=True)
