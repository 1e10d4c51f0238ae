"""Starting a lesson, or going on with one."""

from games.models import Match, Player
from games.models.match import Status
from games.models.preferences import Pace
from games.practice.lessons.base import Lesson
from games.practice.models import Kind, Practice
from games.practice.specs import practice_spec
from games.tables.create import Bot, Person, create_match
from games.tables.seating import lock_seats_of
from games.transactions import writing


def in_progress(player: Player, lesson: Lesson) -> Match | None:
    own = Match.objects.filter(seats__player=player, status=Status.PLAYING)
    return own.filter(practice__lesson=lesson.key).first()


def begin(player: Player, lesson: Lesson) -> Match:
    """Start a lesson, or resume the one in progress, so that a double tap makes only one match."""
    with writing():
        lock_seats_of([player])
        if match := in_progress(player, lesson):
            return match
        spec = practice_spec(lesson.game, lesson.options, lesson.position, player, Pace.SLOW)
        match = create_match(spec, [Person(player), *map(Bot, lesson.bots)])
        Practice.objects.create(match=match, kind=Kind.LESSON, lesson=lesson.key)
    return match
