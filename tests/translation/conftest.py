import pytest
from django.utils import translation

from tests.translation.pseudo import PSEUDO, compile_pseudo_language


@pytest.fixture(scope="session")
def locale_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("locale")


@pytest.fixture(scope="session")
def catalogs(locale_folder):
    return compile_pseudo_language(locale_folder)


@pytest.fixture(autouse=True)
def _languages(settings, catalogs, locale_folder):
    settings.LOCALE_PATHS = [locale_folder]
    settings.LANGUAGES = [("en", "English"), ("de", "German"), (PSEUDO, "Pseudo")]
    yield
    translation.deactivate()  # A test client's request leaves its language active.
