from django.core import mail

from games.jobs.runner import run_due_jobs
from games.live.ticker import Ticker
from games.notifications import turns
from games.tables import attendance, lobby
from tests.helpers import throw
from tests.notifications.tables import DAY, challenge


def test_a_slow_match_across_a_restart_has_the_right_notices_and_no_others(
    go_on, wait, ann, bob, device_of, confirm, inbox
):
    anns_phone, bobs_phone = device_of(ann), device_of(bob)
    confirm(bob)
    match = challenge(ann, bob, clock=DAY, options={"wins": 2})
    go_on(hours=3)
    lobby.join(match, bob)
    throw(match, bob, "rock")
    go_on()
    go_on(hours=5)
    throw(match, ann, "paper")
    throw(match, ann, "paper")
    go_on()
    go_on(hours=10)
    assert (inbox(ann), inbox(bob)) == ([], ["your_turn"])

    # Down for 12 hours, so that Bob seems to have 2 left until the ticker gives them back.
    wait(hours=12)
    attendance.register = attendance.Register()
    for _ in range(3):
        attendance.register.save()
        turns.scan()
        run_due_jobs()
        wait(seconds=6)
    Ticker().step()
    go_on(hours=9)
    assert (inbox(bob), bobs_phone.kinds) == (["your_turn"], ["challenge", "your_turn"])

    go_on(hours=1)
    go_on(hours=1)
    assert inbox(bob) == ["time_low"]
    throw(match, bob, "rock")
    go_on(hours=2)
    assert (inbox(ann), inbox(bob)) == (["result"], ["result"])
    assert anns_phone.kinds == ["table_filled", "result"]
    assert bobs_phone.kinds == ["challenge", "your_turn", "time_low", "result"]
    assert bobs_phone.messages[2]["text"] == "Against Ann. Time left: 3\xa0hours, 59\xa0minutes."
    assert [each.subject.split(" Rock")[0] for each in mail.outbox] == [
        "Ann challenges you to",
        "Your turn at",
        "Little time left at",
        "You lost at",
    ]
