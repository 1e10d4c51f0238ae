"""For a real server that also speaks the pseudo-language, compiled into its data folder."""

from tests.quick_settings import *  # noqa: F403
from tests.quick_settings import CARDSITE_DATA, FORMAT_MODULE_PATH, LANGUAGES, LOCALE_PATHS

LANGUAGES = [*LANGUAGES, ("qaa", "Pseudo")]
LOCALE_PATHS = [*LOCALE_PATHS, CARDSITE_DATA / "locale"]
FORMAT_MODULE_PATH = [FORMAT_MODULE_PATH, "tests.translation.formats"]
