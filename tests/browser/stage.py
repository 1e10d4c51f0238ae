"""Fills a site with a table in every state worth looking at, and says where each page is.

Run as a program, on a new site that is migrated. Bots play in the players' seats, and then time is
stopped. The eight players who fill the large tables have very long names, unless arguments name
them.
"""

import json
import sys
from datetime import timedelta
from random import Random
from unittest.mock import patch

import django
from django.conf import settings
from django.test import Client
from django.utils import timezone

django.setup()

from games import workers
from games.accounts import reset_links, sign_ups
from games.coaching import reviews
from games.daily import days
from games.daily.expert import score_expert
from games.daily.services import start as start_try
from games.engine.rules import Level
from games.hearts.bots import medium
from games.models import Coaching, Match, Player, Report
from games.moderation import rulings
from games.poker.bots import easy
from games.poker.rules import RULES
from games.practice import forks, learning
from games.practice.lessons import LESSONS
from games.puzzles import mistakes, solving
from games.registry import GAMES
from games.rooms import chat as room_chat
from games.rooms import hosting, services
from games.rooms.models import Member, Room
from games.rooms.reading import read_room
from games.social.friends import ask, block
from games.social.pairing import pair
from games.tables import bots, chat, clock, dealing, lobby
from games.tables.play import play
from games.tables.table import Table
from games.tournaments import handlers, organising
from tests.helpers import create, open_table, start
from tests.poker.positions import opening
from tests.puzzles.helpers import WRONG, add_puzzle, erring_match, last_mistake
from tests.rooms.helpers import open_room, started_room
from tests.tournaments import helpers as cups

LONG_NAMES = [f"{'WM' * 11} {number}" for number in range(1, 9)]
now = timezone.now() - timedelta(hours=3)


def run(match, until=lambda table: False, choose=None):
    global now
    while (table := Table(match)).match.is_playing and not until(table):
        if seat := next((seat for seat in table.waiting if seat.player), None):
            bot = choose or table.rules.bots[Level.MEDIUM]
            play(match, seat.player, seat.turn, bot(table.view(seat), bots.chance))
        else:
            now = max(now, table.match.due_at)
            clock.attend(match)
    return f"/matches/{match}/"


def my_turn(also=lambda state: True):
    return lambda table: table.seats[0].to_move and also(table.state)


def stay(view, rng):
    return view.offer.stay if view.offer else easy(view, rng)


def fold(view, rng):
    return view.offer.give_up


def poker(people, variant, seats, until, choose=stay, **settings):
    options = {"variant": variant, "hands": 10}
    match = start("poker", *people, options=options, seats=seats, clock=None, **settings)
    return run(match, until, choose)


def shown_down(table):
    return table.state.is_done and table.state.players[0].showed


def call_to_come(table):
    me = table.seats[0]
    return table.waiting and not me.to_move and table.view(me).call_ahead


def all_in(view, rng):
    return list(RULES.moves(view))[-1]


def side_pots(people, until=shown_down):
    """Nine seats all-in, for four pots and an uncalled bet."""
    stacks = [1500, 200, 600, 1000, 1000, 1000, 1000, 1880, 200]
    hole = "Ah Kd / 9s 9h / Qc 4c / 2h 2d / Js Jh / Ts Th / 8s 8h / As Qd / 6s 6h"
    position = opening(stacks, hole, "Ac 9c 7c 2s 9d", (10, 20))
    return run(create("poker", people, position=position, clock=None), until, all_in)


