import pytest

from games import workers
from games.coaching import reviews
from games.engine.errors import Refused
from games.models import Coaching, Match
from games.records.replay import Moment, Replay
from games.tables import clock, presence
from games.tables.table import Table
from tests.helpers import move, play_on, seat, start


def ask(match, player):
    return reviews.ask(reviews.coached_seat(match, player))


def finish():
    list(reviews.work())
    return Coaching.objects.get()


@pytest.fixture
def ended(ann):
    match = start("rps", ann, options={"wins": 9})
    play_on(match)
    return match


@pytest.mark.parametrize(("key", "options"), [("hearts", {"target": 0}), ("poker", {"hands": 10})])
@pytest.mark.usefixtures("commits")
def test_a_decision_holds_the_view_that_its_player_had_and_its_moment(ann, key, options):
    match, seen = start(key, ann, options=options, seats=4), []
    while (table := Table(match)).match.is_playing:
        if table.seats[0].to_move:
            seen.append(table.view(table.seats[0]))
            move(match, ann)
        else:
            clock.attend(match)
    found = list(reviews.decisions(seat(match, ann)))
    assert [each.view for each in found] == seen
    last = found[-1]
    assert Replay(table.match, Moment(last.round, last.step)).scene(0, [0]).view == last.view


def test_moves_that_the_clock_made_are_not_held_against_the_player(ann, wait):
    match = start("hearts", ann, options={"rules": "simple"}, clock=10)
    wait(seconds=10)
    clock.attend(match)
    play_on(match)
    found = list(reviews.decisions(seat(match, ann)))
    assert [each is None for each in found] == [True] + [False] * 12


def test_a_review_shows_its_progress_and_is_kept(ann, ended, client_of):
    client, url = client_of(ann), f"/matches/{ended}/coach/"
    assert "Review my play" in client.get(url).text
    assert '<progress id="progress" value="0"' in client.post(url, follow=True).text
    work = reviews.work()
    next(work)
    assert '<progress id="progress" value="4"' in client.get(url).text
    list(work)
    page = client.post(url, follow=True)
    assert "rps/coach.html" in [template.name for template in page.templates]
    assert list(reviews.work()) == []
    answer = client.post(f"/api/v1{url}", {}, "application/json").json()
    assert answer["is_done"]
    assert len(answer["notes"]) == answer["moves"] == Match.objects.get().round_count


def test_another_server_takes_a_review_over_only_once_it_has_stalled(ann, ended, wait):
    ask(ended, ann)
    wait(seconds=60)
    stalled = reviews.work()
    next(stalled)
    assert finish().studied == 4
    wait(minutes=2)
    assert finish().is_done
    assert list(stalled) == []
    assert [note.round for note in reviews.notes(finish())] == [*range(1, finish().studied + 1)]


def test_a_failed_review_says_so_and_can_be_tried_again(ann, ended, client_of, monkeypatch, caplog):
    ask(ended, ann)
    with monkeypatch.context() as patch:
        patch.setattr(workers.COACHES, "run", lambda *args, seconds: 1 / 0)
        assert finish().has_failed
    assert "The review of" in caplog.text
    assert "Try again" in client_of(ann).get(f"/matches/{ended}/coach/").text
    ask(ended, ann)
    assert finish().is_done


def test_a_review_is_only_of_ones_own_seat_and_after_the_match(ann, bob, cyd, client_of):
    match = start("hearts", ann, bob)
    move(match, ann)
    presence.leave(match, ann)
    with pytest.raises(Refused, match="once it is over"):
        ask(match, ann)
    presence.leave(match, bob)
    assert client_of(cyd).post(f"/matches/{match}/coach/").status_code == 403
    assert "nothing to review" in client_of(bob).get(f"/matches/{match}/coach/").text
