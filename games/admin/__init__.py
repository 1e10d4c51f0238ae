"""The review desk."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from knox.admin import AuthTokenAdmin  # noqa: F401  Registers what is unregistered below.
from knox.models import AuthToken

from games.admin import jobs, matches, players, reports

__all__ = ["jobs", "matches", "players", "reports"]

admin.site.unregister(AuthToken)  # A token is made and revoked by its owner alone.
admin.site.site_header = admin.site.site_title = _("Cardsite admin")
admin.site.index_title = _("Review desk")
