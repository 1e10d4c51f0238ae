from django.apps import AppConfig
from django.db.models.signals import post_migrate

from games.engine import translation
from games.translation import DjangoTranslator


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Card room"

    def ready(self) -> None:
        from games.accounts import lockout, services, tasks  # noqa: F401  For receivers and tasks.
        from games.admin.reviewers import create_reviewers

        translation.install(DjangoTranslator())
        post_migrate.connect(create_reviewers, sender=self)
