"""Checks that bots, hints and the coach know only what their seat knows.

A stored match is asked for a move twice, through the site's own code. The second time, every table
that is read has another seed and other secrets. What is handed to a bot is compared as a pickle,
which holds everything that the bot could reach, including the state of its random generator.
"""

import pickle
from functools import partial
from io import BytesIO
from random import Random
from unittest.mock import patch

from django.db import transaction

from games import workers
from games.coaching import hints, reviews
from games.engine.rules import Level
from games.tables import bots, presence
from games.tables.table import Table
from tests.helpers import move, settle, start

TURNS = 3


def leaks(game, variant, player, disguise):
    """Which of them were given a secret or affected by one, such as `{"hint", "coach"}`."""
    options = {**variant.brief, **variant.fixed}
    match = start(game.key, player, options=options, seats=variant.seats[0], bot_level=Level.EASY)
    found, blind_views, has_secrets = set(), [], False
    for _ in range(TURNS):
        settle()
        table = Table(match)
        if not table.match.is_playing:
            break
        seat = table.seat_of(player)
        twins = (disguise(table.state, seat.position, Random(n)) for n in range(20))
        twin = next((each for each in twins if each != table.state), table.state)
        has_secrets |= twin != table.state
        asks = {f"{level} bot": partial(_ask_bot, match, player, level) for level in Level}
        for name, ask in {**asks, "hint": partial(hints.advise, match, player)}.items():
            real = _observe(game, ask, table.state, table.match.seed)
            if real != _observe(game, ask, twin, "0" * 64):
                found.add(name)
        blind_views.append(_pickled(game.rules.view(twin, seat.position)))
        move(match, player)
    assert has_secrets, "No turn had a secret to change."
    if game.coach and _views_given_to_the_coach(match, player) != blind_views:
        found.add("coach")
    return found


def _ask_bot(match, player, level):
    table = Table(match)
    return bots.Question(table, table.seat_of(player), level).answer()


def _observe(game, ask, state, seed):
    """What the bot is handed and what it answers, if the match has this state and seed."""
    handed, read = [], Table.__init__

    def read_with_these_secrets(table, *args, **kwargs):
        read(table, *args, **kwargs)
        table.match.seed, table.state = seed, state

    def spy(bot, *args):
        handed.append(_pickled(args))
        return bot(*args)

    spies = {level: partial(spy, bot) for level, bot in game.rules.bots.items()}
    with (
        transaction.atomic(),
        patch.object(Table, "__init__", read_with_these_secrets),
        patch.object(game.rules, "bots", spies),
        patch.object(bots, "chance", Random(0)),
        patch.object(workers.BOTS, "run", lambda bot, *args, seconds: spy(bot, *args)),
    ):
        answer = ask()
        transaction.set_rollback(True)
    assert handed, "No bot was asked."
    return handed, answer


def _views_given_to_the_coach(match, player):
    """The coach works after the match, when the rows hold every card."""
    if Table(match).match.is_playing:
        presence.leave(match, player)
    reviews.ask(reviews.coached_seat(match, player))
    with patch.object(workers.COACHES, "run", return_value=[]) as run:
        list(reviews.work())
    return [_pickled(decision.view) for call in run.call_args_list for decision in call.args[1]]


def _pickled(value):
    pickler = pickle.Pickler(file := BytesIO())
    pickler.fast = True  # Equal values give equal bytes, whichever objects they share.
    pickler.dump(value)
    return file.getvalue()
