"""The same answer to the same position, the expert's score, practice, and the audit."""

from dataclasses import replace

import pytest

from games import workers
from games.daily import days
from games.daily.answers import Position
from games.daily.expert import score_expert
from games.daily.models import Answer, Attempt, Day
from games.engine.cards import read_cards
from games.hearts.models import PlayedCard
from games.hearts.rules import RULES
from games.hearts.state import PassCards
from games.models import Match
from games.moderation import rulings
from games.records.audit import audit
from games.records.visibility import is_under_embargo
from games.tables import bots
from games.tables.play import play as play_move
from games.tables.table import Table
from tests.daily.helpers import board, play, run_jobs, start
from tests.helpers import at_once, move, play_on

pytestmark = pytest.mark.usefixtures("commits", "set_time")


def plays(match):
    cards = PlayedCard.objects.filter(round__match=match).order_by("sequence")
    return list(cards.values_list("card", flat=True))


def three_tricks(match):
    play_on(match, lambda table: len(table.state.tricks) == 3)
    return plays(match)


def test_the_same_moves_give_the_same_score_although_the_expert_has_changed(
    ann, bob, root, api_of, thoughts
):
    first = play(ann)
    assert len(thoughts) == Answer.objects.count() > 50
    thoughts.clear()
    second = play(bob)
    assert (plays(first), thoughts) == (plays(second), [])
    day = api_of(ann).get("daily/")
    points = Table(first).seats[0].score
    assert board(day) == [(1, "Ann", points), (1, "Bob", points)]
    assert [deal["passing"] for deal in day["deals"]] == ["left", "right", "across", "none"]
    assert sum(deal["points"] for deal in day["deals"]) == points

    rulings.void(root, Match.objects.get(pk=first), "A second account")
    day = api_of(ann).get("daily/")
    assert (day["progress"], day["streak"], board(day)) == ("void", 0, [(1, "Bob", points)])
    assert list(audit()) == []


def test_what_the_medium_bot_does_for_an_expert_that_overruns_holds_for_everyone(
    ann, bob, monkeypatch, caplog
):
    def overrun(*args, **kwargs):
        raise TimeoutError

    with monkeypatch.context() as busy:
        busy.setattr(workers.Workers, "run", overrun)
        under_load = three_tricks(start(ann))
    assert "the medium bot moves" in caplog.text
    assert three_tricks(start(bob)) == under_load


def test_the_days_experts_do_their_full_work_however_many_questions_wait(ann):
    table = Table(start(ann))
    question = bots.question_for(table, table.seats[1])
    question.make_way(10_000)
    assert question.effort == 1


@pytest.mark.django_db(transaction=True)
def test_two_servers_that_think_about_one_position_at_once_make_the_same_move(ann, bob, thoughts):
    tables = [Table(start(player)) for player in (ann, bob)]
    questions = [bots.question_for(table, table.seats[1]) for table in tables]
    first, second = at_once(*(question.answer_somehow for question in questions))
    assert (len(thoughts), Answer.objects.count()) == (2, 1)
    assert first == second


def test_the_bots_pass_the_same_cards_whatever_the_player_passes(ann, bob):
    first, second = start(ann), start(bob)
    move(first, ann)
    play_on(first, lambda table: not table.state.is_passing)
    table = Table(second)
    move(second, bob, PassCards(table.state.hands[0][-3:]))
    play_on(second, lambda table: not table.state.is_passing)
    passes = [Table(match).state.passes for match in (first, second)]
    assert passes[0][0] != passes[1][0]
    assert passes[0][1:] == passes[1][1:]


def test_a_bot_plays_each_deal_without_regard_to_the_earlier_ones(ann):
    view = Table(start(ann)).view(Table(start(ann)).seats[1])
    behind = replace(view, totals=(0, 26, 0, 0))
    assert Position.seen(days.today(), behind) == Position.seen(days.today(), view)


def test_a_positions_key_is_what_stored_answers_were_filed_under(ann):
    table = Table(start(ann))
    view = replace(table.view(table.seats[1]), hand=read_cards("Qs 2c"), passed=read_cards("Ah"))
    key = "a0ce4600bd4de000674f3d0fd7592d025bca1f8934b987295818ba275dbcb6c2"
    assert Position.seen(days.today(), view).key == key


