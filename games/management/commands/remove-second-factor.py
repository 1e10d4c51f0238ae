# ruff: noqa: N999  Django names a command after its file.
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.accounts.services import reset_second_factor
from games.engine.translation import gettext_lazy as _
from games.management.database import migrate
from games.models import Player
from games.second_factor.services import NotSetUp, log


class Command(BaseCommand):
    help = "Remove a lost second factor, and end that player's logins and tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        migrate()
        if (player := Player.objects.named(name).first()) is None:
            raise CommandError(f"There is no player named {name!r}.")
        try:
            reset_second_factor(player)
        except NotSetUp:
            raise CommandError(f"{player.name} has no second factor.") from None
        log(player, _("The second factor was removed by a command on the server."))
        self.stdout.write(
            f"Removed the second factor of {player.name}, and ended their logins and tokens. "
            "They should log in and set up a new one now."
        )
