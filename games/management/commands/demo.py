from argparse import ArgumentParser
from importlib import import_module
from random import Random
from types import ModuleType
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.module_loading import module_has_submodule

from games.engine.rules import Level, Variant
from games.management.database import migrate
from games.models import Match, Player
from games.registry import GAMES, Game
from games.tables import lobby
from games.tables.self_play import play_out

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
        levels = {Player.objects.create_user(name): level for name, level in LEVELS.items()}
        players, rng = list(levels), Random()
        for game in GAMES.values():
            for number in range(matches):
                variant = game.rules.variants[number % len(game.rules.variants)]
                against_bots = number % 4 == 3
                match = _seat(game, variant, rng.sample(players, len(players)), against_bots)
                play_out(match, levels, rng)
            self.stdout.write(f"Played {matches} matches of {game.title}.")
        for module in _demo_modules():
            self.stdout.write(module.fill(levels, matches, rng))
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


def _demo_modules() -> list[ModuleType]:
    """The features' `demo` modules.

    Each has a function `fill`, which returns a line about what it made.
    """
    configs = [each for each in apps.get_app_configs() if each.name.startswith("games.")]
    found = [each for each in configs if module_has_submodule(each.module, "demo")]
    return [import_module(f"{each.name}.demo") for each in found]
