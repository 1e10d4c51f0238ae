"""The background jobs that are waiting, or that have failed."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.admin.desk import Desk, ReadOnly
from games.jobs import runner
from games.models import Job
from games.transactions import writing


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("failed", _("Failed")), ("retrying", _("Will be tried again"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Job]) -> QuerySet[Job]:
        if self.value() == "failed":
            return queryset.exclude(failed_at=None)
        return queryset.filter(failed_at=None).exclude(error="") if self.value() else queryset


@admin.register(Job)
class JobAdmin(ReadOnly, Desk[Job]):
    list_display = ["__str__", "state", "attempts", "error", "run_at"]
    list_filter = [StateFilter]
    ordering = ["-pk"]
    actions = ["retry", "discard"]

    def has_manage_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("games.change_job"))

    @admin.display(description=_("state"))
    def state(self, job: Job) -> Any:
        if job.claim:
            return _("Running")
        if job.failed_at:
            return _("Failed")
        return _("Will be tried again") if job.error else _("Waiting")

    @admin.action(description=_("Try the failed ones again now"), permissions=["manage"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        count = runner.retry(queryset)
        text = ngettext("%(count)s job will run again.", "%(count)s jobs will run again.", count)
        messages.info(request, text % {"count": count})

    @admin.action(description=_("Discard the failed ones"), permissions=["manage"])
    def discard(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        with writing():
            failed = queryset.filter(run_at=None)
            self.log_deletions(request, failed)
            count = failed.delete()[0]
        text = ngettext("%(count)s job was discarded.", "%(count)s jobs were discarded.", count)
        messages.info(request, text % {"count": count})
