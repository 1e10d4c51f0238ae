"""The ready-made group of those who may review games without being superusers."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections

REVIEWERS = "Reviewers"
PERMISSIONS = [
    *("view_match", "view_player", "view_report", "view_ruling"),
    *("review_match", "suspend_player"),
]


def create_reviewers(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    """Create the group after a migration, unless it exists. An admin's changes to it are kept."""
    create_permissions(app_config, using=using, **kwargs)
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return  # Only some of the migrations were asked for.
    wanted = Permission.objects.using(using).filter(
        content_type__app_label=app_config.label, codename__in=PERMISSIONS
    )
    if len(wanted) == len(PERMISSIONS):
        group, is_new = Group.objects.using(using).get_or_create(name=REVIEWERS)
        if is_new:
            group.permissions.set(wanted)
