"""The ways in which a notification reaches a player."""

from games.notifications.channels.base import Channel
from games.notifications.channels.inbox import Inbox
from games.notifications.channels.mail import Mail
from games.notifications.channels.push import Push

CHANNELS: dict[str, Channel] = {each.key: each for each in (Inbox(), Push(), Mail())}
