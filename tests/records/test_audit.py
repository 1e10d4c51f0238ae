from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from games.hearts.models import DealScore, Hand, Trick
from games.models import Match, Rating, Record, Seat, Tally
from games.poker.models import Award, Deal, Hole
from games.ratings import totals
from games.records.audit import audit
from games.rps.models import Choice, Reveal
from games.tables.presence import leave
from tests.helpers import at_once, play_on, start, win_rps

pytestmark = pytest.mark.from_the_rows
TAMPERINGS = {
    "a throw": (Choice, {"choice": "scissors"}, "the rules give"),
    "who won a round": (Reveal, {"seat": None}, "the rules give"),
    "a trick's points": (Trick, {"points": F("points") + 1}, "the rules give"),
    "a deal's score": (DealScore, {"points": F("points") + 1}, "the rules give"),
    "a carried total": (Hand, {"total": 7}, "the totals start at"),
    "a carried stack": (Hole, {"stack": 999}, "the totals start at"),
    "an award": (Award, {"amount": F("amount") + 1}, "the rules give"),
    "a fact's number": (Trick, {"sequence": 9999}, "aren't numbered"),
    "a place": (Seat, {"place": 2}, "the facts give"),
    "a score": (Seat, {"score": 9}, "the facts give"),
    "an outcome": (Seat, {"outcome": "tied"}, "the facts give"),
    "a rating change": (Seat, {"rating_after": 2000}, "the results give"),
    "a rating": (Rating, {"points": 2000}, "the results give"),
    "a rating's uncertainty": (Rating, {"sigma": 1}, "the results give"),
    "a board row": (Tally, {"wins": 9}, "board against people has"),
    "a record": (Record, {"counters": {"rock": 9}}, "record has"),
    "the options": (Match, {"option_values": {"nonsense": 1}}, "can't be read"),
    "the order of results": (Match, {"result_number": None}, "order of results"),
    "whether it is rated": (Match, {"casual": True}, "doesn't fit its seats"),
    "the cards to come": (Deal, {"stock": "2c 2c"}, "isn't dealt as the seed has it"),
    "the variant": (Match, {"variant_key": "other"}, "is filed under"),
}


def test_a_row_that_was_tampered_with_is_caught(ann, bob, subtests):
    win_rps(ann, bob)
    for key in ("hearts", "poker"):
        match = start(key, ann)
        play_on(match, lambda table: table.match.round_count == 2)
        leave(match, ann)
    start("hearts", ann, bob)
    assert list(audit()) == []
    for name, (model, change, complaint) in TAMPERINGS.items():
        with subtests.test(name), transaction.atomic():
            model.objects.filter(
                pk=model.objects.order_by("created_at" if model is Match else "pk").first().pk
            ).update(**change)
            faults = "\n".join(audit())
            transaction.set_rollback(True)
            assert complaint in faults


@pytest.mark.parametrize("model", [Reveal, Rating, Tally, Record])
def test_a_missing_row_makes_the_command_exit_1(ann, bob, model):
    win_rps(ann, bob)
    output = StringIO()
    call_command("audit", stdout=output)
    assert output.getvalue() == "No mismatch. Matches checked: 1.\n"
    model.objects.first().delete()
    with pytest.raises(CommandError, match="Mismatches") as failure:
        call_command("audit", stdout=output)
    assert failure.value.returncode == 1


@pytest.mark.django_db(transaction=True)
def test_an_audit_neither_blocks_play_nor_is_misled_by_it(ann, bob, monkeypatch):
    win_rps(ann, bob)
    counters, finished = totals.counters, []

    def meanwhile(row):
        if not finished:
            finished.append(None)
            finished.extend(at_once(lambda: win_rps(bob, ann)))
        return counters(row)

    monkeypatch.setattr(totals, "counters", meanwhile)
    assert list(audit()) == []
    assert Match.objects.get(pk=finished[1]).is_finished
