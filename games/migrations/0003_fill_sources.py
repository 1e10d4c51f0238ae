"""Fills the columns that stored matches had no need of, from what they already say."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    matches = apps.get_model("games", "Match").objects.using(alias)
    players = apps.get_model("games", "Player").objects.using(alias)
    matches.filter(stakes__in=["against_bots", "hinted"]).update(against_bots=True)
    matches.filter(rematch_of__isnull=False).update(source="rematch")
    for offer in matches.filter(source="rematch", status="open"):
        offer.removed.add(*offer.rematch_of.removed.all())
        for player in players.filter(seats__match=offer.rematch_of_id).exclude(seats__match=offer):
            offer.reservations.create(player=player)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_sources_jobs_and_outages")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
