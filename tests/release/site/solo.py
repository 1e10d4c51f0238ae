"""What the kept site's players did alone: the daily deal, puzzles and practice."""

from django.test import override_settings

from games.daily import services as daily
from games.daily.models import Day
from games.models import Match
from games.practice import forks, learning
from games.practice.lessons import LESSONS
from games.puzzles import mistakes, solving, stock
from games.records.replay import Moment
from tests.helpers import play_on, start
from tests.puzzles.helpers import RIGHT, WRONG, add_puzzle, erring_match
from tests.release.site.matches import make_moves, review
from tests.release.site.people import members
from tests.release.site.stage import player


def finish_a_daily_deal(stage):
    stage.play_out(daily.start(player("Demo One")).pk)
    make_moves(stage, daily.start(player("Démo Två")).pk, 1)  # It is still open at the day's end.


def begin_a_daily_deal(stage):
    make_moves(stage, daily.start(player("Demo Guest")).pk, 2)
    make_moves(stage, daily.practise(player("Demo One"), Day.objects.earliest("date")).pk, 1)


def solve_puzzles():
    one, two, *_ = members()
    with override_settings(CARDSITE_PUZZLES=10):
        stock.find_puzzles()
    puzzle = add_puzzle()
    for solver, card in ((one, WRONG), (one, RIGHT), (two, RIGHT), (player("Demo Guest"), WRONG)):
        solving.answer(puzzle, solver, card)
    play_on(erring := erring_match(one))
    review(erring, one)
    note = next(each for each in mistakes.unsolved(one) if not mistakes.view_of(each).is_passing)
    mistakes.answer(note, mistakes.view_of(note).legal[:1])


def practise(stage):
    one = player("Demo One")
    hearts = Match.objects.filter(game_key="hearts").earliest("created_at").pk
    stage.play_out(forks.play_again(hearts, one, 2).pk)
    make_moves(stage, forks.fork(hearts, one, Moment(1, 20)).pk, 1)
    undone = start("poker", one, seats=2)
    make_moves(stage, undone, 1)
    make_moves(stage, forks.undo(undone, one).pk, 0)
    for lesson in LESSONS.values():
        make_moves(stage, learning.begin(one, lesson).pk, 1)
