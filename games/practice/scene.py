"""What practice adds to a table's scene, for its page and for the API."""

import json
from dataclasses import dataclass
from functools import cached_property

from jinja2 import Environment
from jinja2.ext import Extension

from games.engine.cards import Cards, Suit
from games.forms.moves import form_fields
from games.models import Match, Player
from games.models.sources import Source
from games.practice import card_list, forks, refusals
from games.practice.lessons import LESSONS
from games.practice.lessons.base import Lesson, Tip
from games.practice.models import Practice
from games.practice.scores import Comparison, compare
from games.records.scene import Scene


@dataclass(frozen=True)
class PracticeScene:
    """The practice features of a table, for a viewer who has a seat."""

    scene: Scene

    @cached_property
    def row(self) -> Practice | None:
        if self.scene.match.source != Source.PRACTICE:
            return None
        return Practice.objects.filter(match=self.scene.match).first()

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.row.lesson) if self.row else None

    @cached_property
    def tip(self) -> Tip | None:
        is_stopped = self.scene.match.counts_for_nothing
        return self.lesson.guide(self.scene) if self.lesson and not is_stopped else None

    @property
    def suggested_fields(self) -> str:
        """The tip's move as JSON form fields, which the page uses to highlight its controls."""
        return json.dumps(form_fields(self.tip.move) if self.tip and self.tip.move else {})

    @cached_property
    def comparison(self) -> Comparison | None:
        me = self.scene.me
        return compare(self.row, self.scene.match, me.position) if self.row and me else None

    @property
    def continuation(self) -> Match | None:
        match = self.scene.match
        return forks.continuation(match, self._player) if match.counts_for_nothing else None

    @property
    def may_undo(self) -> bool:
        return refusals.why_no_undo(self.scene.match) is None

    @property
    def may_play_again(self) -> bool:
        match = self.scene.match
        return match.has_result and match.game.deals_cards and not refusals.why_no_fork(match)

    @property
    def has_card_list(self) -> bool:
        return card_list.has_tricks(self.scene)

    @property
    def why_no_card_list(self) -> str:
        refusal = refusals.why_no_card_list(self.scene.match)
        return refusal.message if refusal else ""

    @property
    def played_cards(self) -> dict[Suit, Cards]:
        """Empty unless the player wants the list, and may have it."""
        is_shown = self._player.lists_played_cards and not self.why_no_card_list
        return card_list.played_cards(self.scene) if is_shown else {}

    @property
    def _player(self) -> Player:
        assert self.scene.viewer
        return self.scene.viewer


class PracticeExtension(Extension):
    """Gives the tables' templates `practice_at(scene)`."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.globals["practice_at"] = PracticeScene
