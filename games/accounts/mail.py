"""What all of the site's mail has in common."""

from email.utils import parseaddr

from django.conf import settings
from django.utils.encoding import punycode

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _


def check_sends_mail() -> None:
    if not settings.CARDSITE_SENDS_MAIL:
        raise Refused(_("This site sends no mail."), code="no_mail")


def message_id(name: str) -> str:
    """The header by which mail services drop a second copy, as from a job that ran twice."""
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
    return f"<{name}@{domain}>"
