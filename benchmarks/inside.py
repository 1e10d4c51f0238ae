"""What the load and crash benchmarks do in a site's database: setting up, and checking afterwards.

It is a program of its own, since each site has other settings. JSON goes in and comes out.
"""

import json
import sys
import time
from collections import Counter, defaultdict
from random import Random
from typing import Any

import django

django.setup()

import synthetic
from django.conf import settings
from django.contrib import auth
from django.db.models import Max

from games.accounts.services import make_token
from games.accounts.sessions import SessionStore
from games.api.shapes import encode
from games.coaching.reviews import decisions
from games.engine.rules import Level
from games.hearts.models import Pass, PlayedCard
from games.management.database import migrate
from games.models import Job, Maker, Match, Player, Seat
from games.models.sources import Source
from games.poker.models import Action
from games.records.audit import audit
from games.registry import GAMES
from games.rooms.models import Transfer
from games.tables import lobby
from games.tables.changes import changing
from games.tables.create import MatchSpec, Person, create_match
from games.tables.play import make_move
from games.transactions import writing

MOVES_IN_A_DEAL = 56
PAST_MATCHES = 2000


def seat_hearts(tables: int) -> dict[str, list[str]]:
    """Seat four people at each table, partway through a deal. Returns their sessions, by match."""
    migrate()
    game, rng, seated = GAMES["hearts"], Random(0), {}
    spec = MatchSpec(game=game, options=game.rules.options(), source=Source.LOBBY, clock=1800)
    for number in range(tables):
        with writing():
            players = [Player.objects.create_user(f"Player {number} {seat}") for seat in range(4)]
            match = create_match(spec, [Person(player) for player in players])
            with changing(match.pk) as table:
                for _ in range(rng.randrange(MOVES_IN_A_DEAL)):
                    seat = table.waiting[0]
                    move = game.rules.bots[Level.EASY](table.view(seat), rng)
                    make_move(table, seat, seat.turn, move, Maker.PLAYER)
            seated[match.pk] = [_session(player) for player in players]
    Job.objects.all().delete()  # Nobody is at these tables yet, so each would be told of its start.
    return seated


def log_in(count: int) -> list[str]:
    """Make accounts that only watch. Returns their sessions."""
    with writing():
        return [_session(Player.objects.create_user(f"Watcher {n}")) for n in range(count)]


def seat_against_bots(size: tuple[int, int]) -> dict[str, str]:
    """Seat one person against the bots at each table of Hearts. Returns their sessions."""
    migrate()
    game, (tables, deals) = GAMES["hearts"], size
    options = game.rules.options.read({"deals": deals})
    players = [Player.objects.create_user(f"Player {number}") for number in range(tables)]
    return {lobby.open_table(each, game, options, bots=3).pk: _session(each) for each in players}


def count_hearts_moves(_: None) -> int:
    return Pass.objects.count() + PlayedCard.objects.count()


def seat_every_game(tables: int) -> list[tuple[str, str]]:
    """Seat two people at each table, and bots elsewhere. Returns each person's match and token."""
    from effects import handlers  # This subscribes them, which load runs mustn't do.

    migrate()
    handlers.make_table()
    variants = [(game, variant) for game in GAMES.values() for variant in game.rules.variants]
    seated = []
    for number in range(tables):
        game, variant = variants[number % len(variants)]
        players = [Player.objects.create_user(f"Player {number} {seat}") for seat in range(2)]
        shortest = {"target": 0} if "target" in variant.adjustable else variant.brief
        options = game.rules.options.read({**shortest, **variant.fixed})
        seats = min(4, variant.seats[-1])
        match = lobby.open_table(players[0], game, options, seats=seats, bots=seats - 2, clock=None)
        lobby.join(match.pk, players[1])
        seated += [(match.pk, make_token(player)) for player in players]
    return seated


def make_regulars(rooms: int) -> list[dict[str, str]]:
    """Make five accounts for each room. Returns their tokens, by name."""
    names = [[f"Regular {number} {each}" for each in range(5)] for number in range(rooms)]
    return [{name: make_token(Player.objects.create_user(name)) for name in each} for each in names]


