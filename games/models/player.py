from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import Range
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.names import SHORTEST_NAME, name_key, tidy_name
from games.models.constraints import Constrained, check, one_of, unique
from games.models.names import LONGEST_NAME, NAME_LENGTH, validate_name

NAME_TAKEN = _("That name is taken.")


class Theme(models.TextChoices):
    SYSTEM = "system", _("As on this device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Pace(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class NameKeyField(models.TextField[str, str]):
    """Follows the name on every insert, bulk ones too. SQLite can't fold case beyond ASCII."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = name_key(model_instance.name)
        setattr(model_instance, self.attname, key)
        return key


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """However it is spelt, so there is one at most."""
        return self.filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=tidy_name(name), **fields)
        player.set_password(password)
        player.save(using=self._db)
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        return self.create_user(name, password, is_staff=True, is_superuser=True)


class Player(Constrained, AbstractBaseUser, PermissionsMixin):
    name = models.CharField(
        _("name"),
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField(editable=False)
    is_bot = models.BooleanField(
        _("bot account"),
        default=False,
        help_text=_("A program plays. It is chosen at sign-up, for good."),
    )
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(
        _("staff"), default=False, help_text=_("May enter the admin site.")
    )
    joined_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    login_epoch = models.PositiveIntegerField(
        default=0, editable=False, help_text=_("Raising it ends all of the player's sessions.")
    )

    email = models.EmailField(
        _("e-mail address"), blank=True, help_text=_("For a lost password, and for notifications.")
    )

    theme = models.CharField(_("theme"), max_length=6, choices=Theme, default=Theme.SYSTEM)
    four_colours = models.BooleanField(
        _("four-colour deck"), default=False, help_text=_("Clubs are green, and diamonds blue.")
    )
    sound = models.BooleanField(
        _("sound"), default=False, help_text=_("A soft chime when it is your turn.")
    )
    pace = models.CharField(
        _("bot speed"),
        max_length=6,
        choices=Pace,
        default=Pace.NORMAL,
        help_text=_("Among friends, the bots go at the slowest speed that anyone has chosen."),
    )
    muted = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="+")

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        permissions = [("suspend_player", "Can suspend and reinstate a player")]
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_active=False), name="player_inactive"
            ),
            models.Index(fields=["id"], condition=models.Q(is_bot=True), name="player_bots"),
        ]
        constraints = [
            check(
                "name_length",
                models.Q(Range(Length("name"), (SHORTEST_NAME, LONGEST_NAME))),
                field="name",
                message=NAME_LENGTH,
            ),
            one_of("theme", Theme.values, message=_("That is not a theme.")),
            one_of("pace", Pace.values, message=_("That is not a speed.")),
            unique("name_key", field="name", message=NAME_TAKEN),
        ]

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.name])

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.login_epoch}"

    @property
    def access(self) -> tuple[object, ...]:
        """When any of this changes, the player's logins end."""
        return self.password, self.login_epoch, self.is_active

    @property
    def is_suspended(self) -> bool:
        return not self.is_active and not self.deleted_at

    def clean(self) -> None:
        self.name = tidy_name(self.name)

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        """No form shows the key, so it is checked whenever the name is."""
        self.name_key = name_key(self.name)
        skipped = set(exclude or ())
        super().validate_constraints(skipped if "name" in skipped else skipped - {"name_key"})
