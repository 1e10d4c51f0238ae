from games.models import Match
from games.records import matches
from games.records.leaderboards import by_wins
from games.registry import GAMES
from games.tables import lobby
from games.tables.presence import leave
from tests.helpers import open_table, play_on, settle, start, throw, win_rps


def ids(rows):
    return [match.pk for match in rows]


def test_equal_wins_share_a_rank_across_page_breaks(people):
    for winner, wins in zip(people, (9, 7, 7, 5), strict=True):
        for _ in range(wins):
            win_rps(winner, people[winner == people[0]])
    board = by_wins(GAMES["rps"])
    assert [(row["rank"], row["wins"]) for row in board[:2]] == [(1, 9), (2, 7)]
    assert [(row["rank"], row["wins"]) for row in board[2:]] == [(2, 7), (4, 5)]


def test_a_board_counts_finished_matches_of_its_game_and_no_tie_as_a_win(ann, bob, wait):
    win_rps(ann, bob, private=True)
    tied = start("rps", ann, bob)
    throw(tied, ann, "rock")
    throw(tied, bob, "rock")
    start("rps", ann, bob)  # Abandoned by the same wait.
    wait(seconds=30)
    settle()
    start("rps", ann, bob)
    play_on(start("hearts", ann, options={"rules": "simple"}))
    rows = [(row["name"], row["wins"], row["played"]) for row in by_wins(GAMES["rps"])]
    assert rows == [("Ann", 1, 2), ("Bob", 0, 2)]


def test_history_is_newest_first_and_keeps_private_matches_for_their_players(ann, bob, cyd):
    public, private = win_rps(ann, bob), win_rps(bob, ann, private=True)
    start("rps", ann, bob)
    assert [(each.pk, each.outcome) for each in matches.history(ann)] == [
        (private, "lost"),
        (public, "won"),
    ]
    assert (ids(matches.history(None)), ids(matches.history(cyd))) == ([public], [])


def test_open_tables_are_the_public_ones_that_i_could_join(ann, bob, cyd):
    public = open_table("hearts", ann)
    open_table("hearts", ann, private=True)
    lobby.rematch(win_rps(ann, bob), ann)
    assert Match.objects.filter(status="open").count() == 3
    assert (ids(matches.open_tables(cyd)), ids(matches.open_tables(ann))) == ([public], [])


def test_my_matches_list_my_turns_first_and_none_that_i_left(ann, bob):
    my_turn, their_turn, left = (start(key, ann, bob) for key in ("rps", "rps", "hearts"))
    throw(their_turn, ann, "rock")
    leave(left, ann)
    assert ids(matches.in_progress(ann)) == [my_turn, their_turn]
