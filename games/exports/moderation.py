"""What the player reported, what was ruled about them, and what they did as an admin."""

from collections.abc import Iterator

from django.contrib.admin.models import LogEntry
from django.db.models import F, Q

from games.accounts.export import exports
from games.engine.reading import Json
from games.models import Player, Report, ResetLink, Ruling
from games.models.rulings import Kind
from games.records import visibility

SHOWN_AT_TABLE = (Kind.VOID, Kind.END)


@exports("reports", Report)
def reports(player: Player) -> Iterator[object]:
    """The reports that the player made, without their outcomes, which a reporter isn't told."""
    own = Report.objects.filter(reporter=player).order_by("pk")
    return iter(own.values("match", "reason", "created_at"))


@exports("rulings", Ruling)
def rulings(player: Player) -> Iterator[Json]:
    """The rulings on the player and on their matches, but never those on a report.

    The reason is included only for a match that was voided or ended, because the table shows it.
    Any other reason was written for admins, and may say who reported the player.
    """
    at_table = Q(kind__in=SHOWN_AT_TABLE, match__in=player.seats.values("match"))
    for ruling in Ruling.objects.filter(Q(player=player) | at_table).order_by("pk"):
        yield {
            "kind": ruling.kind,
            "match": ruling.match_id,
            "reason": ruling.reason if ruling.kind in SHOWN_AT_TABLE else None,
            "made_at": ruling.made_at,
        }


@exports("as_admin", LogEntry)
def as_admin(player: Player) -> Json | None:
    """What the player did as an admin, as far as the admin site would still show it to them."""
    if not player.is_staff:
        return None
    made = visibility.rulings_for(player).filter(made_by=player).order_by("pk")
    changes = LogEntry.objects.filter(user=player).order_by("pk")
    links = ResetLink.objects.filter(made_by=player).order_by("pk")
    return {
        "reset_links": links.values("created_at", name=F("player__name")),
        "rulings": made.values("kind", "match", "reason", "made_at"),
        "changes": [
            {
                "action": each.get_action_flag_display(),
                "subject": each.object_repr,
                "made_at": each.action_time,
            }
            for each in changes
        ],
    }
