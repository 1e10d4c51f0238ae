"""Choosing a player's next puzzle, and taking their answer."""

from django.db.models import Exists, OuterRef, QuerySet

from games.engine.cards import Card
from games.engine.translation import pgettext_lazy
from games.hearts.rules import RULES
from games.hearts.state import PlayCard
from games.limits import Limit
from games.models import Player
from games.puzzles.models import Attempt, Puzzle, Solver
from games.puzzles.positions import Position
from games.puzzles.ratings import rate
from games.transactions import lock, writing

ANSWERS = Limit(pgettext_lazy("too many", "answers to puzzles"), "60/minute")
RATED_FIELDS = ["mu", "sigma", "rating", "tries", "right"]


def solver_of(player: Player | None) -> Solver:
    """The player's `Solver`, which is unsaved if they have tried no puzzle."""
    found = Solver.objects.filter(player=player).first() if player else None
    return found or Solver(player_id=player.pk if player else None)


def next_puzzle(player: Player | None, theme: str = "") -> Puzzle | None:
    """The untried puzzle whose rating is nearest the player's. Asking again gives the same one."""
    untried, rating = Puzzle.objects.shown(), solver_of(player).rating
    if theme:
        untried = untried.filter(theme=theme)
    if player:
        untried = untried.exclude(Exists(attempts_of(player).filter(puzzle=OuterRef("pk"))))
    harder = untried.filter(rating__gte=rating).order_by("rating", "pk").first()
    easier = untried.filter(rating__lt=rating).order_by("-rating", "pk").first()
    nearest = filter(None, [easier, harder])
    return min(nearest, key=lambda puzzle: abs(puzzle.rating - rating), default=None)


def attempts_of(player: Player) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player)


def attempt_at(puzzle: Puzzle, player: Player | None) -> Attempt | None:
    return attempts_of(player).filter(puzzle=puzzle).first() if player else None


def history(player: Player) -> QuerySet[Attempt]:
    """Newest first."""
    is_shown = Exists(Puzzle.objects.shown().filter(pk=OuterRef("puzzle")))
    return attempts_of(player).filter(is_shown).select_related("puzzle").order_by("-pk")


def answer(puzzle: Puzzle, player: Player, card: Card) -> Attempt:
    """Record an answer. An illegal card isn't counted, and only the first try is rated."""
    assert puzzle.view.seat is not None
    RULES.play(Position.read(puzzle.position).deal(), puzzle.view.seat, PlayCard(card))
    is_right = puzzle.is_answer(card)
    with writing():
        lock("puzzle ratings")  # This puts all first tries in one order, which the audit repeats.
        attempt = attempt_at(puzzle, player) or _first_try(puzzle, player, card)
        attempt.latest_card, attempt.is_solved = card, attempt.is_solved or is_right
        attempt.save()
    return attempt


def _first_try(puzzle: Puzzle, player: Player, card: Card) -> Attempt:
    attempt = Attempt(
        player=player,
        puzzle=puzzle,
        first_card=card,
        was_right=puzzle.is_answer(card),
        is_solved=False,
        rates_puzzle=not (player.is_guest or player.is_bot),
    )
    solver = solver_of(player)
    puzzle.refresh_from_db(fields=RATED_FIELDS)
    rate(attempt, solver, puzzle)
    solver.save()
    puzzle.save(update_fields=RATED_FIELDS)
    return attempt
