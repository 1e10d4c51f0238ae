from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class HostingConfig(AppConfig):
    name = "games.hosting"
    verbose_name = _("Your site")

    def ready(self) -> None:
        # Importing these registers their periodic tasks and signal receivers.
        from games.hosting.backups import tasks  # noqa: F401
        from games.hosting.overview import weeks  # noqa: F401

        if settings.CARDSITE_METRICS_TOKEN:
            from games.hosting.metrics import collectors  # noqa: F401
