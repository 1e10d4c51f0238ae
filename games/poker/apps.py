from django.apps import AppConfig

from games.poker.referee import judge
from games.poker.rules import RULES
from games.registry import Game, register


class PokerConfig(AppConfig):
    name = "games.poker"
    verbose_name = "Poker"

    def ready(self) -> None:
        from games.poker import forms, urls

        register(
            Game(
                key=self.label,
                title=self.verbose_name,
                rules=RULES,
                judge=judge,
                move_form=forms.ActionForm,
                match_urls=urls.match_urls,
            )
        )
