from django import template
from django.conf import settings

from games.models import Player, SiteSettings

register = template.Library()


@register.simple_tag
def site_settings() -> SiteSettings:
    """This is a tag because mail and error pages are rendered without context processors."""
    return SiteSettings.last_read()


@register.filter
def lets_in(site: SiteSettings, user: object) -> bool:
    return site.lets_in(user if isinstance(user, Player) else None)


@register.simple_tag
def site_languages() -> list[tuple[str, str]]:
    """Each under its own name, which Django's tag would translate."""
    return list(settings.LANGUAGES)
