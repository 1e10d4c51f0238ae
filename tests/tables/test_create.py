"""What every maker of matches can ask of `create_match`, and what each source's policy allows."""

from dataclasses import replace
from random import Random

import pytest
from django.utils import timezone

from games.coaching import hints
from games.engine.errors import Refused
from games.engine.rules import Level, NewRound
from games.engine.seats import put
from games.models import Match, Rating, Record, Tally
from games.models.preferences import Pace
from games.models.sources import POLICIES, Source
from games.poker.rules import RULES as POKER
from games.poker.state import Player as Stack
from games.records.audit import audit
from games.records.history import Criteria, history
from games.registry import GAMES
from games.tables import chat, lobby
from games.tables.create import MatchSpec, Person, create_match
from games.tables.ledger import Ledger
from games.tables.rematches import rematch
from games.tables.table import Table
from tests.helpers import create, play_on, start, status, throw

SIMPLE = {"rules": "simple"}
STRAYS = {
    Source.ROOM: "it was dealt in a room, but is the hand of none.",
    Source.TOURNAMENT: "it was made for a tournament, but is a table of none.",
    Source.DAILY: "it is a daily match, but the try of no day.",
}
"""What the audit says of a match that belongs to nothing, though its source needs it to."""


def is_refused(action, *args):
    try:
        action(*args)
    except Refused:
        return True
    return False


def test_people_and_bots_sit_where_they_are_put_and_a_full_table_starts(ann, bob):
    match = create("hearts", ["bot", ann, "bot", bob], Source.LOBBY, SIMPLE)
    assert [seat.player for seat in Table(match).seats] == [None, ann, None, bob]
    play_on(match)
    assert (status(match), list(audit())) == ("finished", [])


def test_a_reserved_seat_is_kept_from_everyone_else(people):
    ann, bob, cyd, dee = people
    match = create("hearts", [ann, "bot", None, None], Source.CHALLENGE, reserved=(bob,))
    lobby.join(match, cyd)
    with pytest.raises(Refused, match="are reserved"):
        lobby.join(match, dee)
    lobby.join(match, bob)
    assert [seat.player for seat in Table(match).seats] == [ann, None, cyd, bob]


def test_a_spec_that_contradicts_itself_makes_no_match(ann, bob, cyd):
    for seats, spec in [
        (["bot", "bot"], {}),
        ([ann, ann], {}),
        ([ann, None], {"reserved": (ann,)}),
        ([ann, None], {"reserved": (bob, cyd)}),
        ([ann, bob], {"embargo_until": timezone.now()}),
        ([ann, None], {"position": (NewRound(1),)}),
        ([ann, bob], {"position": (NewRound(2),)}),
        ([ann, bob, cyd], {}),
    ]:
        with pytest.raises(ValueError, match=r"^[A-Z].+\.$"):
            create("rps", seats, **spec)
    assert not Match.objects.exists()


def test_matches_with_one_seed_get_the_same_cards_take_no_value_and_are_unrated(people):
    first, second = (
        Table(create("hearts", [*pair, "bot", "bot"], Source.TOURNAMENT, seed="a" * 64))
        for pair in (people[:2], people[2:])
    )
    assert first.state.hands == second.state.hands != Table(start("hearts", people[0])).state.hands
    assert not first.match.is_rated
    with pytest.raises(Refused, match="same cards"):
        lobby.add_value(first.match.pk, people[0], "mine", first.match.seed_hash)


def test_a_poker_match_starts_from_given_stacks_and_passes_the_audit(ann, bob):
    table = POKER.start(POKER.options(hands=10), 2)
    table = replace(table, players=put(table.players, 0, Stack(stack=3500)))
    opening = tuple(POKER.deal(table, Random(0)))
    match = create("poker", [ann, bob], Source.PRACTICE, {"hands": 10}, position=opening)
    assert POKER.scores(Table(match).state) == (3500, 1000)
    play_on(match)
    assert (sum(seat.score for seat in Table(match).seats), list(audit())) == (4500, [])


def test_a_match_goes_on_from_a_copy_of_another_matchs_facts(ann):
    played = start("hearts", ann, options=SIMPLE)
    play_on(played, lambda table: len(table.state.tricks) == 5)
    source = Table(played)
    facts = tuple(Ledger(source.match, source.seats).read())
    fork = Table(create("hearts", [ann, *["bot"] * 3], Source.PRACTICE, SIMPLE, position=facts))
    assert (fork.state, fork.seats[0].turn, fork.match.seed_hash) == (source.state, 5, None)
    play_on(fork.match.pk)
    assert (status(fork.match.pk), list(audit())) == ("finished", [])


@pytest.mark.parametrize("source", Source)
def test_a_match_allows_just_what_the_policy_of_its_source_says(
    ann, bob, cyd, client_of, monkeypatch, source
):
    monkeypatch.setattr(hints.Question, "is_slow", False)
    alone = create("rps", [cyd, "bot"], source)
    match = create("rps", [ann, bob], source, {"wins": 1})
    throw(match, ann, "paper")
    throw(match, bob, "rock")
    page, policy = client_of(ann).get(f"/matches/{match}/").text, POLICIES[source]
    assert {Rating.objects.exists(), Tally.objects.exists()} == {policy.rated}
    assert {history(ann, Criteria()).exists(), Record.objects.exists()} == {policy.listed}
    assert is_refused(hints.hint, alone, cyd) != policy.hints
    assert {not is_refused(chat.say, match, ann, "Hi"), "open-chat" in page} == {policy.chat}
    assert {not is_refused(rematch, match, ann), 'id="rematch"' in page} == {policy.rematch}
    watched = client_of(cyd).get(f"/api/v1/matches/{match}/")
    assert watched.json().get("source") == (source if policy.spectators else None)
    strays = [each for each in (alone, match) if source in STRAYS]
    assert set(audit()) == {f"rps match {each}: {STRAYS[source]}" for each in strays}


@pytest.mark.parametrize("key", ["rps", "hearts", "poker"])
def test_a_new_match_is_in_memory_just_as_it_would_be_read(ann, key):
    def columns(row):
        return {field.name: vars(row).get(field.attname) for field in row._meta.fields}

    game = GAMES[key]
    spec = MatchSpec(
        game=game,
        options=game.rules.options(),
        source=Source.LOBBY,
        checkable=True,
        bot_level=Level.EASY,
        bot_pace=Pace.FAST,
    )
    made = create_match(spec, [Person(ann), *[None] * (3 if key == "hearts" else 1)])
    stored = Match.objects.get(pk=made.pk)
    assert (columns(made), made.seed_hash) == (columns(stored), stored.seed_hash)
    assert "seed" not in vars(made)
