"""Makes the site that a release is remembered by, and opens one. Both run in `cardsite shell`."""

import json
from random import Random

from django.conf import settings
from django.test import Client

from games import workers
from games.coaching import reviews
from games.engine.rules import Level
from games.models import Coaching, Match, Message, Player, Rating
from games.moderation import rulings
from games.records.rounds import all_rounds, past_rounds, steps
from games.registry import GAMES
from games.tables import chat, lobby
from games.tables.table import Table
from tests.helpers import move, open_table, play_on, start, win_rps


def make():
    settings.CARDSITE_BOT_DELAY, rng = 0, Random(0)
    admin = Player.objects.create_superuser("Demo Admin")
    one, two = (Player.objects.create_user(name, theme="dark") for name in ("Demo One", "Démo Två"))

    def play(match, moves):
        while (table := Table(match)).match.is_playing and table.seats[0].turn < moves:
            play_on(match, lambda table: any(seat.player for seat in table.waiting))
            for seat in [seat for seat in Table(match).waiting if seat.player][:1]:
                table = Table(match)
                move(match, seat.player, table.rules.bots[Level.MEDIUM](table.view(seat), rng))

    for game in GAMES.values():
        for variant in game.rules.variants:
            options, seats = {**variant.brief, **variant.fixed}, min(4, variant.seats[-1])
            for moves in (10_000, 2):
                match = open_table(game.key, one, options, seats=seats, checkable=True)
                if game.deals_cards:
                    lobby.add_value(match, one, "value", Table(match).match.seed_hash)
                lobby.join(match, two)
                lobby.fill_with_bots(match, one)
                chat.say(match, two, "Lycka till!")
                play(match, moves)
        ended = Match.objects.filter(game_key=game.key, status="finished").first()
        reviews.ask(reviews.coached_seat(ended.pk, one))
        list(reviews.work())
    workers.COACHES.stop()

    voided = win_rps(one, two)
    rulings.file_report(voided, two, "A report")
    rulings.void(admin, Match.objects.get(pk=voided), "A ruling")
    rulings.end(admin, Match.objects.get(pk=start("rps", one)), "Another ruling")
    open_table("hearts", one, private=True)


def contents():
    """What players were shown, which every later release must show too."""
    matches = {}
    for match in Match.objects.order_by("created_at"):
        seats, rules = list(match.seats.all()), match.game.rules
        rounds = past_rounds(match, seats, all_rounds(match))
        matches[match.pk] = {
            "variant": match.variant_key,
            "status": match.status,
            "seats": [f"{seat} {seat.score} {seat.place} {seat.rating_change}" for seat in seats],
            "rounds": [f"{len(steps(past.facts))} {rules.scores(past.after)}" for past in rounds],
        }
    ratings = [f"{row.player} {row.game_key} {row.points}" for row in Rating.objects.order_by("pk")]
    notes = [each.notes.count() for each in Coaching.objects.order_by("pk")]
    found = {
        "matches": matches,
        "ratings": ratings,
        "notes": notes,
        "chat": Message.objects.count(),
    }
    print(json.dumps(found, indent=1))


def replay_and_play_on():
    client = Client(HTTP_HOST="localhost")
    client.force_login(Player.objects.get(name="Demo One"))
    for match in Match.objects.all():
        pages = [""]
        if match.has_ended:
            pages += ["coach/", *(f"replay/?round={n}&step=-1" for n in all_rounds(match))]
        for page in pages:
            assert client.get(match.get_absolute_url() + page).status_code == 200, (match, page)
        if match.is_open:
            lobby.fill_with_bots(match.pk, match.seats.get().player)
        if not match.has_ended:
            play_on(
                match.pk, lambda table, old=match: table.match.round_count > old.round_count + 1
            )
            assert Table(match.pk).match.fact_count > match.fact_count
