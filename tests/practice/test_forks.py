from dataclasses import replace

import pytest

from games.engine.errors import Refused
from games.models import Match, Player
from games.models.sources import Source
from games.practice import forks
from games.practice.models import Practice
from games.records.audit import audit
from games.records.replay import Moment, Replay
from games.registry import GAMES
from games.tables import presence
from games.tables.table import Table
from tests.helpers import create, move, play_on, start, win_rps
from tests.practice.helpers import SIMPLE, finished, until_my_turn, view_of
from tests.test_contract import every_variant

BOTS = ["bot"] * 3


def ended_early(game, variant, *people):
    """A match that was ended early, in its second round if it has one."""
    options = {**variant.brief, **variant.fixed}
    match = start(game.key, *people, options=options, seats=variant.seats[0], clock=None)
    play_on(match, lambda table: table.match.round_count > 1 and table.people[0].to_move)
    if Table(match).match.is_playing:
        move(match, people[0])
        for player in people:
            presence.leave(match, player)
    return Match.objects.get(pk=match)


@every_variant
def test_a_fork_starts_as_the_replay_shows_that_moment_and_can_be_played_on(
    game, variant, ann, bob, audited
):
    match = ended_early(game, variant, ann, bob)
    last = Replay(match, Moment(1)).last_step
    for moment in (Moment(1, 1), Moment(1, last - 1), Moment(match.round_count)):
        shown = Replay(match, moment).scene(0, [0]).view
        copy = forks.fork(match.pk, ann, moment)
        assert Replay(_as_ended(copy), moment).scene(0, [0]).view == shown
        assert [seat.is_built_in for seat in Table(copy.pk).seats[:2]] == [False, True]
        play_on(copy.pk, lambda table, moment=moment: table.match.round_count > moment.round)


def _as_ended(match):
    match = Match.objects.get(pk=match.pk)
    match.status = "abandoned"
    return match


def test_a_spectator_takes_the_seat_that_is_to_move_or_the_one_that_they_choose(ann, bob, api_of):
    match = finished("hearts", ann, options=SIMPLE)
    assert api_of(bob).post(f"matches/{match}/fork/", {"round": 1, "step": 2}, 201)["seat"] == 2
    assert api_of(ann).post(f"matches/{match}/fork/", {"round": 1, "step": 2}, 201)["seat"] == 0
    copy = api_of(ann).post(f"matches/{match}/fork/", {"step": 2, "seat": 3}, 201)
    assert (copy["seat"], len({seat["name"] for seat in copy["seats"]})) == (3, 4)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"round": 0}, "no_such_moment"),
        ({"round": 2}, "no_such_moment"),
        ({"step": 3}, "no_such_moment"),
        ({"step": -2}, "no_such_moment"),
        ({"step": -1}, "nothing_to_play"),
        ({"seat": 2}, "no_such_seat"),
        ({"seat": -1}, "no_such_seat"),
        ({"round": "1"}, "wrong_type"),
        ({"round": None}, "null"),
        ({"move": 1}, "unknown_key"),
    ],
)
def test_a_moment_that_cannot_be_played_is_refused(ann, bob, api_of, body, code):
    assert api_of(ann).post(f"matches/{win_rps(ann, bob)}/fork/", body, 400)["code"] == code
    assert not Practice.objects.exists()


@pytest.mark.parametrize("verb", ["fork", "again"])
def test_nothing_is_copied_from_a_match_in_play_or_under_embargo(people, api_of, client_of, verb):
    ann, bob, cyd, _ = people
    playing = start("hearts", ann, bob)
    presence.leave(playing, ann)
    assert api_of(ann).post(f"matches/{playing}/{verb}/", status=403)["code"] == "not_over"

    terms = {"source": Source.TOURNAMENT, "options": SIMPLE, "seed": "a" * 64}
    mine, theirs = (create("hearts", [each, *BOTS], **terms) for each in (ann, bob))
    play_on(mine)
    for player, match in [(ann, mine), (ann, theirs), (bob, mine), (cyd, mine)]:
        assert api_of(player).post(f"matches/{match}/{verb}/", status=403)["code"] == "embargo"
    page = client_of(ann).get(f"/matches/{mine}/replay/").text
    assert "no practice with them yet" in page
    assert "Play from here" not in page
    play_on(theirs)
    copy = Match.objects.get(pk=api_of(ann).post(f"matches/{mine}/{verb}/", status=201)["id"])
    assert (copy.shares_seed, copy.seed == "a" * 64) == (False, False)


