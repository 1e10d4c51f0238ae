from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine.cards import Card
from games.engine.skill import Skill
from games.hearts.view import View
from games.models import CoachNote, Match, Player
from games.models.cards import CardField, real_card
from games.models.constraints import Constrained, check, one_of, unique
from games.models.match import ID_LENGTH, new_match_id
from games.puzzles.positions import Position
from games.puzzles.themes import Theme
from games.records import visibility


class Rated(Constrained):
    """Solvers and puzzles are rated against each other, as players are in a match."""

    mu = models.FloatField(default=Skill.mu)
    sigma = models.FloatField(default=Skill.sigma)
    rating = models.IntegerField(_("rating"), default=Skill().points, db_index=True)
    tries = models.PositiveIntegerField(_("first tries"), default=0)
    right = models.PositiveIntegerField(_("right at the first try"), default=0)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @skill.setter
    def skill(self, skill: Skill) -> None:
        self.mu, self.sigma, self.rating = skill.mu, skill.sigma, skill.points


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def shown(self) -> Self:
        """Only public matches are searched, but that is checked again whenever one is read."""
        public = Match.objects.filter(visibility.listed_for(None), pk=OuterRef("match"))
        return self.filter(Q(match=None) | Q(Exists(public)), is_withdrawn=False)


class Puzzle(Rated):
    id = models.CharField(
        primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False
    )
    key = models.TextField(unique=True, help_text="Names the position, so that it is set once.")
    position = models.JSONField()
    findings = models.JSONField(help_text="The coach's, for each card that may be played.")
    theme = models.CharField(
        pgettext_lazy("of a puzzle", "theme"),
        max_length=10,
        choices=[(theme.value, theme.label) for theme in Theme],
    )
    is_obvious = models.BooleanField(help_text="The medium bot solves it, so it starts out lower.")
    match = models.ForeignKey(
        Match,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("match"),
        help_text=_("Empty if bots played the deal in the background."),
    )
    is_withdrawn = models.BooleanField(
        _("withdrawn"), default=False, help_text=_("Nobody is shown it. Ratings stay as they are.")
    )
    created_at = models.DateTimeField(_("found"), default=timezone.now)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("puzzle"), _("puzzles")
        constraints = [one_of("theme", Theme, message=_("That is not a theme."))]

    def __str__(self) -> str:
        return gettext("Puzzle %(id)s") % {"id": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])

    @cached_property
    def view(self) -> View:
        return Position.read(self.position).view()

    @property
    def replay_url(self) -> str | None:
        """The address of this moment in its match's replay.

        That shows every card, so it spoils the puzzle.
        """
        if not self.match_id:
            return None
        moment = f"round={self.view.number}&step={Position.read(self.position).step}"
        return f"{reverse('replay', args=[self.match_id])}?seat={self.view.seat}&{moment}"

    def is_answer(self, card: Card) -> bool:
        return not self.findings[str(card)]["is_mistake"]


class Solver(Rated):
    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("player")
    )

    class Meta:
        verbose_name, verbose_name_plural = _("solver"), _("solvers")

    def __str__(self) -> str:
        return str(self.player)


class Attempt(Constrained):
    """One player at one puzzle. Only the first card is rated, in the order of these rows' ids."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, verbose_name=_("player")
    )
    puzzle = models.ForeignKey(
        Puzzle, models.PROTECT, related_name="attempts", verbose_name=_("puzzle")
    )
    first_card = CardField(_("first card"))
    latest_card = CardField(_("latest card"))
    was_right = models.BooleanField(_("right at the first try"))
    is_solved = models.BooleanField(_("solved"))
    rates_puzzle = models.BooleanField(help_text="A guest's or a bot account's doesn't.")
    rating_before = models.IntegerField(_("rating before"))
    rating_after = models.IntegerField(_("rating after"))
    created_at = models.DateTimeField(_("tried"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("attempt"), _("attempts")
        constraints = [
            unique("player", "puzzle", message=_("This player has already tried this puzzle.")),
            real_card("first_card"),
            real_card("latest_card"),
            check(
                "right_is_solved",
                Q(was_right=False) | Q(is_solved=True),
                field="is_solved",
                message=_("A puzzle that was got right is solved."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.puzzle}"

    @property
    def rating_change(self) -> int:
        return self.rating_after - self.rating_before


class Retry(Constrained):
    """A player's latest try at a mistake that the coach found in one of their own matches."""

    note = models.OneToOneField(CoachNote, models.CASCADE, primary_key=True, related_name="retry")
    findings = models.JSONField(help_text="The coach's, on the latest move.")
    is_solved = models.BooleanField(help_text="By that move, or by an earlier one.")

    class Meta:
        verbose_name_plural = "retries"

    def __str__(self) -> str:
        return f"Retry of note {self.note_id}"


class SearchedMatch(Constrained):
    """How far the search for puzzles has got through a match."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    deals = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.deals} deals of {self.match_id}"
