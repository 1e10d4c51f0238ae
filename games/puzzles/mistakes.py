"""The mistakes that the coach found in a player's own matches, set as puzzles for them alone."""

import logging
from random import Random

from django.db.models import QuerySet

from games import workers
from games.engine.cards import Cards
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.hearts.coach import COACH
from games.hearts.rules import RULES
from games.hearts.state import Deal, Move, PassCards, PlayCard
from games.hearts.view import View
from games.models import CoachNote, Player
from games.puzzles.models import Retry
from games.records.rounds import read_round, state_at
from games.tables.bots import LONGEST_THOUGHT
from games.transactions import lock, writing

logger = logging.getLogger(__name__)


def mistakes_of(player: Player) -> QuerySet[CoachNote]:
    """The player's mistakes, from the latest review first, and in playing order within a review."""
    notes = CoachNote.objects.filter(
        coaching__seat__player=player,
        coaching__seat__match__game_key="hearts",
        findings__is_mistake=True,
    )
    related = notes.select_related("coaching__seat__match", "retry")
    return related.order_by("-coaching_id", "round", "step")


def unsolved(player: Player) -> QuerySet[CoachNote]:
    return mistakes_of(player).exclude(retry__is_solved=True)


def mistake(player: Player, match_id: str, number: int, step: int) -> CoachNote:
    """One of the player's own mistakes. Raises `DoesNotExist` for anyone else's."""
    return mistakes_of(player).get(coaching__seat__match=match_id, round=number, step=step)


def retry_of(note: CoachNote) -> Retry | None:
    return getattr(note, "retry", None)


def view_of(note: CoachNote) -> View:
    return RULES.view(_deal_of(note), note.coaching.seat.position)


def answer(note: CoachNote, cards: Cards) -> Retry:
    """Judge another try, which takes as long as a hint. Any move that isn't a mistake solves it."""
    deal, seat = _deal_of(note), note.coaching.seat.position
    view, move = RULES.view(deal, seat), _move(deal, cards)
    RULES.play(deal, seat, move)
    try:
        rng = Random(COACH.seed(view))
        findings = workers.BOTS.run(COACH.study, view, move, rng, seconds=LONGEST_THOUGHT)
    except Exception as error:
        logger.warning("Judging a retry failed with %s.", type(error).__name__)
        message = _("The coach can't look at that just now. Try again in a moment.")
        raise Refused(message, code="coach_unavailable") from None
    assert findings, "A forced card is never a mistake."
    with writing():
        lock(f"retry {note.pk}")
        was_solved = Retry.objects.filter(note=note, is_solved=True).exists()
        note.retry = Retry(findings=findings, is_solved=was_solved or not findings["is_mistake"])
        note.retry.save()
    return note.retry


def _move(deal: Deal, cards: Cards) -> Move:
    if deal.is_passing:
        return PassCards(cards)
    if len(cards) != 1:
        raise Refused(_("Play one card, not %(given)s."), code="not_one_card", given=len(cards))
    return PlayCard(*cards)


def _deal_of(note: CoachNote) -> Deal:
    match = note.coaching.seat.match
    deal: Deal = state_at(match, read_round(match, list(match.seats.all()), note.round), note.step)
    return deal
