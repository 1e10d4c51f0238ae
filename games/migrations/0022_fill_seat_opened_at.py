from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    match = apps.get_model("games", "Match").objects.filter(pk=OuterRef("match"))
    seats = apps.get_model("games", "Seat").objects.using(alias)
    seats.update(opened_at=Subquery(match.values("created_at")))


class Migration(migrations.Migration):
    dependencies = [("games", "0021_seat_opened_at")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
