"""Random evenings. `TEST_EVENINGS` sets how many are played of each kind and variant."""

import os
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from django.test import override_settings
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.accounts.services import delete_account, make_token
from games.api.shapes import encode
from games.engine.errors import Refused
from games.engine.rules import Level
from games.jobs import runner
from games.live.ticker import Ticker
from games.models import Job, Match, Player
from games.moderation import rulings
from games.poker.facts import Action, Bet, Show, Swap
from games.poker.variants import VARIANTS
from games.records.audit import audit
from games.records.scene import scene
from games.rooms import hosting, services
from games.rooms.changes import sweep
from games.rooms.evening import Evening
from games.rooms.models import Kind
from games.rooms.terms import Terms
from games.tables import bots, cache, clock, dealing, presence
from games.tables.outages import record_heartbeat
from games.tables.play import play
from tests.api.conftest import Api
from tests.helpers import committing
from tests.rooms import inspectors

EVENINGS = int(os.environ.get("TEST_EVENINGS", 2))
NAMES = ("Ann", "Bob", "Cyd", "Dee", "Eve", "Fay")
BUY_IN = 600
LEVELS = {"levels": [[10, 20], [15, 30, 5], [50, 100, 10]], "level_minutes": 5}

someone = st.integers(0, 59)
"""An index that wraps round the list of people who could be meant."""
amounts = st.sampled_from([None, None, 1, 400, 450, BUY_IN, BUY_IN + 1])