def tables(me, friends, giants):
    three = start("hearts", me, *friends[:2], clock=None)
    chat.say(three, friends[0], "Whoever has the queen, I forgive you in advance.")
    chat.say(three, me, "Good luck, all!")
    waiting = open_table("hearts", me)
    lobby.join(waiting, friends[0])
    crowd = open_table("poker", me, seats=9, checkable=True)
    for giant in giants[:4]:
        lobby.join(crowd, giant)
    on_the_turn = my_turn(lambda hand: len(hand.board) == 4)
    return {
        "waiting": f"/matches/{waiting}/",
        "waiting-crowd": f"/matches/{crowd}/",
        "waiting-invited": f"/matches/{open_table('poker', friends[1], checkable=True)}/",
        "rps": run(start("rps", me, options={"wins": 5}), my_turn(lambda s: s.number == 4)),
        "rps-reveal": run(start("rps", me), lambda table: table.state.played),
        "hearts-pass": run(start("hearts", me), my_turn()),
        "hearts-new": run(start("hearts", me), my_turn(lambda deal: not deal.is_passing)),
        "hearts": run(three, my_turn(lambda deal: len(deal.tricks) > 1 and len(deal.trick) > 1)),
        "hearts-scored": run(start("hearts", me), lambda table: table.state.is_done),
        "hearts-watched": run(start("hearts", friends[0]), lambda table: table.state.trick[2:]),
        "holdem": poker([me, *friends], "holdem", 6, on_the_turn),
        "holdem-showdown": poker([me, friends[0]], "holdem", 6, shown_down),
        "holdem-crowd": poker([me, *giants], "holdem", 9, on_the_turn),
        "holdem-crowd-showdown": poker([me, *giants], "holdem", 9, shown_down),
        "holdem-two": poker([me], "holdem", 2, my_turn()),
        "draw": poker([me, friends[0]], "draw", 4, my_turn(lambda hand: hand.stage == "draw")),
        "sets-showdown": poker([me, *giants[:4]], "sets", 5, shown_down),
        "pairs": poker([me], "pairs", 4, my_turn()),
        "trips-showdown": poker([me, *giants[:7]], "trips", 8, shown_down),
        "holdem-ahead": poker([me, *giants], "holdem", 9, call_to_come),
        "holdem-show": poker([me, *giants], "holdem", 9, lambda table: table.state.is_done, fold),
        "holdem-face-up": side_pots([me, *friends, *giants[:6]], lambda table: table.state.board),
        "holdem-side-pots": side_pots([me, *friends, *giants[:6]]),
    }


def records(me, friends):
    ended = {
        "rps": start("rps", me, friends[0], options={"wins": 12}),
        "hearts": start("hearts", me, friends[0], options={"rules": "simple"}),
        "poker": start("poker", me, friends[1], options={"hands": 10}, seats=3, checkable=True),
    }
    pages = {}
    for key, match in ended.items():
        chat.say(match, me, "Have a good game.")
        url = run(match)
        reviews.ask(reviews.coached_seat(match, me))
        list(reviews.work())
        pages |= {
            f"{key}-result": url,
            f"{key}-replay": f"{url}replay/?seat=all&step={6 if key == 'hearts' else 1}",
            f"{key}-coach": f"{url}coach/",
        }
    rulings.file_report(ended["hearts"], friends[0], "I think that the queen was marked.")
    unreviewed = start("rps", me)
    run(unreviewed)
    reviews.ask(reviews.coached_seat(unreviewed, me))
    return pages | {
        "coach-working": f"/matches/{unreviewed}/coach/",
        "poker-hand": f"/matches/{ended['poker']}/hand/?number=2",
        "deals": f"/matches/{ended['hearts']}/deals/",
        "report": f"/matches/{ended['hearts']}/report/",
        "admin-match": f"/admin/games/match/{ended['hearts']}/change/",
        "admin-void": f"/admin/games/match/{ended['hearts']}/rule/void/",
        "admin-report": f"/admin/games/report/{Report.objects.get().pk}/change/",
        "admin-player": f"/admin/games/player/{friends[0].pk}/change/",
    }


def company(me, friends, giants):
    for one, other in [(me, friends[0]), (friends[0], me), (friends[1], me), (me, giants[0])]:
        ask(one, other)
    block(me, Player.objects.create_user("Demo Four"))
    open_table("hearts", friends[1], invite=[me.name], clock=86_400)
    quick = pair(me, GAMES["hearts"], GAMES["hearts"].rules.options.read({"rules": "simple"}))
    return {
        "waiting-quick": quick.get_absolute_url(),
        "waiting-reserved": f"/matches/{open_table('hearts', me, invite=[giants[0].name])}/",
        "rps-slow": run(start("rps", me, friends[1], clock=259_200), my_turn()),
    }


