"""The `cardsite` command: Django's management commands, with this site's settings."""

import atexit
import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import OperationalError

from cardsite.data import data_folder, make_folder

NEED_NO_DATA = {"referee", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    # Collect garbage less often. Starting up and making a move both create thousands of objects,
    # but hardly any cycles.
    gc.set_threshold(20_000)
    # Or a quarter of a short command's time would go on freeing objects as Python exits.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    if sys.argv[1:] and sys.argv[1] not in NEED_NO_DATA:
        try:
            make_folder(data_folder())
        except OSError as error:
            sys.exit(
                f"Can't use {data_folder()} as the data folder: {error.strerror}. "
                "Set CARDSITE_DATA to another."
            )
    try:
        import cardsite.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line()
    except OperationalError:
        _exit_if_unreachable()
        raise


def _exit_if_unreachable() -> None:
    """Exit with the real reason if the database can't be reached.

    Otherwise Django's own commands would end with the pool's timeout, which names no cause.
    """
    from games.management.database import check_connection  # It needs Django to be set up.

    try:
        check_connection()
    except CommandError as error:
        sys.exit(str(error))
