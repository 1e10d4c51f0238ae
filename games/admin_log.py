"""Writes the admin's history entries, for actions that both pages and the API can take."""

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db.models import Model

from games.engine.translation import in_english
from games.models import Player


def log_addition(admin: Player | None, row: Model) -> None:
    _log(admin, row, ADDITION, [{"added": {}}])


def log_change(admin: Player | None, row: Model, what: str) -> None:
    _log(admin, row, CHANGE, in_english(what))


def _log(admin: Player | None, row: Model, flag: int, message: str | list[object]) -> None:
    """Log an action. An entry needs a user, so nothing is logged for a command."""
    if admin:
        LogEntry.objects.log_actions(admin.pk, [row], flag, message)
