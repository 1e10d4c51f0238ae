import inspect

import pytest

from games.engine.errors import Refused
from games.engine.rules import Level
from games.models import Match, Player
from games.tables import lobby
from games.tables.errors import NotSeated, TableFull
from games.tables.presence import leave
from games.tables.rematches import rematch
from games.tables.table import Table
from tests.helpers import open_table, play_on, settle, start, status, win_rps


def occupants(match):
    return [seat.bot_level or seat.name for seat in Table(match).seats]


def test_a_match_starts_when_its_seats_are_full(ann, bob, cyd):
    match = open_table("rps", ann)
    assert status(match) == "open"
    lobby.join(match, bob)
    assert status(match) == "playing"
    with pytest.raises(TableFull, match="full"):
        lobby.join(match, cyd)


def test_bots_alternate_unless_the_host_names_a_level(ann):
    assert occupants(start("hearts", ann)) == ["Ann", "easy", "medium", "easy"]
    assert occupants(start("hearts", ann, bot_level=Level.MEDIUM)) == ["Ann", *["medium"] * 3]


def test_no_bot_shares_a_name_with_anyone_at_its_table(db):
    match = start("poker", Player.objects.create_user("CLOVER"), seats=9)
    assert len({seat.name.lower() for seat in Table(match).seats}) == 9


def test_the_host_can_start_short_where_the_game_allows(ann, bob):
    poker, hearts = open_table("poker", ann), open_table("hearts", ann)
    with pytest.raises(Refused, match="2 to 9 players, not 1"):
        lobby.start_short(poker, ann)
    lobby.join(poker, bob)
    lobby.join(hearts, bob)
    with pytest.raises(Refused, match="4 players, not 2"):
        lobby.start_short(hearts, ann)
    lobby.start_short(poker, ann)
    assert (status(poker), len(Table(poker).state.players)) == ("playing", 2)


def test_only_the_host_starts_the_match(ann, bob, cyd):
    match = open_table("hearts", ann)
    lobby.join(match, bob)
    with pytest.raises(Refused, match="Only the host"):
        lobby.fill_with_bots(match, bob)
    with pytest.raises(NotSeated):
        lobby.fill_with_bots(match, cyd)


def test_when_the_host_leaves_the_next_to_have_joined_takes_over(ann, bob, cyd):
    match = open_table("hearts", ann)
    lobby.join(match, bob)
    lobby.join(match, cyd)
    leave(match, ann)
    lobby.join(match, ann)
    lobby.fill_with_bots(match, bob)
    assert occupants(match) == ["Bob", "Cyd", "Ann", "easy"]


def test_a_table_closes_when_the_last_person_leaves(ann, bob):
    match = open_table("hearts", ann)
    leave(match, ann)
    assert status(match) == "abandoned"
    with pytest.raises(TableFull, match="closed"):
        lobby.join(match, bob)


def test_a_table_that_never_starts_closes_after_a_day(ann, wait):
    match = open_table("hearts", ann)
    wait(hours=23)
    settle()
    assert status(match) == "open"
    wait(hours=2)
    settle()
    assert status(match) == "abandoned"


def test_a_wrong_number_of_seats_is_refused(ann):
    with pytest.raises(Refused, match="is for 4 players, not 3"):
        open_table("hearts", ann, seats=3)


def test_the_clock_is_30_seconds_among_people_and_off_against_bots(ann, bob):
    def clock(*players, **settings):
        return Table(start("hearts", *players, **settings)).match.clock

    assert (clock(ann, bob), clock(ann)) == (30, None)
    assert (clock(ann, bob, clock=None), clock(ann, clock=30)) == (None, 30)


def test_a_rematch_keeps_the_settings_and_bots_and_starts_from_nothing(ann):
    first = start("hearts", ann, options={"target": 0}, private=True, clock=15)
    play_on(first)
    again = Table(rematch(first, ann).pk)
    assert again.match.pk != first
    assert (again.match.options.target, again.match.private, again.match.clock) == (0, True, 15)
    assert occupants(again.match.pk) == occupants(first)
    assert (again.match.round_count, again.state.totals) == (1, (0, 0, 0, 0))
    assert rematch(first, ann) == again.match


def test_a_rematch_whose_offer_was_withdrawn_opens_a_new_table(ann, bob):
    first = win_rps(ann, bob)
    withdrawn = rematch(first, ann)
    leave(withdrawn.pk, ann)
    again = rematch(first, bob)
    assert again != withdrawn
    assert rematch(first, ann) == again


def test_only_its_players_rematch_a_match_and_only_when_it_is_over(ann, bob, cyd):
    with pytest.raises(NotSeated):
        rematch(win_rps(ann, bob), cyd)
    with pytest.raises(Refused, match="isn't over"):
        rematch(start("rps", ann, bob), ann)
    assert not Match.objects.filter(rematch_of__isnull=False).exists()


def test_the_host_removes_a_guest_for_good_and_only_before_the_start(ann, bob, cyd):
    match = open_table("hearts", ann)
    for guest in (bob, cyd):
        lobby.join(match, guest)
    for host, name, reason in ((bob, "Cyd", "Only the host"), (ann, "Ann", "Nobody else")):
        with pytest.raises(Refused, match=reason):
            lobby.remove(match, host, name)
    lobby.remove(match, ann, "bob")
    with pytest.raises(Refused, match="has removed you"):
        lobby.join(match, bob)
    assert [(each.position, each.name) for each in Table(match).seats] == [(0, "Ann"), (1, "Cyd")]
    lobby.fill_with_bots(match, ann)
    with pytest.raises(Refused, match="has started"):
        lobby.remove(match, ann, "Cyd")


def test_the_host_chooses_a_level_for_each_seat_that_is_still_free(ann, bob, client_of):
    match = open_table("hearts", ann, bot_level="medium")
    lobby.join(match, bob)
    url = f"/matches/{match}/start/"
    page = client_of(ann).post(url, {"level-2": "genius"}, follow=True).text
    assert "must be easy or medium or expert" in page
    client_of(ann).post(url, {"level-1": "easy", "level-2": "expert", "level-9": "easy"})
    assert [each.bot_level for each in Table(match).seats] == ["", "", "expert", "medium"]


def test_a_rematch_keeps_every_setting_that_a_table_can_be_opened_with(ann):
    settings = {"private": True, "casual": True, "clock": 77, "bot_level": Level.EASY}
    settings |= {"allows_bot_accounts": True, "checkable": True, "seats": 3, "bots": 2}
    parameters = inspect.signature(lobby.open_table).parameters.values()
    assert {*settings, "will_add_value", "invite"} == {
        p.name for p in parameters if p.kind is p.KEYWORD_ONLY
    }
    match = open_table("poker", ann, {"hands": 30}, **settings)
    fresh = Match.objects.values().get(pk=match)
    leave(match, ann)
    again = Match.objects.values().get(pk=rematch(match, ann).pk)
    differing = {name for name in fresh if fresh[name] != again[name] and name[-3:] != "_at"}
    assert differing == {"id", "seed", "rematch_of_id", "source"}
