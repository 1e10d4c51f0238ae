from django.apps import AppConfig

from games.hearts.referee import judge
from games.hearts.rules import RULES
from games.registry import Game, register


class HeartsConfig(AppConfig):
    name = "games.hearts"
    verbose_name = "Hearts"

    def ready(self) -> None:
        from games.hearts import forms, sheet

        register(
            Game(
                key=self.label,
                title=self.verbose_name,
                rules=RULES,
                judge=judge,
                move_form=forms.CardsForm,
                score_sheet=sheet.score_sheet,
            )
        )
