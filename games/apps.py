from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Card room"

    def ready(self) -> None:
        from games.admin.reviewers import create_reviewers
        from games.tables import accounts  # noqa: F401  For its receivers.

        post_migrate.connect(create_reviewers, sender=self)
