from datetime import UTC, datetime

from django.utils import timezone

from games.models import Player, Tally
from games.models.standing import Opponents, Period
from games.records.leaderboards import by_rating, by_wins, first_filled, leading_board, main_boards
from games.registry import GAMES
from tests.helpers import play_on, settle, start, throw, win_rps

RPS = GAMES["rps"]


def listed(board, *names):
    return [(rank, row.player.name, *(getattr(row, n) for n in names)) for rank, row in board[:99]]


def give_wins(players, wins):
    common = {"game_key": "rps", "period": "all", "opponents": "people", "played": 99}
    for player, count in zip(players, wins, strict=True):
        Tally.objects.create(player=player, wins=count, **common)


def test_equal_scores_share_a_rank_wherever_the_page_breaks(people):
    give_wins(people, (9, 7, 7, 5))
    board = by_wins(RPS, Opponents.PEOPLE)
    for split in range(1, 4):
        assert [each.rank for each in board[:split] + board[split:9]] == [1, 2, 2, 4]
    assert [board.place_of(player).rank for player in people] == [1, 2, 2, 4]


def test_my_own_row_is_shown_when_it_is_pages_away(client_of, db):
    players = [Player.objects.create_user(f"Player {number}") for number in range(60)]
    give_wins(players, range(60, 0, -1))
    client, path = client_of(players[-1]), "/leaderboards/rps/?board=wins"
    first, last = client.get(path), client.get(path + "&page=3")
    assert (first.context["own"].rank, last.context["own"]) == (60, None)
    assert [page.text.count('class="mine') for page in (first, last)] == [1, 1]


def test_each_match_goes_on_the_board_of_its_kind(ann, bob, wait):
    win_rps(ann, bob, private=True)
    win_rps(bob, ann, casual=True)
    tied = start("rps", ann, bob)
    throw(tied, ann, "rock")
    throw(tied, bob, "rock")
    wait(seconds=30)
    settle()
    play_on(start("rps", bob))
    people, bots = (by_wins(RPS, each) for each in Opponents)
    assert listed(people, "wins", "played") == [(1, "Ann", 1, 2), (2, "Bob", 0, 2)]
    assert listed(bots, "played") == [(1, "Bob", 1)]


def test_weeks_start_on_monday_and_months_on_the_first(ann, bob, wait):
    wait(seconds=(datetime(2101, 1, 30, 23, tzinfo=UTC) - timezone.now()).total_seconds())  # Sunday

    def wins():
        return [sum(row.wins for _, row in by_wins(RPS, Opponents.PEOPLE, p)[:9]) for p in Period]

    win_rps(ann, bob)
    assert wins() == [1, 1, 1]
    wait(hours=1)
    win_rps(ann, bob)
    assert wins() == [1, 2, 2]
    wait(days=1)
    assert wins() == [1, 0, 2]


def test_provisional_ratings_come_last_and_idle_ones_drop_off(people, wait, settings):
    ann, bob, cyd, dee = people
    for _ in range(5):
        win_rps(ann, bob)
    wait(days=59)
    win_rps(cyd, dee)
    assert listed(by_rating(RPS), "is_provisional") == [
        *((1, "Ann", False), (2, "Bob", False), (3, "Cyd", True), (4, "Dee", True))
    ]
    settings.CARDSITE_PROVISIONAL_MATCHES = 1
    assert [name for _, name in listed(by_rating(RPS))] == ["Ann", "Cyd", "Dee", "Bob"]
    wait(days=2)
    assert listed(by_rating(RPS)) == [(1, "Cyd"), (2, "Dee")]
    settings.CARDSITE_IDLE_DAYS = 90
    assert len(listed(by_rating(RPS))) == 4


def test_the_leading_board_is_the_first_that_is_filled(ann, bob, wait):
    def leading():
        board = leading_board(RPS)
        assert board.query == first_filled(main_boards(RPS)).query
        return board.title

    assert leading() == "Wins against bots"
    win_rps(ann, bob)
    assert (leading(), leading_board(GAMES["hearts"]).title) == ("By rating", "Wins against bots")
    wait(days=61)
    assert leading() == "Wins against people"


def test_one_player_against_the_bots_already_makes_a_board(client, ann):
    play_on(start("rps", ann))
    for path in ("/", "/leaderboards/", "/leaderboards/rps/"):
        assert 'href="/players/Ann/"' in client.get(path).text
