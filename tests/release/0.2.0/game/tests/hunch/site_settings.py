from cardsite.settings import *  # noqa: F403
from cardsite.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.hunch"]
