import pytest

from games import workers
from games.coaching.hints import hint
from games.engine.errors import Refused
from games.models import Match, Record, Tally
from games.records.audit import audit
from games.tables import presence
from games.tables.errors import NotAllowed, StaleTurn
from tests.helpers import move, play_on, start, throw


def test_a_hinted_match_stays_off_the_boards_but_is_in_the_record(ann):
    match = start("rps", ann)
    advice = hint(match, ann)
    assert [hint(match, ann) for _ in range(4)] == [advice] * 4
    move(match, ann, advice)
    play_on(match)
    assert (Tally.objects.count(), Record.objects.get().played, list(audit())) == (0, 1, [])
    play_on(start("rps", ann))
    assert {tally.played for tally in Tally.objects.all()} == {1}


def test_there_is_no_hint_once_another_person_has_sat_at_the_table(ann, bob, cyd, client_of):
    match = start("hearts", ann, bob, casual=True)
    presence.leave(match, bob)
    for player in (ann, cyd):
        with pytest.raises(NotAllowed):
            hint(match, player)
        assert "take-hint" not in client_of(player).get(f"/matches/{match}/").text


def test_a_hint_that_is_not_given_costs_nothing(ann, monkeypatch):
    off_turn, failing = start("rps", ann), start("rps", ann)
    throw(off_turn, ann, "rock")
    with pytest.raises(StaleTurn, match="your own turn"):
        hint(off_turn, ann)
    monkeypatch.setattr(workers.BOTS, "run", lambda *args, seconds: 1 / 0)
    with pytest.raises(Refused, match="no hint just now"):
        hint(failing, ann)
    assert set(Match.objects.values_list("stakes", flat=True)) == {"against_bots"}


def test_a_page_without_scripts_and_the_api_get_the_same_hint(ann, client_of):
    match, client = start("rps", ann), client_of(ann)
    client.get(f"/matches/{match}/hint/")
    assert not Match.objects.get().is_hinted
    page = client.post(f"/matches/{match}/hint/", follow=True).text
    advice = client.post(f"/api/v1/matches/{match}/hint/", {}, "application/json").json()["move"]
    assert f"The expert would throw {advice['choice']}." in page
    assert "Not on the leaderboards" in page