def make_entrants(count: int) -> list[str]:
    """Make the entrants' accounts. Returns their tokens."""
    migrate()
    with writing():
        return [make_token(Player.objects.create_user(f"Entrant {n}")) for n in range(count)]


def make_visitors(given: tuple[int, str]) -> list[tuple[str, str, str]]:
    """On a site with a past. Gives each one's name, session and token. The first has a password."""
    count, password = given
    migrate()
    synthetic.build(PAST_MATCHES, PAST_MATCHES // 10)
    with writing():
        players = [Player.objects.create_user(f"Visitor {number}") for number in range(count)]
        players[0].set_password(password)
        players[0].save()
        return [(each.name, _session(each), make_token(each)) for each in players]


def time_moves(period: tuple[float, float]) -> dict[str, Any]:
    """The moves in this period, and for each level of bot, the seconds that each of its moves took.

    That is counted from the move before, so it includes the pause that a bot makes on purpose.
    The first move of a round, and every pass in Hearts, is counted from the round's start.
    """
    columns = "round", "sequence", "round__started_at", "made_at", "made_by", "seat__bot_level"
    moves: list[Any] = sorted(
        (*row, table is Pass)
        for table in (Pass, PlayedCard, Action)
        for row in table.objects.values_list(*columns)
    )
    bots, makers, latest = defaultdict(list), Counter[str](), dict[int, Any]()
    for round_id, _, started_at, made_at, maker, level, is_pass in moves:
        since = started_at if is_pass else latest.get(round_id, started_at)
        latest[round_id] = made_at
        if period[0] <= made_at.timestamp() <= period[1]:
            makers[maker] += 1
            if level:
                bots[level].append((made_at - since).total_seconds())
    return {"count": makers.total(), "timeouts": makers[Maker.CLOCK], "bots": bots}


def count_opened_tables(round_number: int) -> int:
    return Match.objects.filter(pairing__round__number=round_number).count()


def read_round_openings(_: None) -> list[float]:
    """When the last table of each round was opened."""
    rounds = Match.objects.exclude(pairing=None).values("pairing__round__number")
    last = rounds.annotate(at=Max("started_at")).order_by("pairing__round__number")
    return [each["at"].timestamp() for each in last]


def read_everything(_: None) -> dict[str, Any]:
    seats = Seat.objects.filter(player__isnull=False).select_related("match")
    purchases = Transfer.objects.exclude(kind=Transfer.Kind.CASH_OUT)
    rows = purchases.values_list("member__room", "member__player__name", "chips")
    return {
        "moves": {
            f"{seat.match_id} {seat.position} {turn}": encode(each.move if each else None)
            for seat in seats
            for turn, each in enumerate(decisions(seat))
            if each or seat.match.source != Source.ROOM  # A room folds those who are away.
        },
        "purchases": [f"{room} {name} {chips}" for room, name, chips in rows],
        "statuses": list(Match.objects.values_list("status", flat=True)),
        "mismatches": list(audit()),
    }


def count_jobs(longest_wait: int) -> dict[str, int]:
    """Once the outbox is empty: each turn of a person, and each match, must have left one row."""
    from effects import handlers

    deadline = time.monotonic() + longest_wait
    while Job.objects.filter(is_periodic=False).exists() and time.monotonic() < deadline:
        time.sleep(0.2)
    seats = Seat.objects.filter(player__isnull=False)
    due = Counter(Match.objects.values_list("pk", flat=True))
    due.update(f"{s.match_id} {s.player_id} {turn}" for s in seats for turn in range(s.turn))
    found = handlers.count_rows()
    return {
        "jobs": due.total(),
        "jobs_cut_short": handlers.STARTS.stat().st_size - found.total(),
        "jobs_lost": (due - found).total(),
        "jobs_twice": (found - due).total(),
    }


def _session(player: Player) -> str:
    """What logging in would store. The test client takes several times as long over it."""
    session = SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return str(session.session_key)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](json.load(sys.stdin))))
