"""Playing a settled deal out, playing a forced card, and skipping a pause."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games import workers
from games.engine.rules import Level
from games.hearts.models import PlayedCard
from games.hearts.state import PlayCard
from games.models import Maker, Player, Seat
from games.records.audit import audit
from games.records.scene import scene
from games.tables import bots, cache, clock, pauses
from games.tables.errors import NotAllowed, NotSeated
from games.tables.play import play
from games.tables.table import Table
from tests.helpers import committing, first_move, play_on, seat, settle, start

SIMPLE = {"rules": "simple"}


def play_until(match, until, by_page=True):
    while not until(table := Table(match)):
        assert table.match.is_playing
        asked = [each for each in table.waiting if each.player and not each.is_played_for]
        with committing():
            if asked:
                player = asked[0].player
                play(match, player, asked[0].turn, first_move(match, player), by_page)
            else:
                clock.attend(match)
    return table


def is_settled(table):
    return table.rules.is_settled(table.state)


def has_forced_card(table):
    return len(table.view(table.seats[0]).legal) == 1 and not is_settled(table)


def test_a_settled_deal_is_played_out_in_one_change_for_people_at_their_pages(people):
    match = start("hearts", *people[:2], options=SIMPLE)
    table = play_until(match, is_settled)
    for player in people[:2]:
        assert scene(match, player).is_settled
        assert not scene(match, player).my_turn
    clock.attend(match)
    after = Table(match)
    assert (after.match.is_finished, after.match.version) == (True, table.match.version + 1)
    assert PlayedCard.objects.filter(seat__player=people[0], trick=13).get().made_by == "stand-in"
    assert [each.timeouts for each in after.seats] == [0] * 4
    assert list(audit()) == []


def test_a_program_is_given_every_turn_of_a_settled_deal_and_the_bots_do_not_pause(
    ann, settings, wait
):
    match = start("hearts", ann, options=SIMPLE)
    play_until(match, is_settled, by_page=False)
    settings.CARDSITE_BOT_DELAY = 60
    play_until(match, lambda table: table.match.has_ended, by_page=False)
    assert set(PlayedCard.objects.values_list("made_by", flat=True)) == {Maker.PLAYER}


def test_a_forced_card_is_played_for_whoever_asks_for_that_against_the_bots(ann):
    Player.objects.update(plays_forced_cards=True)
    match = start("hearts", ann, options=SIMPLE, clock=30)
    table = play_until(match, has_forced_card)
    [card], seen = table.view(table.seats[0]).legal, scene(match, ann)
    assert (seen.my_turn, seen.me.runs_out_at) == (False, None)
    clock.attend(match)
    assert card in Table(match).state.played
    assert seat(match, ann).timeouts == 0


@pytest.mark.parametrize(("wanted", "players"), [(False, 1), (True, 2)])
def test_a_forced_card_waits_by_default_and_among_people(people, wanted, players):
    Player.objects.update(plays_forced_cards=wanted)
    match = start("hearts", *people[:players], options=SIMPLE)
    play_until(match, has_forced_card)
    settle()
    assert scene(match, people[0]).my_turn


def test_a_bot_pauses_as_long_for_a_forced_card_as_for_a_choice(ann, settings, wait):
    settings.CARDSITE_BOT_DELAY = 1
    match, pauses_by_choice = start("hearts", ann, options=SIMPLE), {True: set(), False: set()}

    def note(table):
        if (bot := table.waiting[0]).is_built_in and table.state.trick and not is_settled(table):
            is_forced = table.rules.is_forced(table.view(bot))
            pauses_by_choice[is_forced].add(bot.due_at - table.match.moved_at)
        wait(seconds=5)
        return is_settled(table)

    play_until(match, note)
    assert pauses_by_choice[True] == pauses_by_choice[False] == {timedelta(seconds=0.4)}


@pytest.mark.parametrize(("level", "held"), [(Level.EXPERT, [0.15]), (Level.MEDIUM, [])])
def test_an_expert_that_answers_at_once_still_seems_to_think(
    ann, settings, monkeypatch, level, held
):
    match, slept = start("hearts", ann, options=SIMPLE), []
    play_until(match, lambda table: table.seats[1].to_move)
    Seat.objects.filter(position=1).update(bot_level=level)
    monkeypatch.setattr(cache, "find", lambda match_id: None)
    monkeypatch.setattr(
        workers.BOTS, "run", lambda bot, view, rng, seconds: PlayCard(view.legal[0])
    )
    monkeypatch.setattr(bots, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(clock, "time", SimpleNamespace(sleep=slept.append))
    settings.CARDSITE_BOT_DELAY = 0.7
    clock.attend(match)
    assert (slept, len(Table(match).state.trick)) == (held, 2)


def test_a_skip_makes_the_next_bot_due_and_only_that_one(ann, settings, wait):
    settings.CARDSITE_BOT_DELAY = 60
    match = start("hearts", ann, options=SIMPLE, bot_level=Level.EASY)
    play(match, ann, 0, first_move(match, ann))
    version = Table(match).match.version
    for _ in range(2):
        pauses.skip_pause(match, ann, version)
        settle()
    assert len(Table(match).state.trick) == 2
    assert Table(match).match.due_at > timezone.now()


def test_a_skip_deals_the_next_round_and_leaves_my_own_turn_alone(ann, settings, wait):
    match = start("rps", ann)
    settle()
    settings.CARDSITE_BOT_DELAY = 60
    before = Table(match).match.version
    pauses.skip_pause(match, ann)
    assert Table(match).match.version == before
    play_on(match, until=lambda table: not table.waiting)
    pauses.skip_pause(match, ann)
    assert Table(match).match.round_count == 2


def test_nobody_skips_a_pause_among_people_or_from_outside(ann, bob):
    with pytest.raises(NotAllowed, match="built-in bots alone"):
        pauses.skip_pause(start("hearts", ann, bob), ann)
    with pytest.raises(NotSeated):
        pauses.skip_pause(start("hearts", ann), bob)
