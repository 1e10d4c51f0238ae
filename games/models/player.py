from collections.abc import Collection, Iterable
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import Range
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.names import SHORTEST_NAME, literal_key, name_key, tidy_name
from games.models import emblems
from games.models.constraints import Constrained, check, one_of, unique
from games.models.lookalikes import folded_skeleton, skeleton
from games.models.names import LONGEST_NAME, NAME_LENGTH, validate_name
from games.models.powers import HasPowers
from games.models.preferences import HasPreferences, Pace, Theme
from games.models.preferences import language_choices as language_choices  # For a migration.

NAME_TAKEN = _("That name is taken.")
NAME_TOO_ALIKE = _("That name looks too like another player's.")
_FROM_THE_NAME = {
    "name_key": name_key,
    "name_skeleton": skeleton,
    "folded_skeleton": folded_skeleton,
}


class NameKeyField(models.TextField[str | None, str | None]):
    """Follows the name on every insert, bulk ones too. SQLite can't fold case beyond ASCII."""

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        if add:
            setattr(model_instance, self.attname, _FROM_THE_NAME[self.name](model_instance.name))
        return super().pre_save(model_instance, add)


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player with this name, however it is typed. The queryset has at most one row."""
        return self.filter(name_key=self.key_for(name))

    def admins(self) -> models.QuerySet["Player"]:
        """The active superusers. When there are none, the site offers its setup link again."""
        return self.filter(is_superuser=True, is_active=True)

    def key_for(self, name: str) -> str:
        """The key under which a typed name is stored, or would be.

        Release 0.1.0 could store two names that differ only in an apostrophe or a joiner. One of
        them keeps its literal key, and is found by its own spelling.
        """
        key, literal = name_key(name), literal_key(name)
        return literal if literal != key and self.filter(name_key=literal).exists() else key

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=tidy_name(name), **fields)
        player.set_password(password)
        player.save(using=self._db)
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        self.model(name=name).validate_constraints()  # `createsuperuser` checks only the field.
        return self.create_user(name, password, is_staff=True, is_superuser=True)


class Player(Constrained, AbstractBaseUser, HasPowers, HasPreferences):
    name = models.CharField(
        _("name"),
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField(editable=False)
    # Null only in a row that was loaded raw, as from a fixture of release 0.1.0.
    name_skeleton = NameKeyField(editable=False, null=True)
    folded_skeleton = NameKeyField(editable=False, null=True)
    lookalike_number = models.PositiveIntegerField(
        default=0,
        db_default=0,
        editable=False,
        help_text=_("Above 0 for a name that was stored before look-alikes were refused."),
    )
    is_bot = models.BooleanField(
        _("bot account"),
        default=False,
        help_text=_("A program plays. It is chosen at sign-up, for good."),
    )
    is_guest = models.BooleanField(
        _("guest"), default=False, help_text=_("It has no password yet, and is on no leaderboard.")
    )
    browser_key = models.CharField(
        max_length=64,
        blank=True,
        editable=False,
        help_text="A hash that tells a guest's double tap.",
    )
    last_seen_at = models.DateTimeField(_("last seen"), null=True, blank=True, editable=False)
    is_active = models.BooleanField(_("active"), default=True)
    joined_at = models.DateTimeField(_("joined at"), default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    login_epoch = models.PositiveIntegerField(
        default=0, editable=False, help_text=_("Raising it ends all of the player's sessions.")
    )

    email = models.EmailField(
        _("e-mail address"), blank=True, help_text=_("For a lost password, and for notifications.")
    )

    chosen_emblem = models.CharField(
        max_length=40,
        blank=True,
        default="",
        db_default="",
        editable=False,
        help_text="Empty until the player picks another than the generated one.",
    )
    muted = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="+")
    """Those whom this player has blocked."""

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        verbose_name, verbose_name_plural = _("player"), _("players")
        permissions = [("suspend_player", "Can suspend and reinstate a player")]
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_active=False), name="player_inactive"
            ),
            models.Index(fields=["id"], condition=models.Q(is_bot=True), name="player_bots"),
            models.Index(
                fields=["joined_at"],
                condition=models.Q(is_guest=True, deleted_at=None),
                name="player_guests",
            ),
        ]
        constraints = [
            check(
                "name_length",
                models.Q(Range(Length("name"), (SHORTEST_NAME, LONGEST_NAME))),
                field="name",
                message=NAME_LENGTH,
            ),
            check(
                "guest_is_a_person",
                models.Q(is_guest=False)
                | models.Q(is_bot=False, is_staff=False, is_superuser=False),
                field="is_staff",
                message=_("A guest can't be staff, or a bot account."),
            ),
            one_of("theme", Theme.values, message=_("That is not a theme.")),
            one_of("pace", Pace.values, message=_("That is not a speed.")),
            unique("name_key", field="name", message=NAME_TAKEN),
            unique("name_skeleton", "lookalike_number", field="name", message=NAME_TOO_ALIKE),
            unique("folded_skeleton", "lookalike_number", field="name", message=NAME_TOO_ALIKE),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save, and derive the name's keys again only if the name has changed.

        That way, an old account whose name looks like another's can always be saved.
        """
        fields = kwargs.get("update_fields")
        if (fields is None or "name" in fields) and self._has_new_name():
            for field, derive in _FROM_THE_NAME.items():
                setattr(self, field, derive(self.name))
            self.lookalike_number = 0
            if fields is not None:
                kwargs["update_fields"] = {*fields, *_FROM_THE_NAME, "lookalike_number"}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.name])

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.login_epoch}"

    @property
    def access(self) -> tuple[object, ...]:
        """When any of this changes, the player's logins end."""
        return self.password, self.login_epoch, self.is_active

    @classmethod
    def access_of(cls, ids: Iterable[int]) -> dict[int, tuple[object, ...]]:
        """Each one's `access` as it is stored now."""
        rows = cls.objects.filter(pk__in=ids).order_by()
        found = rows.values_list("pk", "password", "login_epoch", "is_active")
        return {row[0]: row[1:] for row in found}

    @property
    def emblem(self) -> emblems.Emblem:
        if self.deleted_at:
            return emblems.NOBODY
        return emblems.EMBLEMS.get(self.chosen_emblem) or emblems.generated(self.pk)

    @property
    def is_suspended(self) -> bool:
        return not self.is_active and not self.deleted_at

    @property
    def unfinished_matches(self) -> int:
        return self.seats.filter(match__finished_at=None).exclude(absence="left").count()

    def blocks_between(self, others: Iterable["Player"]) -> models.QuerySet[Any]:
        """The blocks between this player and the others, in either direction."""
        either_way = models.Q(from_player=self, to_player__in=others) | models.Q(
            to_player=self, from_player__in=others
        )
        return Player.muted.through.objects.filter(either_way)

    def clean(self) -> None:
        if self._has_new_name():
            self.name = tidy_name(self.name)

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        """Also check a new name against other players' keys, which are on no form."""
        skipped = set(exclude or ())
        super().validate_constraints(skipped | _FROM_THE_NAME.keys())
        if "name" not in skipped and self._has_new_name() and (clash := self.name_clash()):
            raise ValidationError({"name": clash})

    def name_clash(self) -> ValidationError | None:
        """An error if another player has this name or one that looks like it, and otherwise
        None."""
        others = Player.objects.exclude(pk=self.pk)
        if others.filter(name_key__in=[name_key(self.name), literal_key(self.name)]).exists():
            return ValidationError(NAME_TAKEN, code="name_taken")
        as_written = models.Q(name_skeleton=skeleton(self.name))
        as_folded = models.Q(folded_skeleton=folded_skeleton(self.name))
        if others.filter(as_written | as_folded).exists():
            return ValidationError(NAME_TOO_ALIKE, code="name_too_alike")
        return None

    def _has_new_name(self) -> bool:
        return self._state.adding or not Player.objects.filter(pk=self.pk, name=self.name).exists()
