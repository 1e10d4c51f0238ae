import os

from playwright.sync_api import expect

from tests.server import QuickServer
from tests.translation.pseudo import PSEUDO, compile_pseudo_language

SETTINGS = """
from tests.quick_settings import *
LANGUAGES = [("en", "English"), ({language!r}, "Pseudo")]
LOCALE_PATHS = [{folder!r}]
"""


def test_what_a_script_writes_is_in_the_pages_language(visit, tmp_path):
    compile_pseudo_language(tmp_path)
    (tmp_path / "two_languages.py").write_text(
        SETTINGS.format(language=PSEUDO, folder=str(tmp_path))
    )
    server = QuickServer(tmp_path)
    server.env["DJANGO_SETTINGS_MODULE"] = "two_languages"
    server.env["PYTHONPATH"] += f"{os.pathsep}{tmp_path}"
    with server:
        ann = visit("Ann", site=server)
        ann.play_bots("Rock Paper Scissors")
        ann.context.add_cookies([{"name": "django_language", "value": PSEUDO, "url": server.url}])
        ann.page.reload()
        expect(ann.page).to_have_title("● «Your turn» · «Rock Paper Scissors» · Cardsite")
        ann.page.goto("about:blank")
