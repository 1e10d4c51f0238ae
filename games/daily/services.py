"""Starting a try or a practice match, and ending the tries that are late."""

from datetime import datetime

from django.utils import timezone

from games.daily import days
from games.daily.expert import score_expert
from games.daily.models import Attempt, Day
from games.daily.terms import GAME, LEVEL, OPPONENTS, OPTIONS
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.jobs import task
from games.models import Match, Player
from games.models.match import Status
from games.models.sources import Source
from games.registry import GAMES
from games.tables.changes import changing
from games.tables.create import Bot, MatchSpec, Person, create_match
from games.tables.errors import LoggedOut
from games.tables.results import finish
from games.transactions import lock, writing


def start(player: Player) -> Match:
    """Start the player's match for today, or return the one that they have, even if it is over."""
    with writing():
        player = _locked(player)
        days.lock_calendar()
        day = days.today()
        if attempt := day.attempts.filter(player=player).first():
            return attempt.match
        if not day.attempts.exists():
            end_late_tries.enqueue_at(day.closes_at, date=str(day.date))
        match = _seat(player, day, Source.DAILY, embargo_until=day.closes_at)
        seat = match.seats.get(player=player)
        Attempt.objects.create(day=day, player=player, seat=seat, as_guest=player.is_guest)
        return match


def practise(player: Player, day: Day) -> Match:
    """Start or resume a practice match with an earlier day's cards and bots."""
    if not day.is_closed:
        message = _("A day can be practised once its last tries are over, an hour after its end.")
        raise Refused(message, code="day_not_closed")
    with writing():
        player = _locked(player)
        return practice_in_play(player, day) or _seat(player, day, Source.PRACTICE)


def practice_in_play(player: Player, day: Day) -> Match | None:
    with_its_cards = Match.objects.filter(shares_seed=True, seed=day.seed, status=Status.PLAYING)
    return with_its_cards.filter(source=Source.PRACTICE, seats__player=player).first()


def list_tries_of(player: Player) -> None:
    """Put a former guest's tries on the leaderboards of the days that haven't closed."""
    with writing():
        _lock_tries_of(player)
        unlisted = player.daily_attempts.filter(as_guest=True, day__closes_at__gt=timezone.now())
        unlisted.update(as_guest=False)


@task()
def end_late_tries(date: str) -> None:
    """End the tries that are unfinished when a day closes, which would otherwise prolong its
    embargo.
    """
    late = Attempt.objects.filter(day__date=date, seat__match__status=Status.PLAYING)
    for match_id in list(late.values_list("seat__match", flat=True)):
        with changing(match_id) as table:
            if table.match.is_playing:
                finish(table, counts=False)


def _lock_tries_of(player: Player) -> None:
    """This lock guards against a second tab, and against a guest claiming the account at the same
    time.
    """
    lock(f"daily tries of {player.pk}")


def _locked(player: Player) -> Player:
    """Take the lock on the player's tries, and return their account as it then is."""
    _lock_tries_of(player)
    if found := Player.objects.filter(pk=player.pk, is_active=True).first():
        return found
    raise LoggedOut(_("Your login has ended."))


def _seat(player: Player, day: Day, source: Source, embargo_until: datetime | None = None) -> Match:
    if day.expert_deals is None:
        days.lock_calendar()
        score_expert.enqueue_once(date=str(day.date))
    spec = MatchSpec(
        game=GAMES[GAME],
        options=OPTIONS,
        source=source,
        seed=str(day.seed),
        embargo_until=embargo_until,
        clock=None,
        bot_level=LEVEL,
        private=source is Source.PRACTICE,
        allows_bot_accounts=player.is_bot,
    )
    return create_match(spec, [Person(player), *(Bot(LEVEL, name) for name in OPPONENTS)])
