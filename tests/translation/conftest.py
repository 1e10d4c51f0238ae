import pytest
from django.conf import settings
from django.test import override_settings
from django.utils import translation

from cardsite.extraction import DOMAINS
from tests.translation.pseudo import PSEUDO, compile_pseudo_language, marked


@pytest.fixture(scope="session")
def locale_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("locale")


@pytest.fixture(scope="session")
def catalogs(locale_folder):
    compile_pseudo_language(locale_folder)
    return {domain: marked(domain) for domain in DOMAINS}


@pytest.fixture(scope="module")
def _pseudo_language(catalogs, locale_folder):
    """For a whole file, since Django reads every catalogue again when these settings change."""
    with override_settings(
        LOCALE_PATHS=[locale_folder, *settings.LOCALE_PATHS],
        LANGUAGES=[*settings.LANGUAGES, (PSEUDO, "Pseudo")],
    ):
        yield


@pytest.fixture(autouse=True)
def _languages(_pseudo_language):
    yield
    translation.deactivate()  # A test client's request leaves its language active.
