"""Gives stored names their keys and skeletons. No name changes, even where two now collide."""

from typing import Any

from django.db import migrations

from games.engine.names import name_key
from games.models.lookalikes import folded_skeleton, skeleton


def fill(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    players = list(rows.only("name", "name_key").order_by("pk"))
    keys = {player.name_key for player in players}
    written: set[str] = set()
    folded: set[str] = set()
    for player in players:
        # Where the new key is taken, the old one stays, and `Player.objects.named` finds it.
        if (key := name_key(player.name)) not in keys:
            player.name_key = key
            keys.add(key)
        player.name_skeleton = skeleton(player.name)
        player.folded_skeleton = folded_skeleton(player.name)
        is_lookalike = player.name_skeleton in written or player.folded_skeleton in folded
        player.lookalike_number = player.pk if is_lookalike else 0
        written.add(player.name_skeleton)
        folded.add(player.folded_skeleton)
    fields = ["name_key", "name_skeleton", "folded_skeleton", "lookalike_number"]
    rows.bulk_update(players, fields, batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_name_skeletons")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
