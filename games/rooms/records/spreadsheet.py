"""A room's ledger as CSV."""

from django.http import HttpResponse

from games.records.spreadsheet import write_csv
from games.rooms.records.summary import Summary
from games.shortcuts import download

COLUMNS = ["name", "bought", "taken", "stack", "net", "place", "hands", "vpip", "pfr", "is_bot"]


def download_ledger(summary: Summary) -> HttpResponse:
    """One row for each player. There is no row of totals, so that a column can be added up."""
    rows = (
        [
            *(member.name, member.bought, member.taken, member.stack, member.net, member.place),
            *(hands, vpip, pfr, "yes" if member.bot_mark else "no"),
        ]
        for member, hands, vpip, pfr in summary.styles
    )
    return download(write_csv(COLUMNS, rows), f"cardsite-{summary.room.pk}-ledger.csv", "text/csv")
