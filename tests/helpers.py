"""Setting tables up and moving them along, through the functions that the site uses."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection, transaction
from django.utils import timezone

from games.engine.errors import Refused
from games.models import Match, Round, Seat
from games.models.sources import Source
from games.registry import GAMES
from games.rps.state import Sign, Throw
from games.tables import clock, lobby
from games.tables.create import Bot, MatchSpec, Person, create_match
from games.tables.play import play
from games.tables.table import Table


def _is_in_the_tests_transaction():
    return connection.atomic_blocks and connection.atomic_blocks[-1]._from_testcase


@contextmanager
def committing():
    """Runs on-commit callbacks as each transaction in the block ends, where a site would commit.

    Most tests are one transaction that never commits, so no table would be cached, and each move
    would read its round again. Inside a transaction that the test itself opened, nothing is run.
    """
    if not _is_in_the_tests_transaction():
        yield
        return
    earlier, leave = len(connection.run_on_commit), transaction.Atomic.__exit__

    def commit():
        while _is_in_the_tests_transaction() and len(connection.run_on_commit) > earlier:
            _savepoints, callback, _is_robust = connection.run_on_commit.pop(earlier)
            callback()

    def leave_and_commit(block, *error):
        leave(block, *error)
        commit()

    with patch.object(transaction.Atomic, "__exit__", leave_and_commit):
        yield
    commit()


def open_table(key, host, options=None, **settings):
    game = GAMES[key]
    return lobby.open_table(host, game, game.rules.options.read(options), **settings).pk


@committing()
def start(key, *players, options=None, **settings):
    """A running match, with bots in the seats that the players leave free."""
    match = open_table(key, players[0], options, **settings)
    for player in players[1:]:
        lobby.join(match, player)
    lobby.fill_with_bots(match, players[0])
    return match


def settle():
    """Do everything that is due, as the server's ticker would."""
    for _ in range(20_000):
        due = clock.next_due()
        if not due or due[1] > timezone.now():
            return
        with committing():
            clock.attend(due[0])
    raise AssertionError("Something stays due however often it is attended to.")


def seat(match, player):
    return Table(match).seat_of(player)


def first_move(match, player):
    return _first_move_at(Table(match), player)


def _first_move_at(table, player):
    return next(iter(table.rules.moves(table.view(table.seat_of(player)))))


@committing()
def move(match, player, chosen=None):
    _move_at(Table(match), player, chosen)


def _move_at(table, player, chosen=None):
    play(
        table.match.pk, player, table.seat_of(player).turn, chosen or _first_move_at(table, player)
    )


def throw(match, player, sign):
    move(match, player, Throw(Sign(sign)))


def play_on(match, until=lambda table: False):
    """People make their first legal move and bots their own, to the end or until told."""
    while (table := Table(match)).match.is_playing and not until(table):
        with committing():
            if people := [each for each in table.waiting if not each.is_automatic]:
                _move_at(table, people[0].player)
            else:
                clock.attend(match)


def win_rps(winner, loser, **settings):
    match = start("rps", winner, loser, options={"wins": 1}, **settings)
    throw(match, winner, "paper")
    throw(match, loser, "rock")
    return match


def places(match):
    return [each.place for each in Table(match).seats]


def status(match):
    return Match.objects.get(pk=match).status


def everything_stored():
    tables = [Match, Seat, Round, *(table for game in GAMES.values() for table in game.fact_tables)]
    return {table: list(table.objects.order_by("pk").values()) for table in tables}


def at_once(*actions):
    """Run each action in a thread of its own. Returns each one's result or refusal."""
    gate = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            gate.wait(10)
            return action()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def create(key, seats, source=Source.LOBBY, options=None, **spec):
    """Make a match with `create_match`. A seat is a player, "bot", or None."""
    game = GAMES[key]
    spec = MatchSpec(game=game, options=game.rules.options.read(options), source=source, **spec)
    return create_match(
        spec, [each and (Bot() if each == "bot" else Person(each)) for each in seats]
    ).pk
