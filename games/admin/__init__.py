"""The admin site, including the "review desk" where staff rule on matches and players."""

from django.contrib import admin
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from knox.admin import AuthTokenAdmin  # noqa: F401  Registers what is unregistered below.
from knox.models import AuthToken

from games.admin import invitations, jobs, matches, players, reports
from games.models import SiteSettings

__all__ = ["invitations", "jobs", "matches", "players", "reports"]


def _heading() -> str:
    return _("%(site)s admin") % {"site": SiteSettings.last_read().name}


admin.site.unregister(AuthToken)  # A token is made and revoked by its owner alone.
admin.site.site_header = admin.site.site_title = lazy(_heading, str)()
admin.site.index_title = _("Your site")
