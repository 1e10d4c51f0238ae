"""The background job that keeps the site supplied with puzzles.

It is periodic, so only one server runs it at a time. A run searches one deal at most, a position at
a time, in a process of its own at the lowest priority.
"""

from datetime import timedelta
from math import ceil
from random import Random, SystemRandom

from django.conf import settings
from django.db.models import Count, Exists, OuterRef

from games import workers
from games.hearts.analysis import position_seed
from games.hearts.options import HeartsOptions
from games.hearts.view import View
from games.jobs import task
from games.models import Coaching, Match
from games.models.match import Status
from games.puzzles import finder
from games.puzzles.bot_play import bot_deal
from games.puzzles.models import Attempt, Puzzle, SearchedMatch, Solver
from games.puzzles.positions import Position, positions
from games.puzzles.ratings import first_skill
from games.puzzles.themes import Theme
from games.records import visibility
from games.records.rounds import past_rounds
from games.transactions import release_database, writing

REST = timedelta(seconds=15)
MOST_PUZZLES = 20_000
LATEST_MATCHES = 100
"""Only this many recent matches are searched, so that a run's work doesn't grow with the site."""
LONGEST_LOOK = 60
"""The most seconds for one position. It usually takes well under one, unless the machine is
busy."""

chance: Random = SystemRandom()


class Busy(Exception):
    """A review is waiting for the processor, so the rest of the deal is skipped."""


@task(every=REST)
def find_puzzles() -> None:
    themes = [theme for theme in Theme if is_short(theme)]
    if not themes or _is_review_waiting():
        return
    match, deal = _public_deal() or (None, bot_deal(chance))
    try:
        for position, found in finder.search(deal, _examine, themes):
            add(position, found, match)
    except (Busy, TimeoutError):
        pass
    finally:
        workers.SPARE.stop()  # So that it holds no memory between runs.


def is_short(theme: str) -> bool:
    """Whether anyone has less than the theme's share of `CARDSITE_PUZZLES` left to try."""
    if not settings.CARDSITE_PUZZLES:
        return False
    stocked = Puzzle.objects.filter(theme=theme, is_withdrawn=False)
    if (count := stocked.count()) >= MOST_PUZZLES / len(Theme):
        return False
    if (spare := count - ceil(settings.CARDSITE_PUZZLES / len(Theme))) < 0:
        return True
    # Only solvers with that many tries in all can be short, so the others' attempts needn't be
    # read.
    keen = Solver.objects.filter(tries__gt=spare).values("player")
    tried = Attempt.objects.filter(player__in=keen, puzzle__in=stocked).values("player")
    return tried.annotate(count=Count("pk")).filter(count__gt=spare).exists()


def add(position: Position, found: finder.Find, match: Match | None = None) -> Puzzle:
    """Store a puzzle, unless one with the same position exists. Several matches may reach it."""
    skill = first_skill(found.is_obvious)
    fields = {"position": position.written(), "match": match, "skill": skill, **found._asdict()}
    with writing():
        return Puzzle.objects.get_or_create(key=position_seed(position.view()), defaults=fields)[0]


def _is_review_waiting() -> bool:
    return Coaching.objects.filter(due_at__isnull=False).exists()


def _examine(view: View) -> finder.Find | None:
    if _is_review_waiting():
        raise Busy
    release_database()
    return workers.SPARE.run(finder.examine, view, seconds=LONGEST_LOOK)


def _public_deal() -> tuple[Match, list[Position]] | None:
    """The next public deal to search.

    It is marked first, so one that breaks the search isn't retried.
    """
    finished = Match.objects.filter(game_key="hearts", status=Status.FINISHED)
    latest = finished.order_by("-result_number").values_list("pk", flat=True)[:LATEST_MATCHES]
    done = SearchedMatch.objects.filter(match=OuterRef("pk"), deals__gte=OuterRef("round_count"))
    public = Match.objects.filter(visibility.listed_for(None), pk__in=list(latest))
    same_cards = SearchedMatch.objects.filter(match__shares_seed=True, match__seed=OuterRef("seed"))
    done_elsewhere = same_cards.exclude(match=OuterRef("pk"))
    fresh = public.filter(~Exists(done), ~Exists(done_elsewhere), variant_key="standard")
    if not (match := fresh.order_by("-result_number").first()):
        return None
    with writing():
        searched, _ = SearchedMatch.objects.get_or_create(match=match)
        searched.deals += 1
        searched.save()
    numbers = range(searched.deals, searched.deals + 1)
    [past] = past_rounds(match, list(match.seats.all()), numbers)
    assert isinstance(match.options, HeartsOptions)
    return match, list(positions(match.options, past.facts))