def practice(me):
    first = start("hearts", me, options={"target": 0})
    run(first)
    again, going = (forks.play_again(first, me, 1).pk for _ in range(2))
    undone = start("poker", me)
    run(undone, lambda table: table.seats[0].turn)
    forks.undo(undone, me)
    hearts, holdem = (learning.begin(me, lesson).pk for lesson in LESSONS.values())
    return {
        "played-again": run(again, choose=GAMES["hearts"].rules.bots[Level.EASY]),
        "playing-again": run(going, my_turn(lambda deal: len(deal.tricks) > 5)),
        "undone": f"/matches/{undone}/",
        "lesson-hearts": run(hearts, my_turn(lambda deal: deal.tricks)),
        "lesson-holdem": run(holdem, my_turn()),
    }


def room_hand(room, until=lambda table: False, choose=None):
    """Plays the hand in play, or else the next."""
    global now
    while not (evening := read_room(room)).is_mid_hand:
        now = max(now, evening.room.due_at)
    run(evening.hand.match_id, until, choose)
    return f"/rooms/{room}/"


def rooms(me, friends, giants):
    def is_mine(table):
        return table.seat_of(me).to_move

    closed = started_room(me, *friends, *giants[:4], clock=None, private=False)
    for _ in range(6):
        room_hand(closed)
    services.leave(closed, giants[0])
    hosting.close(closed, me)

    crowd = started_room(me, *giants, clock=None)
    room_chat.say(crowd, giants[0], "Is there any pizza left?")
    room_hand(crowd, choose=stay)
    services.sit_out(crowd, giants[1])
    room_hand(crowd, is_mine, stay)

    asked = open_room(me, giants[0])
    hosting.change_terms(asked, me, needs_approval=True)
    for giant in giants[1:3]:
        services.join(asked, giant)

    tournament = started_room(friends[0], me, *giants[:3], kind="tournament", ante=5, clock=None)
    room_hand(tournament, is_mine, stay)
    watched = started_room(*friends, variant="draw", clock=None, private=False)
    return {
        "room-open": f"/rooms/{open_room(me, friends[0])}/",
        "room-asked": f"/rooms/{asked}/",
        "room-crowd": f"/rooms/{crowd}/",
        "room-tournament": f"/rooms/{tournament}/",
        "room-watched": f"/rooms/{watched}/",
        "room-closed": f"/rooms/{closed}/",
        "room-ledger": f"/rooms/{crowd}/ledger/",
        "room-hands": f"/rooms/{closed}/hands/",
        "room-hand": f"/rooms/{closed}/hand/?number=2",
        "room-report": f"/rooms/{closed}/report/",
        "admin-room": f"/admin/rooms/room/{closed}/change/",
        "admin-room-close": f"/admin/rooms/room/{crowd}/rule/close/",
    }


def daily(me, friends):
    """A day that has closed. The medium bot thinks for the experts, being far quicker."""
    global now
    bots_of = GAMES["hearts"].rules.bots
    resume_at, now = now, now.replace(hour=12) - timedelta(days=2)
    with patch.object(workers.Workers, "run", lambda _, __, *args, **___: medium(*args)):
        day = days.today()
        for player, level in [(me, Level.MEDIUM), (friends[0], Level.EASY)]:
            run(start_try(player).pk, choose=bots_of[level])
        score_expert(str(day.date))
    now = resume_at
    return {
        "daily-finished": day.get_absolute_url(),
        "admin-day": f"/admin/daily/day/{day.date}/change/",
    }


def puzzles(me):
    missed, match = add_puzzle(), erring_match(me)
    solving.answer(missed, me, WRONG)
    run(match, choose=lambda view, rng: next(GAMES["hearts"].rules.moves(view)))
    play, passed = last_mistake(match, me), last_mistake(match, me, lambda view: view.is_passing)
    mistakes.answer(play, mistakes.view_of(play).legal[:1])
    return {
        "puzzle": add_puzzle("long").get_absolute_url(),
        "puzzle-missed": missed.get_absolute_url(),
        "puzzle-mistake": f"/puzzles/mistakes/{match}/1/{play.step}/",
        "puzzle-pass": f"/puzzles/mistakes/{match}/1/{passed.step}/",
        "hearts-coach-reasons": f"/matches/{match}/coach/",
        "admin-puzzle": f"/admin/puzzles/puzzle/{missed.pk}/change/",
    }


