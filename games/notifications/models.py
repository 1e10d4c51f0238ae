from collections.abc import Collection
from datetime import timedelta
from functools import cache, reduce
from operator import or_
from typing import Self
from urllib.parse import urlsplit
from uuid import uuid4

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.http import is_same_domain
from django.utils.translation import gettext_lazy as _

from games.models import Attendance, Match, Player, Reservation, Seat
from games.models.constraints import check, unique
from games.models.match import Status

PUSH_HOSTS = {
    "fcm.googleapis.com": "Chrome / Android",
    "jmt17.google.com": "Chromium",
    "updates.push.services.mozilla.com": "Firefox",
    ".push.apple.com": "Safari / iPhone / iPad",
    ".notify.windows.com": "Edge",
}
"""The known push services, and the browsers that use each. A leading dot covers subdomains."""
LONGEST_ENDPOINT = 2000


class Kind(models.TextChoices):
    YOUR_TURN = "your_turn", _("It is your turn")
    TIME_LOW = "time_low", _("You have little time left")
    CHALLENGE = "challenge", _("Someone challenges you")
    TABLE_FILLED = "table_filled", _("Your table has filled")
    ROUND_STARTED = "round_started", _("A round of your tournament has started")
    RESULT = "result", _("A match has a result")


START_KINDS = (Kind.TABLE_FILLED, Kind.ROUND_STARTED)
TURN_KINDS = (Kind.YOUR_TURN, Kind.TIME_LOW)


def is_live(match: Match) -> bool:
    """Whether the match has a clock that is short enough to be played in one sitting."""
    return match.clock is not None and not match.is_slow


def looked_at() -> Exists:
    """Selects rows whose `player` is looking at the table of their `match`."""
    looking = Attendance.objects.looking()
    return Exists(looking.filter(match=OuterRef("match"), player=OuterRef("player")))


@cache
def _still_applies(kinds: frozenset[str]) -> Q:
    """Building this takes longer than the query does, so it is built once."""
    mine = {"match": OuterRef("match"), "player": OuterRef("player")}
    unmoved = Seat.objects.filter(
        **mine, turn=OuterRef("turn"), absence="", match__status=Status.PLAYING
    )
    invited = Reservation.objects.held().filter(
        **mine, invited_by=OuterRef("sender"), match__status=Status.OPEN
    )
    blocked = Player.objects.filter(pk=OuterRef("player"), muted=OuterRef("sender"))
    rules = {
        TURN_KINDS: Q(Exists(unmoved.filter(to_move=True))),
        START_KINDS: Q(Exists(unmoved)),
        (Kind.CHALLENGE,): Q(Exists(invited), ~Exists(blocked), sender__is_active=True),
        (Kind.RESULT,): Q(match__status=Status.FINISHED),
    }
    asked = ((sorted(kinds.intersection(group)), rule) for group, rule in rules.items())
    return reduce(or_, (Q(rule, kind__in=group) for group, rule in asked if group))


class NotificationQuerySet(models.QuerySet["Notification"]):
    def standing(self, kinds: Collection[str] = Kind.values) -> Self:
        """The notifications of these kinds that still apply.

        This is read from the match, so no move has to clear one.
        """
        return self.filter(_still_applies(frozenset(kinds)))

    def inbox(self, player: Player) -> Self:
        return self.standing().filter(player=player, is_listed=True).order_by("-created_at", "pk")

    def unread(self) -> Self:
        return self.filter(is_read=False)

    def with_tables(self) -> Self:
        """Prefetch everything that is needed to put them into words."""
        seats = models.Prefetch("match__seats", Seat.objects.select_related("player"))
        return self.select_related("match", "player", "sender").prefetch_related(seats)


class Notification(models.Model):
    """A notification stores no text.

    `wording.py` writes that for each reader, in their language.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(
        Player,
        models.CASCADE,
        related_name="notifications",
        db_index=False,
        verbose_name=_("player"),
    )
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", verbose_name=_("match"))
    turn = models.PositiveIntegerField(
        null=True, blank=True, help_text="The seat's count of moves. The next move clears it."
    )
    sender = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="+", help_text="The challenger."
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    is_listed = models.BooleanField(_("in the inbox"), default=False)
    is_read = models.BooleanField(_("read"), default=False)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("notification"), _("notifications")
        default_permissions = ("view",)
        indexes = [models.Index(fields=["created_at"], name="notification_newest")]
        constraints = [
            unique("player", "match", "kind", message=_("The player has already been told."))
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return self.match.get_absolute_url()

    @property
    def seat(self) -> Seat | None:
        """The player's own seat. Someone who has been challenged has none yet."""
        seats = self.match.seats.all()
        return next((seat for seat in seats if seat.player_id == self.player_id), None)

    @property
    def time_left(self) -> timedelta | None:
        """The time left on the player's clock, if it is running."""
        seat = self.seat
        return seat.due_at - timezone.now() if seat and seat.due_at else None


class OptOut(models.Model):
    """One kind that a player has switched off for one channel. Everything else is on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="opt_outs", db_index=False)
    channel = models.CharField(max_length=10)
    kind = models.CharField(max_length=20, choices=Kind)

    class Meta:
        default_permissions = ()
        constraints = [unique("player", "channel", "kind", message=_("That is already off."))]

    def __str__(self) -> str:
        return f"No {self.kind} by {self.channel}"


class PushSubscription(models.Model):
    """One browser or device. It lasts as long as the login or the token that made it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="push_subscriptions", verbose_name=_("player")
    )
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True, help_text="It is secret.")
    p256dh = models.CharField(max_length=88, help_text="The browser's public key.")
    auth = models.CharField(max_length=24, help_text="The browser's authentication secret.")
    language = models.CharField(_("language"), max_length=35)
    session_key = models.CharField(max_length=40, blank=True)
    token_key = models.CharField(max_length=25, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    pushed_at = models.DateTimeField(_("last push"), null=True, blank=True)
    error = models.CharField(_("last error"), max_length=100, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("push subscription"), _("push subscriptions")
        default_permissions = ("view",)
        ordering = ["-created_at", "pk"]

    def __str__(self) -> str:
        return self.service

    @property
    def service(self) -> str:
        """The push service's host, which is the only part of the endpoint that may be shown."""
        return urlsplit(self.endpoint).netloc

    @property
    def browser(self) -> str:
        """The kind of browser, as far as its push service reveals it."""
        known = (name for host, name in PUSH_HOSTS.items() if is_same_domain(self.service, host))
        return next(known, self.service)


class VapidKey(models.Model):
    """The one key pair that signs the site's pushes. Every subscription is tied to it.

    It is in the database so that all servers share it, and a backup holds it.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    private = models.CharField(max_length=43)
    public = models.CharField(max_length=87)

    class Meta:
        default_permissions = ()
        constraints = [check("one_row", Q(id=1), field="id", message=_("There is one row."))]

    def __str__(self) -> str:
        return self.public


class MailAddress(models.Model):
    """An address at which a player has asked for mail.

    It is deleted when `Player.email` changes.
    """

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="mail_address"
    )
    email = models.EmailField()
    is_confirmed = models.BooleanField(default=False)
    language = models.CharField(max_length=35)
    origin = models.TextField(help_text="For links, on a site that has no CARDSITE_URL.")
    asked_at = models.DateTimeField()
    confirm_key = models.CharField(max_length=32, unique=True)
    unsubscribe_key = models.CharField(max_length=32, unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Address of player {self.pk}"