def test_the_experts_score_is_what_a_player_gets_by_making_its_moves(ann, api_of, thoughts):
    match = start(ann)
    run_jobs()
    assert api_of(ann).get("daily/")["expert_points"] is None
    thoughts.clear()
    while (table := Table(match)).match.is_playing:
        if table.seats[0].to_move:
            experts = Position.seen(days.today(), table.view(table.seats[0])).recall()
            chosen = experts or next(RULES.moves(table.view(table.seats[0])))
            assert experts or RULES.is_settled(table.state)
            play_move(match, ann, table.seats[0].turn, chosen)
        else:
            play_on(match, lambda table: table.seats[0].to_move)
    day = api_of(ann).get("daily/")
    assert (day["expert_points"], thoughts) == (day["points"], [])
    assert all(deal["points"] == deal["expert_points"] for deal in day["deals"])


def test_an_expert_whose_own_game_is_cut_short_carries_on_and_no_medium_bot_moves_for_it(
    monkeypatch, thoughts
):
    date, think = str(days.today().date), workers.Workers.run

    def tire(*args, **kwargs):
        if len(thoughts) == 10:
            raise TimeoutError
        return think(*args, **kwargs)

    with monkeypatch.context() as busy, pytest.raises(TimeoutError):  # noqa: PT012
        busy.setattr(workers.Workers, "run", tire)
        score_expert(date)
    assert (Answer.objects.count(), days.today().expert_deals) == (10, None)
    score_expert(date)
    assert (Answer.objects.count(), len(days.today().expert_deals)) == (len(thoughts), 4)


def test_a_closed_day_can_be_practised_against_the_same_answers_for_no_board(
    ann, bob, api_of, set_time
):
    on_the_day, api = three_tricks(start(ann)), api_of(bob)
    for moment in ("2031-03-14 23:00", "2031-03-15 00:59"):
        set_time(moment)
        assert api.post("daily/2031-03-14/practice/", None, 400)["code"] == "day_not_closed"
    set_time("2031-03-15 01:00")
    match = api.post("daily/2031-03-14/practice/")
    assert match["source"] == "practice"
    assert three_tricks(match["id"]) == on_the_day
    assert api.post("daily/2031-03-14/practice/")["id"] == match["id"]
    practice = Match.objects.get(pk=match["id"])
    assert (practice.allows_hints, is_under_embargo(practice)) == (True, False)
    assert api.get("daily/2031-03-14/")["match"] is None
    api.post(f"matches/{match['id']}/leave/")
    assert api.post("daily/2031-03-14/practice/")["id"] != match["id"]


def test_an_undo_in_practice_keeps_the_days_later_deals_and_its_bots(
    ann, bob, api_of, client_of, set_time
):
    def into_the_second_deal(match):
        play_on(match, lambda table: table.state.number == 2 and table.state.tricks)
        return plays(match)

    on_the_day, api = into_the_second_deal(start(ann)), api_of(bob)
    api_of(ann).post(f"matches/{start(ann)}/undo/", None, 403)
    set_time("2031-03-15 09:00")
    run_jobs()
    first = api.post("daily/2031-03-14/practice/")["id"]
    three_tricks(first)
    assert client_of(bob).get(f"/matches/{first}/").status_code == 200
    second = api.post(f"matches/{first}/undo/", None, 201)["id"]
    assert api.post("daily/2031-03-14/practice/")["id"] == second
    assert into_the_second_deal(second) == on_the_day
    assert list(audit()) == []


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Answer.objects.order_by("pk").first().delete(), "isn't the day's answer"),
        (lambda: Day.objects.update(seed="other"), "doesn't have the day's seed"),
        (lambda: Day.objects.update(expert_deals=[0, 0, 0, 0]), "can't be read"),
        (lambda: Attempt.objects.update(as_guest=True), "no guest played it"),
        (lambda: Attempt.objects.all().delete(), "the try of no day"),
        (lambda: Match.objects.update(source="lobby"), "the daily deal's terms"),
        (lambda: Match.objects.get().seats.filter(position=2).update(bot_level="easy"), "bots"),
    ],
)
def test_the_audit_finds_damage(ann, damage, fault):
    three_tricks(start(ann))
    assert list(audit()) == []
    damage()
    assert any(fault in each for each in audit())


def test_the_audit_works_the_experts_score_out_again():
    score_expert(str(days.today().date))
    assert list(audit()) == []
    Day.objects.update(expert_deals=[1, 1, 1, 27])
    assert list(audit()) == [
        "The daily deal of 2031-03-14: the expert's score isn't what the stored answers give."
    ]
