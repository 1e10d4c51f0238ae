from django.apps import AppConfig

from games.registry import Game, register
from tests.hunch.rules import Hunch


class HunchConfig(AppConfig):
    name = "tests.hunch"

    def ready(self) -> None:
        from tests.hunch.forms import SayForm

        register(Game(key=self.label, title="Hunch", rules=Hunch(), move_form=SayForm))
