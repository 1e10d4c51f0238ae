"""What the commands that print a link share. The link alone goes to standard output."""

from argparse import ArgumentParser
from datetime import datetime

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError

from cardsite.environment import read_origin
from games.models import SiteSettings

SERVES_AT = "http://127.0.0.1:8000"
"""Where `serve` listens unless it is told otherwise."""


class LinkCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--url", default="", help="the site's address (default CARDSITE_URL)")

    def address(self, url: str) -> str:
        """The site's address, or "" if it isn't known.

        Call it before making a link, since it may raise.
        """
        try:
            given = url and read_origin(url.rstrip("/"), "--url", "http://192.168.1.20:8000")
        except ImproperlyConfigured as error:
            raise CommandError(str(error)) from None
        return str(given or settings.CARDSITE_URL)

    def print_link(self, address: str, path: str, what: str, expires_at: datetime) -> None:
        self.stdout.write((address or SERVES_AT) + path)
        end = expires_at.astimezone(SiteSettings.stored().zone)
        self.note(f"{what}, until {end:%Y-%m-%d %H:%M %Z}.")
        if not address:
            self.note(
                f"CARDSITE_URL isn't set, so the link starts with {SERVES_AT}, which works only on "
                "this machine. Replace that with the address that your players use, or give --url."
            )

    def note(self, text: str) -> None:
        self.stderr.write(text, style_func=str)  # It is no error, so it isn't red.
