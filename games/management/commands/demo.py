from argparse import ArgumentParser
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from games.engine.rules import Level, Variant
from games.management.database import migrate
from games.models import Match, Player
from games.registry import GAMES, Game
from games.tables import clock, lobby
from games.tables.play import play
from games.tables.table import Table

LEVELS = {
    "Demo One": Level.MEDIUM,
    "Demo Two": Level.EASY,
    "Demo Three": Level.MEDIUM,
    "Demo Four": Level.EASY,
    "Demo Five": Level.MEDIUM,
}
MOST_SEATS = 4


class Command(BaseCommand):
    help = "Fill an empty site with demo players, and matches that bots play in their seats."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matches", type=int, default=12, help="for each game (default 12)")

    def handle(self, *args: Any, matches: int, **options: Any) -> None:
        if matches < 1:
            raise CommandError("--matches must be 1 or more.")
        migrate()
        if Match.objects.exists() or Player.objects.filter(is_staff=False).exists():
            raise CommandError("This site already has players or matches, so it was left alone.")
        settings.CARDSITE_BOT_DELAY = 0  # Nobody is watching.
        players = [Player.objects.create_user(name) for name in LEVELS]
        rng = Random()
        for game in GAMES.values():
            for number in range(matches):
                variant = game.rules.variants[number % len(game.rules.variants)]
                against_bots = number % 4 == 3
                _play_out(
                    _seat(game, variant, rng.sample(players, len(players)), against_bots), rng
                )
            self.stdout.write(f"Played {matches} matches of {game.title}.")
        self.stdout.write("The demo players have no passwords. Sign up to play against the bots.")


def _seat(game: Game, variant: Variant, players: list[Player], against_bots: bool) -> str:
    options = game.rules.options.read({**variant.brief, **variant.fixed})
    seats = min(variant.default_seats, MOST_SEATS)
    match = lobby.open_table(
        players[0], game, options, seats=seats, clock=None, bots=(seats - 1) * against_bots
    )
    for player in [] if against_bots else players[1:seats]:
        lobby.join(match.pk, player)
    return match.pk


def _play_out(match_id: str, rng: Random) -> None:
    while (table := Table(match_id)).match.is_playing:
        seat = next((seat for seat in table.waiting if seat.player), None)
        if seat and seat.player:
            move = table.rules.bots[LEVELS[seat.name]](table.view(seat), rng)
            play(match_id, seat.player, seat.turn, move)
        else:
            clock.attend(match_id)
