"""The background job: what it searches, and when it leaves the processor alone."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import workers
from games.coaching import reviews
from games.jobs.outbox import PERIODIC
from games.models import Coaching, Match
from games.models.sources import Source
from games.puzzles import solving, stock
from games.puzzles.finder import Find
from games.puzzles.models import Puzzle, SearchedMatch
from games.puzzles.positions import Position
from games.puzzles.themes import Theme
from games.records.audit import audit
from games.records.replay import Moment, Replay
from tests.helpers import create, play_on, start, win_rps
from tests.puzzles.helpers import RIGHT, add_puzzle
from tests.server import environment


@pytest.fixture
def asked(db, settings, monkeypatch):
    """Lists the views given to a fake worker, which makes each a puzzle whose first card is
    right."""
    views = []

    def run(examine, view, seconds):
        views.append(view)
        findings = {str(card): {"is_mistake": card != view.legal[0]} for card in view.legal}
        return Find(Theme.DUCKING, findings, is_obvious=False)

    settings.CARDSITE_PUZZLES = 20
    monkeypatch.setattr(workers.SPARE, "run", run)
    monkeypatch.setattr(stock, "chance", Random(0))
    return views


def finished(*players, options=None, **settings):
    match = start("hearts", *players, options=options or {"target": 0}, **settings)
    play_on(match)
    return match


def sources():
    return list(Puzzle.objects.order_by("created_at").values_list("match", flat=True))


def test_a_new_site_makes_puzzles_from_bot_play_and_no_match(asked):
    assert PERIODIC[stock.find_puzzles.name] is stock.find_puzzles
    stock.find_puzzles()
    assert (sources(), Match.objects.count(), list(audit())) == ([None], 0, [])


def test_the_search_stops_when_the_keenest_solver_has_enough_of_each_theme(asked, settings, ann):
    settings.CARDSITE_PUZZLES, puzzle = len(Theme), add_puzzle()
    for name in ("stopping", "shooting"):
        add_puzzle(name)
    Puzzle.objects.filter(pk=add_puzzle("long").pk).update(theme=Theme.FLUSHING)
    stock.find_puzzles()
    assert not asked
    solving.answer(puzzle, ann, RIGHT)
    assert list(filter(stock.is_short, Theme)) == [Theme.DUCKING]
    for _ in range(3):
        stock.find_puzzles()
    assert Puzzle.objects.count() == len(Theme) + 1


def test_a_rare_theme_is_searched_for_though_the_others_fill_the_stock(asked, settings, client):
    settings.CARDSITE_PUZZLES = 3
    for name in ("ducking", "stopping", "shooting"):
        add_puzzle(name)
    for _ in range(3):
        stock.find_puzzles()
    assert asked
    assert not any(view.trick for view in asked), "Only a lead can flush the queen."
    assert Puzzle.objects.count() == 3, "The worker found only ducks."
    assert "is searching deals for more" in client.get("/puzzles/?theme=flushing").text


def test_it_can_be_turned_off_and_is_for_the_tests_servers(asked, settings, tmp_path):
    settings.CARDSITE_PUZZLES = 0
    stock.find_puzzles()
    assert not asked
    assert environment(tmp_path)["CARDSITE_PUZZLES"] == "0"


def test_a_public_match_is_searched_a_deal_at_a_time_and_only_once(asked, ann):
    match = finished(ann, options={"deals": 2})
    for _ in range(3):
        stock.find_puzzles()
    assert sources() == [match, match, None]
    assert list(audit()) == []
    for puzzle in Puzzle.objects.exclude(match=None):
        view, step = puzzle.view, Position.read(puzzle.position).step
        replay = Replay(puzzle.match, Moment(view.number, step))
        assert replay.scene(view.seat, [view.seat]).view == view
        assert puzzle.replay_url.endswith(f"seat={view.seat}&round={view.number}&step={step}")


def test_no_private_unfinished_or_practice_match_is_searched(asked, ann):
    finished(ann, private=True)
    start("hearts", ann)
    play_on(create("hearts", [ann, *["bot"] * 3], Source.PRACTICE, {"target": 0}))
    stock.find_puzzles()
    assert (sources(), SearchedMatch.objects.count()) == ([None], 0)


def test_shared_cards_are_searched_at_one_table_and_only_after_the_embargo(asked, ann, bob, wait):
    shared = {"seed": "5" * 64, "embargo_until": timezone.now() + timedelta(hours=1)}
    first, second = (
        create("hearts", [each, *["bot"] * 3], Source.TOURNAMENT, {"target": 0}, **shared)
        for each in (ann, bob)
    )
    play_on(first)
    stock.find_puzzles()
    wait(hours=2)
    stock.find_puzzles()
    assert sources() == [None, None]
    play_on(second)
    stock.find_puzzles()
    stock.find_puzzles()
    assert sources() == [None, None, second, None]


def test_a_position_is_set_only_once(puzzle):
    assert add_puzzle() == puzzle


def test_the_search_gives_way_to_a_review(asked, ann, bob, monkeypatch):
    seat = reviews.coached_seat(win_rps(ann, bob), ann)
    run = workers.SPARE.run
    monkeypatch.setattr(workers.SPARE, "run", lambda *a, **k: reviews.ask(seat) and run(*a, **k))
    stock.find_puzzles()
    stock.find_puzzles()
    assert len(asked) == 1
    Coaching.objects.update(due_at=None)
    stock.find_puzzles()
    assert len(asked) > 1


@pytest.mark.parametrize("is_stopping", [False, True])
def test_a_busy_machine_or_a_server_that_is_stopping_is_no_failure(asked, monkeypatch, is_stopping):
    monkeypatch.setattr(workers, "SPARE", workers.Workers(1, 19))
    if is_stopping:
        workers.SPARE.close()
    else:
        monkeypatch.setattr(stock, "LONGEST_LOOK", 0)
    stock.find_puzzles()
    assert sources() == []


def test_the_real_worker_finds_the_puzzle_in_a_deal_and_then_stops(db, settings, monkeypatch):
    settings.CARDSITE_PUZZLES, deal = 1, stock.bot_deal(Random(2))
    monkeypatch.setattr(stock, "bot_deal", lambda chance: deal[36:40])
    stock.find_puzzles()
    assert Puzzle.objects.get().is_answer(RIGHT)
    assert workers.SPARE._pool is None
