"""The review desk."""

from django.contrib import admin

from games.admin import matches, players, reports

__all__ = ["matches", "players", "reports"]

admin.site.site_header = admin.site.site_title = "Cardsite admin"
admin.site.index_title = "Review desk"
