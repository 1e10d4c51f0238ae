"""Which kinds a player gets by which channel."""

from collections.abc import Collection, Mapping

from django.utils.translation import get_language

from games.models import Player
from games.notifications.channels import CHANNELS
from games.notifications.models import Kind, MailAddress, OptOut
from games.transactions import writing


def kinds_by_channel(player: Player) -> dict[str, list[str]]:
    off = set(player.opt_outs.values_list("channel", "kind"))
    return {key: [kind for kind in Kind.values if (key, kind) not in off] for key in CHANNELS}


def choose(player: Player, chosen: Mapping[str, Collection[str]]) -> None:
    """A channel that is left out stays as it is. Mail will be written in the active language."""
    opt_outs = [
        OptOut(player=player, channel=key, kind=kind)
        for key, kinds in chosen.items()
        for kind in Kind.values
        if kind not in kinds
    ]
    with writing():
        player.opt_outs.filter(channel__in=list(chosen)).delete()
        OptOut.objects.bulk_create(opt_outs, ignore_conflicts=True)
        MailAddress.objects.filter(player=player).update(language=get_language())
