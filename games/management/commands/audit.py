from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games.management.database import check_connection
from games.models import Match
from games.records.audit import audit


class Command(BaseCommand):
    help = "Check every stored match, total and rating against the facts. Exits 1 on a mismatch."

    def handle(self, *args: Any, **options: Any) -> None:
        check_connection(returncode=2)
        try:
            matches = Match.objects.count()
        except DatabaseError as error:
            reason = str(error).partition("\n")[0]
            raise CommandError(f"There is no site to audit here: {reason}.", returncode=2) from None
        faults = 0
        for fault in audit():
            faults += 1
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"Mismatches: {faults:,}. Matches checked: {matches:,}.")
        self.stdout.write(f"No mismatch. Matches checked: {matches:,}.")
