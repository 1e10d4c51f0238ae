import os
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games import workers
from games.engine.rules import Level
from games.hearts import bots as hearts_bots
from games.hearts.rules import RULES
from games.tables import bots, clock
from games.tables.table import Table
from tests.helpers import start
from tests.tables import misfits


def test_an_expert_thinks_in_another_process_and_by_its_seed(ann):
    table = Table(start("hearts", ann, bot_level=Level.EXPERT))
    seat = table.seats[1]
    answer = bots.Question(table, seat, Level.EXPERT, seed="one").answer()
    assert answer == RULES.bots[Level.EXPERT](table.view(seat), Random("one"))
    assert workers.BOTS.run(os.getpid, seconds=20) != os.getpid()


@pytest.mark.parametrize("misfit", [misfits.raises, misfits.dies, misfits.hangs, misfits.cheats])
def test_the_medium_bot_moves_for_an_expert_that_goes_wrong(ann, monkeypatch, caplog, misfit):
    monkeypatch.setitem(RULES.bots, Level.EXPERT, misfit)
    monkeypatch.setattr(bots, "LONGEST_THOUGHT", 1)
    match = start("hearts", ann, bot_level=Level.EXPERT)
    view = Table(match).view(Table(match).seats[1])
    clock.attend(match)
    assert set(Table(match).state.passes[1]) == set(hearts_bots.medium(view, Random()).cards)
    assert "so the medium bot moves" in caplog.text
    assert str(view.hand) not in caplog.text
    assert workers.BOTS.run(abs, -1, seconds=20) == 1


def test_a_match_comes_due_again_if_its_server_dies_while_an_expert_thinks(ann, wait):
    match, lost = start("rps", ann, bot_level=Level.EXPERT), []
    clock.attend(match, lost.append)
    clock.attend(match, lost.append)
    assert len(lost) == 1
    wait(seconds=10)
    clock.attend(match)
    lost[0]()
    assert Table(match).seats[1].turn == 1


@pytest.fixture
def efforts(monkeypatch, wait):
    """Hearts gets an expert that lists the efforts that it is asked for."""
    asked = []

    def expert(view, rng, effort=1.0):
        asked.append(effort)
        return hearts_bots.medium(view, rng)

    monkeypatch.setitem(RULES.bots, Level.EXPERT, expert)
    monkeypatch.setattr(workers.BOTS, "run", lambda bot, *args, seconds: bot(*args))
    monkeypatch.setattr(workers.BOTS, "count", 2)
    monkeypatch.setattr(bots, "time", SimpleNamespace(monotonic=lambda: timezone.now().timestamp()))
    return asked


def test_an_expert_thinks_less_the_more_questions_wait_for_each_worker(ann, efforts):
    for waiting in (0, 16, 17, 33, 65, 10_000):
        clock.attend(start("hearts", ann, bot_level=Level.EXPERT), lambda move, n=waiting: move(n))
    assert efforts == [1, 1, 0.5, 0.25, 0.125, 0.125]


def test_an_expert_thinks_less_the_longer_its_question_has_waited(ann, efforts, wait):
    for seconds in (0.25, 0.5, 1, 2):
        asked = []
        clock.attend(start("hearts", ann, bot_level=Level.EXPERT), asked.append)
        wait(seconds=seconds)
        asked[0]()
    assert efforts == [1, 0.5, 0.25, 0.125]


def test_an_expert_that_takes_no_effort_is_asked_as_ever(ann, efforts, monkeypatch, caplog):
    monkeypatch.setitem(RULES.bots, Level.EXPERT, hearts_bots.easy)
    match = start("hearts", ann, bot_level=Level.EXPERT)
    clock.attend(match, lambda move: move(10_000))
    assert Table(match).state.passes[1]
    assert not caplog.text