def tournament_round(cup, tables=None):
    """Plays that many of the tables of the round in play, or else of the next."""
    if not (tournament := cups.read(cup).tournament).is_mid_round:
        organising.start(cup, tournament.organiser)
    for match in cups.matches(cup)[:tables]:
        run(match)
        handlers.record_result(match_id=match, has_result=True)
    return f"/tournaments/{cup}/"


def tournaments(me, friends, giants):
    everyone, slow = [me, *friends, *giants], {"clock": 259_200, "break_seconds": None}
    short = {"options": {"wins": 1}, **slow}
    starts_at = now + timedelta(days=2)
    opened = cups.organise(me, name="Demo Open", starts_at=starts_at, entrants=everyone[1:])
    league = cups.started(*everyone[:7], name="Demo League", rounds=4, **short)
    bracket = cups.started(*everyone, name="Demo Cup", format="knockout", **short)
    won = cups.started(*everyone[:4], name="Demo Trophy", format="knockout", **short)
    duplicate = cups.started(
        *everyone[:5], game="hearts", options={"deals": 1}, duplicate=True, rounds=1, **slow
    )
    for cup in (duplicate, won, won, league, bracket):
        tournament_round(cup)
    return {
        "tournaments": "/tournaments/",
        "tournament-open": f"/tournaments/{opened}/",
        "tournament-league": tournament_round(league, tables=1),
        "tournament-bracket": tournament_round(bracket, tables=2),
        "tournament-projector": f"/tournaments/{league}/?projector",
        "tournament-podium": f"/tournaments/{won}/",
        "tournament-deals": f"/tournaments/{duplicate}/rounds/1/",
        "tournament-manage": f"/tournaments/{league}/manage/",
        "admin-tournament": f"/admin/tournaments/tournament/{league}/change/",
    }


def links(me, friend):
    invitation = sign_ups.invite(me, uses=10, note="The Friday table")
    sign_ups.admit(friend, invitation.code)
    return {
        "join": invitation.path,
        "reset-link": reset_links.make(me, friend).path,
        "admin-invitation": f"/admin/games/invitation/{invitation.pk}/change/",
        "admin-reset-link": f"/admin/games/player/{friend.pk}/reset-link/",
    }


def think_here(pool, function, *args, seconds):
    """No table is waiting, and a worker would start by importing all of this again."""
    return function(*args)


@patch.object(workers.Workers, "run", think_here)
def stage():
    real_now, timezone.now = timezone.now, lambda: now
    settings.CARDSITE_BOT_DELAY, dealing.seeds, bots.chance = 1, Random(3), Random(4)
    me = Player.objects.create_superuser("Demo One")
    friends = [Player.objects.create_user(name) for name in ("Demo Two", "Demo Three")]
    giants = [Player.objects.create_user(name) for name in sys.argv[1:] or LONG_NAMES]
    pages = records(me, friends) | tables(me, friends, giants) | company(me, friends, giants)
    pages |= rooms(me, friends, giants) | daily(me, friends)
    pages |= practice(me)
    pages |= puzzles(me)
    pages |= tournaments(me, friends, giants)
    timezone.now = real_now
    pages |= links(me, friends[0])
    Match.objects.update(due_at=None)
    Match.objects.filter(status="playing").update(moved_at=real_now())
    Room.objects.exclude(running_since=None).update(running_since=real_now())
    Member.objects.update(state_since=real_now())
    Coaching.objects.exclude(due_at=None).update(due_at=real_now() + timedelta(days=1), studied=1)
    client = Client()
    client.force_login(me)
    return {"session": client.cookies[settings.SESSION_COOKIE_NAME].value, "pages": pages}


if __name__ == "__main__":
    print(json.dumps(stage()))
