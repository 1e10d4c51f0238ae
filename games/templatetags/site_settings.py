from django import template

from games.models import Player, SiteSettings

register = template.Library()


@register.simple_tag
def site_settings() -> SiteSettings:
    """This is a tag because mail and error pages are rendered without context processors."""
    return SiteSettings.last_read()


@register.filter
def lets_in(site: SiteSettings, user: object) -> bool:
    return site.lets_in(user if isinstance(user, Player) else None)
