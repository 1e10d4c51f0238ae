"""Setting tournaments up and moving them along, through the functions that the site uses."""

from games.jobs.runner import run_due_jobs
from games.models import Player
from games.registry import GAMES
from games.tables.table import Table
from games.tournaments import organising, services
from games.tournaments.reading import read_tournament as read
from games.tournaments.terms import Terms
from tests.helpers import committing, play_on, throw

__all__ = ["read", "run_due_jobs"]


def players(count):
    return [Player.objects.create_user(f"Player {number}") for number in range(1, count + 1)]


def organise(organiser, entrants=(), game="rps", options=None, **terms):
    if game == "rps" and options is None:
        options = {"wins": 1}
    terms = {"name": "Club night", "format": "league", "break_seconds": 0, **terms}
    read_options = GAMES[game].rules.options.read(options)
    cup = organising.create(organiser, Terms(game=GAMES[game], options=read_options, **terms)).pk
    for player in entrants:
        services.join(cup, player)
    return cup


@committing()
def started(*entrants, organiser=None, **terms):
    """A tournament that has started. Unless another is named, the first entrant organises it."""
    cup = organise(organiser or entrants[0], entrants, **terms)
    organising.start(cup, organiser or entrants[0])
    return cup


def matches(cup):
    """The matches that are in play."""
    return [table.match_id for table in read(cup).latest.in_play]


def match_of(cup, player):
    return read(cup).match_of(player)


def win(match, winner=None):
    """Play a match of one throw. By default the older account wins."""
    people = sorted((seat.player for seat in Table(match).people), key=lambda each: each.pk)
    for player in people:
        throw(match, player, "paper" if player == (winner or people[0]) else "rock")


def play_round(cup):
    for match in matches(cup):
        (win if read(cup).tournament.game_key == "rps" else play_on)(match)
    run_due_jobs()


def play_all(cup):
    while read(cup).tournament.is_playing:
        assert matches(cup)
        play_round(cup)
    return read(cup)


def points(cup):
    return {row.entrant.player.name: row.standing.points for row in read(cup).rows}


def states(cup):
    return {str(entrant): entrant.state for entrant in read(cup).entrants.values()}
