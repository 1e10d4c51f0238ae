from typing import Any

from django.contrib.auth.management.commands import changepassword

from games.models import Player


class Command(changepassword.Command):
    """Finds the player as the login form does. Django's own needs the exact spelling."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        players = Player.objects.db_manager(options["database"])
        if player := players.named(options["username"] or "").first():
            options["username"] = player.name
        return super().handle(*args, **options)
