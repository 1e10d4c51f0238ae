import secrets
from collections.abc import Collection
from datetime import timedelta
from itertools import cycle
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.chance import seed_hash
from games.engine.durations import DAY, HOUR
from games.engine.rules import Level
from games.models.constraints import Constrained, check, one_of
from games.models.game_choice import StoresGame
from games.models.player import Player
from games.models.preferences import Pace
from games.models.seeds import SeedField
from games.models.sources import POLICIES, Policy, Source

ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 14
LEVELS = [
    (Level.EASY.value, _("Easy")),
    (Level.MEDIUM.value, _("Medium")),
    (Level.EXPERT.value, _("Expert")),
]
SLOW_CLOCK, LONGEST_CLOCK = HOUR, 3 * DAY


def new_match_id() -> str:
    """70 random bits, because the address of a private table is its invitation."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")
    VOID = "void", _("Void")


UNFINISHED = (Status.OPEN, Status.PLAYING)
FOUND_BY_SOURCE = ~models.Q(source="")
"""It is true of every match. SQLite uses the index by source only for a query that includes this.
Otherwise it would take that index for any list that names its sources, and sort the whole list."""


class Stakes(models.TextChoices):
    """Whether a match is rated, and if not, why. Only a hint or a suspension changes it later."""

    RATED = "rated", _("Rated")
    AGAINST_BOTS = "against_bots", _("Unrated: a match against the bots")
    HINTED = "hinted", _("Not on the leaderboards: a hint was taken")
    CASUAL = "casual", _("Unrated: the host made it casual")
    MIXED = "mixed", _("Unrated: people and bot accounts aren't rated against each other")
    DAILY_LIMIT = "daily_limit", _("Unrated: these players have had their ten rated matches today")
    GUEST = "guest", _("Unrated: a guest is playing")
    UNRATED = "unrated", _("Unrated: this kind of match is on no leaderboard")
    SUSPENSION = "suspension", _("Unrated: a suspension decided it")


class Match(StoresGame, Constrained):
    id = models.CharField(
        primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False
    )
    game_key = models.CharField("game", max_length=20)
    variant_key = models.CharField("variant", max_length=20, blank=True)
    option_values = models.JSONField(
        _("options"),
        default=dict,
        blank=True,
        help_text=_("All of them, since defaults may change."),
    )
    source = models.CharField(_("source"), max_length=10, choices=Source, default=Source.LOBBY)
    seat_count = models.PositiveSmallIntegerField()
    private = models.BooleanField(_("private"), default=False)
    casual = models.BooleanField(default=False)
    allows_bot_accounts = models.BooleanField(default=False)
    bot_level = models.CharField(max_length=10, choices=LEVELS, blank=True)
    clock = models.PositiveIntegerField(
        _("clock"), null=True, blank=True, help_text=_("Seconds for each move.")
    )
    clock_is_default = models.BooleanField(
        default=False, help_text="The host chose no clock, so it is off against bots alone."
    )
    bot_pace = models.CharField(
        max_length=6, choices=Pace, blank=True, help_text="Of the bots. Empty for the players' own."
    )
    seed = SeedField(max_length=64, blank=True, editable=False, help_text="It is secret.")
    checkable = models.BooleanField(default=False, help_text="The seed is revealed at the end.")
    shares_seed = models.BooleanField(
        default=False, help_text="It was given its seed, so other matches may have the same cards."
    )
    embargo_until = models.DateTimeField(
        null=True, blank=True, help_text="Until then, more matches may be given the same seed."
    )
    given_rounds = models.PositiveIntegerField(
        default=0, help_text="How many rounds come from a starting position, and not from the seed."
    )
    removed = models.ManyToManyField(
        Player, blank=True, related_name="+", help_text="Those whom the host sent away."
    )
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematches"
    )

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")
    round_count = models.PositiveIntegerField(default=0)
    fact_count = models.PositiveIntegerField(default=0)
    chat_version = models.PositiveIntegerField(default=0, help_text="Goes up with a line or mute.")
    person_moved = models.BooleanField(default=False)
    ended_by_admin = models.BooleanField(
        default=False, help_text="It was abandoned by a ruling, so history lists it."
    )
    against_bots = models.BooleanField(
        default=False, help_text="It started with one person, and built-in bots in the other seats."
    )

    stakes = models.CharField(max_length=12, choices=Stakes, blank=True)
    rated_people = models.TextField(blank=True, help_text="Their ids, for the daily limit.")
    result_number = models.PositiveBigIntegerField(
        null=True, blank=True, unique=True, help_text="Matches are rated in this order."
    )
    needs_rerating = models.BooleanField(
        default=False, help_text="It is void, but later ratings still build on it."
    )

    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    started_at = models.DateTimeField(_("started at"), null=True, blank=True)
    moved_at = models.DateTimeField(null=True, blank=True, help_text="When the last fact came.")
    finished_at = models.DateTimeField(_("finished at"), null=True, blank=True)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When a bot, a clock, a deal or an expiry is next due."
    )
    credited_until = models.DateTimeField(
        null=True, blank=True, help_text="Time that was lost to outages before this was given back."
    )

    _seed_hash = ""

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        permissions = [("review_match", "Can void or end a match, and see all of its cards")]
        constraints = [
            one_of("status", Status.values, message=_("That is not a status.")),
            one_of("source", Source.values, message=_("That is not a source.")),
            one_of("stakes", ["", *Stakes.values], message=_("Those are no stakes.")),
            check(
                "finished_has_time",
                ~models.Q(status=Status.FINISHED.value, finished_at=None),
                field="finished_at",
                message=_("A finished match needs a finish time."),
            ),
        ]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="match_due"
            ),
            models.Index(fields=["created_at"], name="match_newest"),
            models.Index(fields=["status", "created_at"], name="match_by_status"),
            models.Index(fields=["game_key", "created_at", "status"], name="match_by_game"),
            models.Index(
                fields=["game_key", "created_at"],
                condition=models.Q(status=Status.OPEN.value),
                name="match_open",
            ),
            models.Index(
                fields=["source", "created_at"], condition=FOUND_BY_SOURCE, name="match_by_source"
            ),
            models.Index(fields=["finished_at"], name="match_history"),
            models.Index(fields=["game_key", "finished_at"], name="match_game_history"),
            models.Index(fields=["variant_key", "finished_at"], name="match_variant_history"),
            models.Index(fields=["rated_people", "started_at"], name="match_by_rated_people"),
            models.Index(
                fields=["seed", "status"],
                condition=models.Q(shares_seed=True),
                name="match_by_seed",
            ),
        ]

    def __str__(self) -> str:
        return gettext("%(game)s match %(id)s") % {"game": self.game_key, "id": self.id}

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **kwargs: Any
    ) -> Self:
        """Load a match, keeping only the hash of its seed. `SeedField` reads the seed on demand."""
        match = super().from_db(db, field_names, values, **kwargs)
        match.hide_seed()
        return match

    def hide_seed(self) -> None:
        if "seed" in vars(self):
            self._seed_hash = seed_hash(vars(self).pop("seed"))

    @property
    def bot_levels(self) -> dict[int, Level]:
        """The level of the bot that would fill each seat, keyed by position."""
        levels = [Level(self.bot_level)] if self.bot_level else [Level.MEDIUM, Level.EASY]
        return dict(zip(range(self.seat_count), cycle(levels)))

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def is_void(self) -> bool:
        return self.status == Status.VOID

    @property
    def is_rated(self) -> bool:
        return self.stakes == Stakes.RATED and not self.counts_for_nothing

    @property
    def counts_for_nothing(self) -> bool:
        """Whether it is void or abandoned. Its `stakes` still say what it was played for."""
        return self.has_ended and not self.is_finished

    @property
    def stakes_in_words(self) -> str:
        if self.counts_for_nothing:
            return gettext("This match counts for nothing")
        return str(self.policy.stakes) or self.get_stakes_display()

    @property
    def is_offer(self) -> bool:
        """Whether it is a rematch that is still waiting for players."""
        return self.is_open and self.source == Source.REMATCH

    @property
    def is_quick(self) -> bool:
        return self.source == Source.QUICK

    @property
    def is_slow(self) -> bool:
        """Whether its clock is so long that its players needn't be online at the same time."""
        return self.clock is not None and self.clock >= SLOW_CLOCK

    @property
    def patience(self) -> timedelta | None:
        """How long the waiting room keeps the seat of someone who has closed its page.

        None means that the seat is kept for as long as the table is open.
        """
        return self.policy.patience if self.is_open and not self.is_slow else None

    @property
    def seed_hash(self) -> str | None:
        return (self._seed_hash or seed_hash(self.seed)) if self.checkable else None

    @property
    def takes_values(self) -> bool:
        """Whether players may add values to the shuffles.

        They can't if other tables get these cards.
        """
        return self.checkable and not self.shares_seed

    @property
    def policy(self) -> Policy:
        return POLICIES[self.source]

    @property
    def allows_hints(self) -> bool:
        return self.policy.hints and self.against_bots

    @property
    def allows_skipping(self) -> bool:
        """Whether its pauses can be skipped, which needs one person alone with the bots.

        A match that is played on another page, such as a room's hand, never allows it.
        """
        return self.against_bots and not self.policy.home

    @property
    def allows_chat(self) -> bool:
        return self.policy.chat and not self.against_bots

    @property
    def is_hinted(self) -> bool:
        return self.stakes == Stakes.HINTED

    @property
    def has_result(self) -> bool:
        """Whether it was played to a result, even if it has since been voided."""
        return self.is_finished or self.is_void

    @property
    def has_ended(self) -> bool:
        return not self.is_open and not self.is_playing

    def has_player(self, player: Player) -> bool:
        return self.seats.filter(player=player).exists()

    # These two are shorthands for the visibility module, which is built on the models.

    @property
    def revealed_seed(self) -> str | None:
        from games.records import visibility

        return visibility.revealed_seed(self)

    @property
    def is_open_to_visitors(self) -> bool:
        from games.records import visibility

        return visibility.is_open_to_visitors(self)
