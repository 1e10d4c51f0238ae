"""Reports, and what admins may do about them. Every ruling is logged with its reason."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied

from games.accounts.services import deactivate, reset_second_factor
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Report, Ruling
from games.models.match import Status
from games.models.rulings import Kind
from games.moderation.suspensions import check_impartial
from games.ratings import totals
from games.ratings.skills import rerate
from games.records.containers import is_involved
from games.tables.changes import changing
from games.tables.events import MatchVoided, publish
from games.tables.presence import step_out
from games.tables.results import end_by_admin
from games.tables.table import Table
from games.transactions import RESULTS, lock, writing


def may_rule_on(admin: Player, match: Match) -> bool:
    return may_rule(admin, lambda: is_involved(admin, match))


def may_rule(admin: Player, took_part: Callable[[], bool]) -> bool:
    """Reviewers may not rule on their own play.

    A superuser may, as a small site has no other admin.
    """
    return admin.has_perm("games.review_match") and (admin.is_superuser or not took_part())


def may_suspend(admin: Player, player: Player) -> bool:
    outranks = admin.is_superuser or not (player.is_staff or player.is_superuser)
    return admin.has_perm("games.suspend_player") and outranks and admin != player


def file_report(match_id: str, reporter: Player, reason: str) -> None:
    with writing():
        lock(match_id)
        table = Table(match_id)
        table.seat_of(reporter)
        if table.match.reports.filter(reporter=reporter, status=Report.Status.OPEN).exists():
            raise Refused(
                _("You have already reported this match. An admin will look at it."),
                code="already_reported",
            )
        table.match.reports.create(reporter=reporter, reason=reason)


def resolve(admin: Player, report: Report, reason: str) -> None:
    _close(admin, report, reason, Report.Status.RESOLVED, Kind.RESOLVE)


def dismiss(admin: Player, report: Report, reason: str) -> None:
    _close(admin, report, reason, Report.Status.DISMISSED, Kind.DISMISS)


def void(admin: Player, match: Match, reason: str) -> None:
    _require(may_rule_on(admin, match))
    with changing(match.pk) as table:
        if not table.match.is_finished:
            raise Refused(_("Only a finished match can be voided."), code="not_finished")
        lock(RESULTS)
        totals.count(table.match, table.seats, sign=-1)
        was_rated = table.match.is_rated
        table.match.status, table.match.needs_rerating = Status.VOID, was_rated
        for seat in table.seats:
            seat.rating_before = seat.rating_after = None
        publish(table.match, MatchVoided(match.pk))
        Ruling.objects.create(kind=Kind.VOID, made_by=admin, match=match, reason=reason)
    if was_rated:
        rerate(match.game_key)


def end(admin: Player, match: Match, reason: str) -> None:
    """End a match with no result.

    It never reads the match's facts, so it works on a broken match too.
    """
    _require(may_rule_on(admin, match))
    with changing(match.pk) as table:
        if table.match.has_ended:
            raise Refused(_("The match has already ended."), code="match_over")
        end_by_admin(table)
        Ruling.objects.create(kind=Kind.END, made_by=admin, match=match, reason=reason)


def suspend(admin: Player, player: Player, reason: str) -> None:
    _require(may_suspend(admin, player))
    with writing():
        player.refresh_from_db()
        if not player.is_active:
            raise Refused(
                _("The player is already suspended, or has deleted their account."),
                code="already_suspended",
            )
        check_impartial(admin, player)
        deactivate(player, vacate=step_out)
        Ruling.objects.create(kind=Kind.SUSPEND, made_by=admin, player=player, reason=reason)


def reinstate(admin: Player, player: Player, reason: str) -> None:
    _require(may_suspend(admin, player))
    with writing():
        suspended = Player.objects.filter(pk=player.pk, is_active=False, deleted_at=None)
        if not suspended.update(is_active=True):
            raise Refused(_("The player isn't suspended."), code="not_suspended")
        Ruling.objects.create(kind=Kind.REINSTATE, made_by=admin, player=player, reason=reason)


def remove_second_factor(admin: Player, player: Player, reason: str) -> None:
    """Remove another player's lost second factor. Admins remove their own on their account page."""
    _require(admin.is_superuser and admin != player)
    with writing():
        reset_second_factor(player)
        Ruling.objects.create(kind=Kind.FACTOR, made_by=admin, player=player, reason=reason)


def _close(admin: Player, report: Report, reason: str, status: str, kind: Kind) -> None:
    _require(may_rule_on(admin, report.match))
    with writing():
        if not Report.objects.filter(pk=report.pk, status=Report.Status.OPEN).update(status=status):
            raise Refused(_("The report has already been closed."), code="report_closed")
        Ruling.objects.create(
            kind=kind, made_by=admin, match=report.match, report=report, reason=reason
        )


def _require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied
