"""What every registered game and variant must do.

A game's tests supply `tests/<game>/contract.py`, with `disguise(state, seat, rng)`, which changes
everything that the seat may not know.
"""

import json
from importlib import import_module
from itertools import islice
from random import Random

import pytest
from django.utils.datastructures import MultiValueDict

from games.engine.errors import IllegalMove
from games.engine.rules import Level, NewRound
from games.forms.moves import form_fields, submit_move
from games.models import Player
from games.records.audit import audit
from games.records.scene import scene_of
from games.registry import GAMES
from games.rendering.screen import Screen
from games.tables.ledger import Ledger
from games.tables.table import read_table
from tests.blindness import leaks
from tests.helpers import start

MOST_STEPS = 20_000
MOST_MOVES_LISTED = 300

every_variant = pytest.mark.parametrize(
    ("game", "variant"),
    [
        pytest.param(game, variant, id=f"{game.key}-{variant.key}")
        for game in GAMES.values()
        for variant in game.rules.variants
    ],
)


def contract(game):
    return import_module(f"tests.{game.key}.contract")


def short_options(game, variant):
    return {**variant.brief, **variant.fixed}


def offered(rules, state, seat):
    return list(islice(rules.moves(rules.view(state, seat)), MOST_MOVES_LISTED))


def random_match(game, variant, seed):
    """Each state of a match of random moves, with the facts that led to it and its seat count."""
    rules, rng = game.rules, Random(seed)
    seats = rng.choice(variant.seats)
    state = rules.start(rules.options.read(short_options(game, variant)), seats)
    for _ in range(MOST_STEPS):
        if rules.is_over(state):
            return
        if waiting := rules.waiting(state):
            seat = rng.choice(waiting)
            facts = rules.play(state, seat, rng.choice(offered(rules, state, seat)))
        else:
            facts = rules.deal(state, rng)
        state = rules.after(state, facts)
        yield state, facts, seats
    raise AssertionError("The match doesn't end.")


def turns(game, variant, seed):
    states = [state for state, _, _ in random_match(game, variant, seed)]
    return [(state, seat) for state in states for seat in game.rules.waiting(state)]


@every_variant
@pytest.mark.parametrize("seed", range(5))
def test_random_play_ends_with_a_score_for_every_seat(game, variant, seed):
    *_, (state, _, seats) = random_match(game, variant, seed)
    assert game.rules.waiting(state) == ()
    assert len(game.rules.scores(state)) == len(game.rules.standings(state)) == seats


@every_variant
def test_offered_moves_are_accepted_and_others_refused(game, variant):
    rules, rng, seen, refused = game.rules, Random(0), [], 0
    for state, _, seats in random_match(game, variant, seed=10):
        assert offered(rules, state, None) == []
        for seat in range(seats):
            legal = set(rules.moves(rules.view(state, seat)))
            assert bool(legal) == (seat in rules.waiting(state))
            tried = offered(rules, state, seat)
            tried = rng.sample(tried, min(len(tried), 13))
            seen += tried[:3]
            for move in tried + rng.sample(seen, min(len(seen), 13)):
                if move in legal:
                    assert rules.play(state, seat, move)
                else:
                    refused += 1
                    with pytest.raises(IllegalMove, match=r"^[A-Z].+\.$"):
                        rules.play(state, seat, move)
    assert refused


@every_variant
def test_changing_the_secrets_of_other_seats_leaves_my_view_equal(game, variant):
    rng, changed = Random(0), 0
    for state, _, seats in random_match(game, variant, seed=11):
        for seat in [None, *range(seats)]:
            disguised = contract(game).disguise(state, seat, rng)
            changed += disguised != state
            assert game.rules.view(disguised, seat) == game.rules.view(state, seat)
    assert changed


@every_variant
def test_bots_and_the_clock_make_legal_moves_from_a_view_alone(game, variant):
    rules, rng = game.rules, Random(0)
    assert set(rules.bots) == set(Level)
    for state, seat in turns(game, variant, seed=12):
        for choose in [rules.bots[Level.EASY], rules.bots[Level.MEDIUM], rules.on_timeout]:
            assert rules.play(state, seat, choose(rules.view(state, seat), rng))


@every_variant
def test_the_expert_and_the_coach_repeat_themselves_from_the_same_seed(game, variant):
    rules = game.rules
    state, seat = Random(0).choice(turns(game, variant, seed=14))
    view = rules.view(state, seat)
    move, again = (rules.bots[Level.EXPERT](view, Random(1)) for _ in range(2))
    assert move == again
    assert rules.play(state, seat, move)
    if game.coach:
        first, second = (game.coach.study(view, move, Random(1)) for _ in range(2))
        assert first == second == json.loads(json.dumps(first))


@every_variant
def test_bots_hints_and_the_coach_are_handed_nothing_that_depends_on_a_secret(game, variant, ann):
    assert leaks(game, variant, ann, contract(game).disguise) == set()


@every_variant
@pytest.mark.django_db
@pytest.mark.from_the_rows
def test_a_match_played_through_its_form_comes_back_from_the_database_equal(
    game, variant, monkeypatch
):
    written, write = [], Ledger.write

    def spy(ledger, facts, *args):
        written.extend(facts)
        write(ledger, facts, *args)

    monkeypatch.setattr(Ledger, "write", spy)
    rules, rng, seats = game.rules, Random(13), variant.seats[0]
    players = [Player.objects.create_user(f"Player {number}") for number in range(seats)]
    match = start(game.key, *players, options=short_options(game, variant), seats=seats)
    watchers = [*players, None]
    screens = {viewer: Screen() for viewer in watchers}
    table = read_table(match)
    while table.match.is_playing:
        assert table.state == rules.after(rules.start(table.match.options, seats), written)
        seat = rng.choice(table.waiting)
        fields = form_fields(rng.choice(offered(rules, table.state, seat.position)))
        submit_move(match, seat.player, MultiValueDict({"turn": [seat.turn], **fields}))
        viewer = watchers[len(written) // 40 % len(watchers)]
        seen = scene_of(table := read_table(match), viewer)
        fresh, kept = Screen(), screens[viewer]
        assert fresh.update(seen).count(" to-move") == len(seen.awaited)
        kept.update(seen)
        assert (kept.frame, kept.regions) == (fresh.frame, fresh.regions)
    read = Ledger(table.match, table.seats).read()
    assert table.match.is_finished
    assert isinstance(read[0], NewRound)
    assert list(audit()) == []
    assert repr(read) == repr(written)  # Stricter than equality, which takes an enum for its value.
