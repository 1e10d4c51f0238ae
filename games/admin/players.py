from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from games.models import Player

admin.site.site_header = admin.site.site_title = "Cardsite admin"


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["name", "joined_at", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "name_key"]
    ordering = ["name_key"]
    readonly_fields = ["joined_at", "last_login"]
    fieldsets = [
        (None, {"fields": ["name", "password", "joined_at", "last_login"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]
    add_fieldsets = ((None, {"fields": ["name", "usable_password", "password1", "password2"]}),)
