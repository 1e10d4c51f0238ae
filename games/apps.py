from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Card room"

    def ready(self) -> None:
        from games.admin.reviewers import create_reviewers

        post_migrate.connect(create_reviewers, sender=self)
