from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "games.notifications"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        # Importing these registers their event handlers, signal receivers and periodic tasks.
        from games.notifications import cleanup, handlers, turns  # noqa: F401
