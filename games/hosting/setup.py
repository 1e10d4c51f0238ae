"""The first run: one link names the site and makes its first admin."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.crypto import constant_time_compare

from games.engine.translation import gettext_lazy as _
from games.models import Player, SetupLink
from games.tables.errors import NotAllowed
from games.transactions import lock, writing


def has_admin() -> bool:
    return Player.objects.admins().exists()


def offer_link() -> SetupLink | None:
    """The setup link, made if necessary, or None if the site has an admin."""
    with _changing():
        return None if has_admin() else SetupLink.objects.get_or_create(pk=1)[0]


def check_code(code: str) -> None:
    if has_admin():
        message = _("This site has its admin, so the setup link no longer works.")
        raise NotAllowed(message, code="already_set_up")
    link = SetupLink.objects.first()
    if not (link and constant_time_compare(code, link.code)):
        message = _("That isn't this site's setup link. Copy all of it from the server's output.")
        raise NotAllowed(message, code="wrong_setup_code")


@contextmanager
def using_code(code: str) -> Iterator[None]:
    """A transaction in which to make the admin.

    If two people use the link at once, only one succeeds.
    """
    with _changing():
        check_code(code)
        yield


@contextmanager
def _changing() -> Iterator[None]:
    with writing():
        lock("setup")
        yield
