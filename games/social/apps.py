from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SocialConfig(AppConfig):
    name = "games.social"
    verbose_name = _("Friends")

    def ready(self) -> None:
        from games.social import friends  # noqa: F401  For its receivers.
