from games.models import Match, Player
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


def test_the_home_page_offers_each_viewer_their_own_tables(client_of, ann, bob, cyd, wait):
    program = Player.objects.create_user("Program", is_bot=True)
    for_people = open_table("hearts", ann, allows_bot_accounts=False)
    lively = start("rps", ann, bob)
    wait(seconds=1)
    for_all = open_table("hearts", bob, allows_bot_accounts=True)
    cyd.muted.add(bob)

    def offered(viewer):
        page = client_of(viewer).get("/").context
        lists = ids(page["open_tables"]), ids(page["in_play"])
        assert lists == (ids(matches.open_tables(viewer)), ids(matches.in_play(viewer)))
        return lists

    assert offered(None) == ([for_all, for_people], [lively])
    assert offered(ann) == ([for_all], [])
    assert offered(cyd) == ([for_people], [lively])
    assert offered(program) == ([for_all], [lively])
    wait(minutes=5)
    assert offered(None) == ([for_all, for_people], [])
