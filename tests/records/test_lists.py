from games.models import Match
from games.records import matches
from games.tables.presence import leave
from games.tables.rematches import rematch
from tests.helpers import open_table, start, throw, win_rps


def ids(rows):
    return [match.pk for match in rows]


def test_open_tables_are_the_public_ones_that_i_could_join(ann, bob, cyd):
    public = open_table("hearts", ann)
    open_table("hearts", ann, private=True)
    rematch(win_rps(ann, bob), ann)
    assert Match.objects.filter(status="open").count() == 3
    assert (ids(matches.open_tables(cyd)), ids(matches.open_tables(ann))) == ([public], [])


def test_my_matches_list_my_turns_first_and_none_that_i_left(ann, bob):
    my_turn, their_turn, left = (start(key, ann, bob) for key in ("rps", "rps", "hearts"))
    throw(their_turn, ann, "rock")
    leave(left, ann)
    assert ids(matches.in_progress(ann)) == [my_turn, their_turn]
