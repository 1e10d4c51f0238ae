"""A quick server with the sample game. The game's own settings must stand alone in a release."""

from tests.quick_settings import *  # noqa: F403
from tests.quick_settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.hunch"]