class RandomEvening(RuleBasedStateMachine):
    """Each rule is one thing that happens, and is followed by a few moves."""

    def __init__(self, kind, variant, admin, tally):
        super().__init__()
        self.terms = {"kind": kind, "variant": variant, "buy_in": BUY_IN}
        self.terms |= LEVELS | {"entry_closes_after_level": 2} if kind == Kind.TOURNAMENT else {}
        self.admin, self.tally, self.room, self.undo = admin, tally, None, ExitStack()
        self.chips, self.blinds, self.hands_seen = inspectors.Chips(), inspectors.Blinds(), 0
        self.jobs_run = []

    @initialize(
        number=st.integers(0, 10**6),
        seats=st.sampled_from([5, 3, 2, 4]),
        others=st.sampled_from([2, 1, 3]),
        ante=st.sampled_from([0, 5]),
        seconds=st.sampled_from([30, 30, None]),
        bot_delay=st.sampled_from([0, 1]),
        starts=st.sampled_from([True, True, True, False]),
    )
    def open_room(self, number, seats, others, ante, seconds, bot_delay, starts):
        self.now, self.rng, self.bot_delay = timezone.now(), Random(number), bot_delay
        evening = transaction.atomic()
        evening._from_testcase = True  # So that `committing` takes it for the test's own.
        for each in (
            evening,
            patch.object(timezone, "now", lambda: self.now),
            patch.object(dealing, "seeds", Random(number)),
            patch.object(bots, "chance", Random(number)),
            override_settings(CARDSITE_BOT_DELAY=bot_delay),
        ):
            self.undo.enter_context(each)
        self.undo.callback(transaction.set_rollback, True)
        record_heartbeat()
        host, *rest = self.players = [Player.objects.create_user(name) for name in NAMES]
        terms = Terms(**self.terms, seats=seats, ante=ante, clock=seconds)
        self.room = services.open_room(host, terms).pk
        self.chips.asked[host.pk] += 1
        for player in rest[:others]:
            self._buy(services.join, player, None)
        if starts:
            self._host(hosting.start)

    def teardown(self):
        with self.undo:
            if self.room and not sys.exception():
                self._finish()

    @rule(who=someone, chips=amounts)
    def arrive(self, who, chips):
        seated = [each.player for each in self.evening.people]
        outside = [each for each in self.players if each not in seated]
        self._buy(services.join, _pick(outside or self.players, who), chips)
        self._play_on()

    @rule(who=someone, chips=amounts, times=st.integers(1, 2))
    def buy(self, who, chips, times):
        player = self._person(who, lambda member: not member.stack)
        self._buy(services.buy, player, chips, times)
        self._play_on()

    @rule(who=someone)
    def sit_out(self, who):
        self._do(services.sit_out, self._person(who))
        self._play_on()

    @rule(who=someone)
    def sit_in(self, who):
        self._do(services.sit_in, self._person(who, lambda member: not member.is_ready))
        self._play_on()

    @rule(who=someone, how=st.sampled_from(["leaves", "is removed", "leaves the hand"]))
    def go(self, who, how):
        player, hand = self._person(who), self.evening.hand
        if how == "is removed":
            self._host(hosting.remove, _pick(self.evening.members, who).name)
        elif how == "leaves the hand" and hand:
            with self._step("leave the hand"):
                presence.leave(hand.match_id, player)
        else:
            self._do(services.leave, player)
        self._play_on()

    @rule(who=someone, act=st.sampled_from([hosting.approve, hosting.approve, hosting.decline]))
    def answer_or_ask_for_approval(self, who, act):
        if waiting := self.evening.requests_to_answer:
            self._host(act, _pick(waiting, who).player.name)
        else:
            self._host(hosting.change_terms, needs_approval=not self.evening.room.needs_approval)
            self.arrive(who, None)

    @rule()
    def start_pause_or_resume(self):
        room = self.evening.room
        is_stopped = room.status == "paused" or room.next_status
        act = (
            hosting.start
            if room.status == "open"
            else hosting.resume
            if is_stopped
            else hosting.pause
        )
        self._host(act)
        self._play_on()

    @rule(who=someone, what=st.sampled_from(["bot", "hand over", "readmit", "withdraw"]))
    def arrange(self, who, what):
        if what == "bot":
            self._host(hosting.add_bot, Level.EASY)
        elif what == "hand over":
            self._host(hosting.hand_over, self._person(who).name)
        elif what == "readmit":
            for player in self.evening.room.removed.all():
                self._host(hosting.readmit, player.name)
        else:
            self._do(services.withdraw, self._person(who))
        self._play_on()

    @precondition(lambda self: self.terms["kind"] == Kind.CASH)
    @rule(
        blinds=st.sampled_from([[1, 2], [10, 20], [100, 100], [300, 600]]), ante=st.integers(0, 2)
    )
    def change_blinds(self, blinds, ante):
        self._host(hosting.change_terms, blinds=blinds, ante=ante)
        self._play_on()

    @rule(who=someone, what=st.sampled_from(["suspend", "end", "void", "delete"]))
    def make_ruling(self, who, what):
        player, hand = self._person(who), self.evening.hand
        with self._step(what):
            if what == "delete":
                delete_account(player)
            elif what == "suspend":
                shut_out = Player.objects.filter(is_active=False, deleted_at=None).first()
                rule_on = rulings.reinstate if shut_out else rulings.suspend
                rule_on(self.admin, shut_out or player, "A reason")
            elif hand:
                getattr(rulings, what)(self.admin, Match.objects.get(pk=hand.match_id), "A reason")
        self._play_on()

    @rule(seconds=st.sampled_from([95, 45, 95, 300, 1000]))
    def think_too_long(self, seconds):
        self._wait(seconds)
        self._serve()

    @rule(seconds=st.sampled_from([5, 3600]), jobs=st.sampled_from(["lost", "repeated", "kept"]))
    def restart(self, seconds, jobs):
        """Restart the server just after a move, whose jobs haven't run."""
        self._move()
        played = self.evening.room.time_played(self.now)
        cache._tables.clear()
        if jobs == "lost":
            Job.objects.all().delete()
        for job in self.jobs_run[-5:] if jobs == "repeated" else ():
            Job.objects.create(name=job.name, arguments=job.arguments, run_at=self.now)
        self.now += timedelta(seconds=seconds)
        with self._step("restart"):
            Ticker().step()
        assert self.evening.room.time_played(self.now) == played, "blinds' clock after a restart"
        self._serve()
        self._play_on()

    @rule(who=someone)
    def look(self, who):
        """Look at the room and at its last two hands, as any account."""
        viewer = self._fresh(_pick(self.players, who))
        if not viewer.is_active:
            return
        api = Api(make_token(viewer))
        with self._step("look"):
            room = api.get(f"rooms/{self.room}/")
        assert not inspectors.CARD.search(str(room).replace("'", '"')), "cards leak"
        for hand in self.evening.room.hands.reverse()[:2]:
            for route in ("", "rounds/1/", *["replay/"] * hand.match.has_result):
                shown = api.get(f"matches/{hand.match_id}/{route}")
                self.tally["cards seen"] += len(
                    inspectors.check_cards(shown, hand.match_id, viewer)
                )
        self._play_on()

    def _finish(self):
        """However things stand, the host can end the evening."""
        self._serve()
        if self.evening.room.host.is_active:
            self._host(hosting.close)
            for _ in range(100):
                if not self.evening.room.is_closed:
                    self._move()
                    self._run_jobs()
            assert self.evening.room.is_closed, "stuck: it can't be closed"
        assert list(audit()) == []
        self.tally.update(evenings=1, hands=self.evening.room.hands_played)

    def _play_on(self):
        """Now and then the jobs are late, and the next thing happens before they have run."""
        for _ in range(self.rng.randrange(6)):
            self._run_jobs()
            self._move()
        if self.rng.random() < 0.5:
            self._serve()

    def _move(self):
        """Make the next move, whether it is a person's, a bot's, the clock's or the dealer's."""
        evening = self.evening
        table = evening.table if evening.hand else None
        if table and table.waiting and not (seat := table.waiting[0]).is_automatic:
            with self._step("move", may_refuse=False):
                play(table.match.pk, seat.player, seat.turn, self._choose(table.view(seat)))
        elif table and table.match.is_playing:
            self._wait(max(0, (table.match.due_at - self.now).total_seconds()))
            self._attend(table.match.pk)
        elif table and self.bot_delay:
            if self.rng.random() < 0.2:
                with self._step("show"):
                    play(table.match.pk, self.rng.choice(table.people).player, None, Show(1))
            self._wait(12)

    def _choose(self, view):
        if view.may_draw:
            return Swap(tuple(card for card in view.own.cards if self.rng.random() < 0.4))
        raises = view.offer.raises
        bets = [Bet(Action.RAISE, each) for each in (raises[0], raises[-1])] if raises else []
        return self.rng.choice([view.offer.give_up] * 3 + [view.offer.stay] * 2 + bets)

    def _serve(self):
        """What a running server does by itself, with nobody reading the room."""
        sweep()
        for _ in range(200):
            self._run_jobs()
            due = clock.next_due()
            if not due or due[1] > self.now:
                break
            self._attend(due[0])
        inspectors.check_goes_on(self.room)

    def _attend(self, match_id):
        with self._step("clock", may_refuse=False):
            clock.attend(match_id)

    def _run_jobs(self):
        while job := runner.claim_next():
            self.jobs_run.append(job)
            with self._step("job"):
                runner.run(job)

    def _wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        record_heartbeat()

    def _buy(self, act, player, chips, times=1):
        self.chips.asked[player.pk] += 1
        if not sum(self._do(act, player, chips) for _ in range(times)):
            self.chips.asked[player.pk] -= 1

    def _host(self, act, *args, **kwargs):
        self._do(act, self.evening.room.host, *args, **kwargs)

    def _do(self, act, player, *args, **kwargs):
        """Returns whether the request was accepted. A closed account can't ask for anything."""
        done = self.tally[act.__name__]
        if (player := self._fresh(player)).is_active:
            with self._step(act.__name__):
                act(self.room, player, *args, **kwargs)
        return self.tally[act.__name__] > done

    @contextmanager
    def _step(self, name, may_refuse=True):
        """One transaction of the site's, after which everything is checked."""
        with suppress(*[Refused] * may_refuse), committing():
            yield
            self.tally[name] += 1
        evening = self.evening = Evening(self.room)
        if evening.room.version != self.chips.version:
            self.chips.check(evening)
        if evening.hand and evening.hand.number > self.hands_seen:
            self.hands_seen = evening.hand.number
            self.blinds.check(evening)
        if evening.hand:
            viewer = self.rng.choice([*self.players, None])
            seen = scene(evening.hand.match_id, viewer)
            views = (seen.view, *(chair.open_view for chair in seen.chairs))
            inspectors.check_cards(encode(views), evening.hand.match_id, viewer)

    def _person(self, who, is_likely=lambda member: True):
        """Someone who is seated, if anyone is."""
        people = self.evening.people
        likely = [each for each in people if is_likely(each)] or people
        return _pick([each.player for each in likely] or self.players, who)

    def _fresh(self, player):
        return Player.objects.get(pk=player.pk)


def _pick(choices, number):
    return choices[number % len(choices)]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("kind", Kind.values)
def test_random_evenings_keep_chips_blinds_and_secrets_and_never_stick(root, kind, variant):
    tally = Counter()
    run_state_machine_as_test(
        seed(f"{kind} {variant}")(lambda: RandomEvening(kind, variant, root, tally)),
        settings=settings(
            max_examples=EVENINGS,
            stateful_step_count=20,
            phases=[Phase.generate],  # Shrinking an evening takes many minutes.
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(dict(tally))
    assert tally["hands"] >= EVENINGS
