"""The kept site's tournaments."""

from datetime import timedelta

from games.models import Match
from games.models.match import Status
from games.registry import GAMES
from games.tournaments import organising, services
from games.tournaments.models import Format, Tournament
from games.tournaments.terms import DEFAULT_BREAK, Terms
from tests.release.site.matches import make_moves
from tests.release.site.people import members

ONE_THROW = "rps", {"wins": 1}
ONE_DEAL = "hearts", {"deals": 1}


def tables_in_play(tournament):
    tables = Tournament.objects.filter(pk=tournament).values("rounds__pairings__match")
    playing = Match.objects.filter(pk__in=tables, status=Status.PLAYING).order_by("created_at")
    return list(playing.values_list("pk", flat=True))


def play_to_the_end(stage, tournament):
    for _ in range(10):
        _play_round(stage, tournament)
        if Tournament.objects.get(pk=tournament).is_finished:
            return
    raise AssertionError(f"Tournament {tournament} doesn't finish.")


def finish_tournaments(stage):
    """There are five entrants, so some have byes."""
    league = _start("Demo League", *ONE_THROW, format=Format.LEAGUE, rounds=2)
    _play_round(stage, league)
    services.leave(league, members()[-1])
    play_to_the_end(stage, league)
    play_to_the_end(stage, _start("Demo Cup", *ONE_THROW, format=Format.KNOCKOUT))
    play_to_the_end(stage, _start_duplicate("Demo Duplicate"))
    cancelled = _create("Demo Cancelled", *ONE_THROW, format=Format.LEAGUE, private=True)
    organising.cancel(cancelled, members()[0])


def begin_tournaments(stage):
    """Each of those that have started has tables that are over, and one in play."""
    for format_, more in ((Format.LEAGUE, {"rounds": 2}), (Format.KNOCKOUT, {})):
        name = f"Demo Running {format_.label}"
        _play_round(stage, _start(name, *ONE_THROW, format=format_, clock=3600, **more))
    first, second = tables_in_play(_start_duplicate("Demo Running Duplicate"))
    stage.play_out(first)
    make_moves(stage, second, 5)
    next_week = stage.moment + timedelta(weeks=1)
    _create("Demo Planned", *ONE_THROW, format=Format.LEAGUE, rounds=1, starts_at=next_week)


def _play_round(stage, tournament):
    for match in tables_in_play(tournament):
        stage.play_out(match)
    stage.wait(seconds=1)
    stage.wait(seconds=DEFAULT_BREAK)


def _start_duplicate(name):
    return _start(name, *ONE_DEAL, format=Format.LEAGUE, rounds=1, duplicate=True)


def _start(*args, **terms):
    tournament = _create(*args, **terms)
    organising.start(tournament, members()[0])
    return tournament


def _create(name, key, options, **terms):
    game, entrants = GAMES[key], members()
    terms = Terms(name=name, game=game, options=game.rules.options.read(options), **terms)
    tournament = organising.create(entrants[0], terms).pk
    for each in entrants:
        services.join(tournament, each)
    return tournament
