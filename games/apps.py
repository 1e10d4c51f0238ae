from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from cardsite.catalogues import compile_if_allowed
from games.engine import translation
from games.translation import DjangoTranslator


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Card room")

    def ready(self) -> None:
        # Importing these registers their signal receivers and periodic tasks.
        from games.accounts import activity, guests, lockout, services, sign_ups, tasks  # noqa: F401
        from games.admin.reviewers import create_reviewers
        from games.ratings import refiling  # noqa: F401

        compile_if_allowed()
        translation.install(DjangoTranslator())
        post_migrate.connect(create_reviewers, sender=self)
