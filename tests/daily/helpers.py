from django.db.models import F
from django.utils import timezone

from games.daily import services
from games.hearts.models import DealScore
from games.jobs.runner import run_due_jobs
from games.models import Match, Round, Seat
from tests.helpers import committing, play_on


def start(player):
    with committing():
        return services.start(player).pk


def play(player):
    """Play a whole try, making the first legal move at every turn."""
    match = start(player)
    play_on(match)
    return match


def finish(match, points=20):
    """Writes a result with no play behind it, for tests of what follows from results."""
    ended = {"finished_at": timezone.now()}
    number = Match.objects.exclude(result_number=None).count() + 1
    Match.objects.filter(pk=match).update(
        status="finished", due_at=None, result_number=number, version=F("version") + 1, **ended
    )
    Seat.objects.filter(match=match).update(
        score=points, place=1, outcome="tied", to_move=False, due_at=None, **ended
    )
    seat = Seat.objects.get(match=match, position=0)
    for deal, taken in enumerate([points, 0, 0, 0], 1):
        row, _ = Round.objects.get_or_create(match_id=match, number=deal + 100)
        DealScore.objects.create(
            round=row, seat=seat, sequence=1000 + deal, points=taken, shot_moon=False
        )
    return match


def score(player, points=20):
    return finish(start(player), points)


def run_jobs():
    with committing():
        run_due_jobs()


def board(answer):
    return [(row["rank"], row["name"], row["points"]) for row in answer["results"]]
