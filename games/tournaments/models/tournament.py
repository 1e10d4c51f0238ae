from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Player
from games.models.constraints import Constrained, check, one_of
from games.models.game_choice import StoresGame
from games.models.match import ID_LENGTH, SLOW_CLOCK, new_match_id
from games.tournaments.formats import Knockout, League

LONGEST_NAME = 80


class Format(models.TextChoices):
    LEAGUE = "league", _("League")
    KNOCKOUT = "knockout", _("Knock-out")


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("tournament", "Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", pgettext_lazy("tournament", "Finished")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (Status.OPEN, Status.PLAYING)


class Cancellation(models.TextChoices):
    ORGANISER = "organiser", _("The organiser cancelled this tournament.")
    ADMIN = "admin", _("An admin cancelled this tournament.")
    TOO_FEW = "too_few", _("This tournament was cancelled, because too few had entered.")
    NO_ORGANISER = (
        "no_organiser",
        _("This tournament was cancelled, because its organiser has gone."),
    )
    IDLE = "idle", _("This tournament was cancelled, because nobody started its next round.")


class Tournament(StoresGame, Constrained):
    id = models.CharField(
        primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False
    )
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    organiser = models.ForeignKey(
        Player, models.PROTECT, related_name="organised_tournaments", verbose_name=_("organiser")
    )
    game_key = models.CharField(_("game"), max_length=20)
    option_values = models.JSONField(_("options"), default=dict, blank=True)
    format = models.CharField(_("format"), max_length=10, choices=Format)
    seat_count = models.PositiveSmallIntegerField(_("seats at a table"))
    round_count = models.PositiveSmallIntegerField(
        _("rounds"), null=True, blank=True, help_text=_("A knock-out has as many as it takes.")
    )
    duplicate = models.BooleanField(_("duplicate"), default=False)
    clock = models.PositiveIntegerField(_("clock"), help_text=_("Seconds for each move."))
    private = models.BooleanField(_("private"), default=False)
    allows_bot_accounts = models.BooleanField(_("open to bot accounts"), default=False)
    starts_at = models.DateTimeField(
        _("set to start"), null=True, blank=True, help_text=_("Without it, it is started by hand.")
    )
    break_seconds = models.PositiveIntegerField(
        _("break"), null=True, blank=True, help_text=_("Without it, rounds are started by hand.")
    )

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    cancellation = models.CharField(
        _("cancellation"), max_length=12, choices=Cancellation, blank=True
    )
    is_paused = models.BooleanField(_("paused"), default=False)
    round_number = models.PositiveSmallIntegerField(
        default=0, help_text="Of the latest round that has been paired."
    )
    is_mid_round = models.BooleanField(default=False)
    next_round_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty during a round, and while the organiser is awaited."
    )
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    active_at = models.DateTimeField(
        default=timezone.now, help_text="When someone last acted, or a round last ended."
    )
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("tournament"), _("tournaments")
        default_permissions = ()
        indexes = [
            models.Index(fields=["created_at"], name="tournament_newest"),
            models.Index(fields=["status", "ended_at"], name="tournament_by_status"),
        ]
        constraints = [
            check("has_name", ~models.Q(name=""), field="name", message=_("Give it a name.")),
            one_of("format", Format.values, message=_("That is not a format.")),
            one_of("status", Status.values, message=_("That is not a status.")),
            check(
                "only_leagues_have_rounds",
                models.Q(format="league", round_count__isnull=False, round_count__gte=1)
                | models.Q(format="knockout", round_count__isnull=True, duplicate=False),
                field="round_count",
                message=_("A league has a number of rounds, and only a league can be duplicate."),
            ),
            check(
                "cancelled_for_a_reason",
                models.Q(status="cancelled", cancellation__in=Cancellation.values)
                | (~models.Q(status="cancelled") & models.Q(cancellation="")),
                field="cancellation",
                message=_("A cancellation and its reason go together."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def rules(self) -> League | Knockout:
        """The format that pairs and scores this tournament."""
        if self.round_count is None:
            return Knockout(self.seat_count)
        return League(self.seat_count, self.round_count, self.duplicate)

    @property
    def is_league(self) -> bool:
        return self.format == Format.LEAGUE

    @property
    def is_slow(self) -> bool:
        return self.clock >= SLOW_CLOCK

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
    def has_ended(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def is_due(self) -> bool:
        """Whether it is time to pair a round."""
        return self.next_round_at is not None and self.next_round_at <= timezone.now()

    @property
    def takes_entries(self) -> bool:
        """Whether players can enter. A league takes entries until its last round is paired."""
        return self.is_open or (self.is_playing and self.round_number < (self.round_count or 0))

    @property
    def fewest_entrants(self) -> int:
        """How many entrants it needs to start. Duplicate play needs enough for a second table."""
        return self.seat_count + 1 if self.duplicate else 2
