from collections import defaultdict

import pytest
from django.db import transaction

from games.jobs.runner import run_due_jobs
from games.models import Job, Match, Rating
from games.models.sources import Source
from games.moderation import rulings
from games.tables import events
from games.tables.events import (
    MatchFinished,
    MatchStarted,
    MatchVoided,
    SeatReserved,
    TurnBegan,
    handles,
)
from games.tables.presence import leave
from games.tables.table import Table
from tests.helpers import create, play_on, start, throw, win_rps


@pytest.fixture
def listen(monkeypatch):
    """Subscribes to a kind of event. Returns a function that runs the jobs and lists the events."""
    monkeypatch.setattr(events, "HANDLERS", defaultdict(list))

    def listen(kind, effect=lambda: None, **filters):
        heard = []

        def handler(event):
            effect()
            heard.append(event)

        handler.__name__ = f"handler_{sum(map(len, events.HANDLERS.values()))}"
        monkeypatch.setitem(globals(), handler.__name__, handles(kind, **filters)(handler))
        return lambda: run_due_jobs() or heard

    return listen


def test_a_match_publishes_its_start_its_end_and_a_void(listen, ann, bob, root):
    started, finished, voided = map(listen, (MatchStarted, MatchFinished, MatchVoided))
    match = win_rps(ann, bob)
    assert (started(), finished()) == ([MatchStarted(match, bob.pk)], [MatchFinished(match, True)])
    assert voided() == []
    rulings.void(root, Match.objects.get(), "A reason")
    assert (len(finished()), voided()) == (1, [MatchVoided(match)])


def test_a_reserved_seat_is_published_with_who_reserved_it(listen, ann, bob):
    reserved, match = listen(SeatReserved), create("rps", [ann, None], reserved=(bob,))
    assert reserved() == [SeatReserved(match, bob.pk, ann.pk)]


def test_a_match_that_ends_without_a_result_says_so(listen, ann):
    finished, match = listen(MatchFinished), start("rps", ann)
    leave(match, ann)
    assert finished() == [MatchFinished(match, has_result=False)]


@pytest.mark.parametrize(("key", "options"), [("hearts", {"target": 0}), ("rps", {})])
def test_each_turn_of_a_person_begins_once_even_when_they_move_twice_running(
    listen, ann, key, options
):
    began, match = listen(TurnBegan), start(key, ann, options=options)
    play_on(match)
    turns = range(Table(match).seats[0].turn)
    assert began() == [TurnBegan(match, ann.pk, turn) for turn in turns]


def test_a_handler_hears_only_the_matches_of_its_source(listen, ann, bob):
    heard = listen(MatchStarted, source=Source.TOURNAMENT)
    start("rps", ann, bob)
    assert not Job.objects.exists()
    assert [MatchStarted(create("rps", [ann, bob], Source.TOURNAMENT), bob.pk)] == heard()


def test_a_change_that_is_rolled_back_publishes_nothing(listen, ann, bob):
    finished, match = listen(MatchFinished), start("rps", ann, bob, options={"wins": 1})
    throw(match, ann, "rock")
    with transaction.atomic():
        throw(match, bob, "paper")
        transaction.set_rollback(True)
    assert finished() == []


def test_a_handler_that_fails_holds_up_neither_the_ratings_nor_another_handler(listen, ann, bob):
    broken, sound = listen(MatchFinished, lambda: 1 / 0), listen(MatchFinished)
    win_rps(ann, bob)
    assert Rating.objects.count() == 2
    assert (len(broken()), len(sound()), Job.objects.get().error) == (0, 1, "ZeroDivisionError")