def test_another_players_practice_cannot_be_forked(ann, bob):
    copy = forks.fork(win_rps(ann, bob), ann, Moment(1)).pk
    play_on(copy)
    with pytest.raises(Refused, match="Only its players"):
        forks.fork(copy, bob, Moment(1))


def test_a_game_that_keeps_secrets_and_cannot_redeal_gets_a_refusal(ann, monkeypatch):
    monkeypatch.setitem(GAMES, "poker", replace(GAMES["poker"], redeal=None))
    match = start("poker", ann, seats=2)
    until_my_turn(match)
    with pytest.raises(Refused, match="Poker has no practice"):
        forks.undo(match, ann)
    presence.leave(match, ann)
    with pytest.raises(Refused, match="Poker has no practice"):
        forks.fork(match, ann, Moment(1))


def test_a_deal_played_again_is_a_match_of_its_own_with_both_scores(
    ann, api_of, client_of, audited
):
    match = finished("hearts", ann, options={"deals": 2})
    first = Replay(Match.objects.get(pk=match), Moment(2))
    copy = api_of(ann).post(f"matches/{match}/again/", {"round": 2}, 201)["id"]
    view, then = view_of(copy, ann), first.scene(0, [0]).view
    assert (view.hand, view.passing, view.totals) == (then.hand, "right", (0, 0, 0, 0))
    scores = {"first": first.round_view.points[0], "now": None}
    assert api_of(ann).get(f"matches/{copy}/practice/")["comparison"] == scores

    move(copy, ann)
    copy = forks.undo(copy, ann).pk
    play_on(copy)
    scores["now"] = view_of(copy, ann).points[0]
    assert Table(copy).match.round_count == 1
    assert [each["comparison"] for each in api_of(ann).get("practice/")["results"]] == [scores]
    for address in (f"/matches/{copy}/", "/practice/"):
        page = client_of(ann).get(address).text
        assert f"{scores['first']}</b>" in page.partition("First time")[2].partition("This time")[0]


def test_a_poker_hand_played_again_has_the_same_stacks_and_ends_there(ann, audited):
    match = finished("poker", ann, options={"hands": 10}, seats=3)
    then = Replay(Match.objects.get(pk=match), Moment(3)).scene(0, [0]).view
    copy = forks.play_again(match, ann, 3).pk
    assert (
        Replay(_as_ended(Table(copy).match), Moment(1)).scene(0, [0]).view.players == then.players
    )
    play_on(copy)
    assert Table(copy).match.round_count == 1


def test_a_game_that_cannot_make_a_round_a_match_plays_on_after_it(ann, monkeypatch, audited):
    monkeypatch.setitem(GAMES, "hearts", replace(GAMES["hearts"], round_alone=None))
    copy = forks.play_again(finished("hearts", ann, options={"deals": 2}), ann, 1)
    assert (copy.options.deals, copy.practice.compared_round) == (2, 1)


def test_a_visitor_becomes_a_guest_by_the_replays_button_and_never_by_a_link(ann, bob, client_of):
    match, visitor = win_rps(ann, bob), client_of(None)
    assert "Play from here" in visitor.get(f"/matches/{match}/replay/").text
    assert visitor.get(f"/matches/{match}/fork/").url == f"/matches/{match}/"
    assert not Player.objects.filter(is_guest=True).exists()
    page = visitor.post(f"/matches/{match}/fork/", {"round": 1, "step": 0}, follow=True)
    assert page.context["match"].has_player(Player.objects.get(is_guest=True))
    refused = visitor.post(f"/matches/{match}/fork/", {"round": "one", "step": 0}, follow=True)
    assert "round must be a whole number" in refused.text


def test_the_desk_lists_practice_and_finds_it_by_player_or_match(ann, bob, root, client_of):
    match = win_rps(ann, bob)
    copy, desk = forks.fork(match, ann, Moment(1)).pk, client_of(root)
    for term, found in [("ann", 1), (match, 1), (copy, 1), ("Bob", 0)]:
        page = desk.get("/admin/practice/practice/", {"q": term})
        assert page.context["cl"].result_count == found
    assert (
        f"/admin/games/match/{match}/" in desk.get(f"/admin/practice/practice/{copy}/change/").text
    )


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"step": 2}, "doesn't start as"),
        ({"kind": "undo"}, "didn't end"),
        ({"round": 0}, "be read"),
    ],
)
def test_the_audit_finds_a_practice_match_that_does_not_fit_its_origin(ann, bob, damage, fault):
    forks.fork(win_rps(ann, bob), ann, Moment(1))
    Practice.objects.update(**damage)
    [found] = audit()
    assert fault in found
