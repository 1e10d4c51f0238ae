"""The wheel must run on its own, away from the checkout."""

import re
import subprocess
import sys
import venv

from tests.commands.test_serve import fetch
from tests.server import ROOT, Server


def test_the_wheel_serves_styled_pages_from_a_new_environment(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("cardsite-*.whl")
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    install = ["install", "--no-compile", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*pip, "--python", programs / "python", *install], check=True)

    with Server(tmp_path, command=[str(programs / "cardsite")]) as server:
        pages = [fetch(server.url + path).read().decode() for path in ("/", "/rules/hearts/")]
        files = set(re.findall(r'(?:href|src)="(/static/[^"#]+|/deck.svg)', "".join(pages)))
        assert {fetch(server.url + path).headers.get_content_type() for path in files} == {
            "text/css",
            "text/javascript",
            "image/svg+xml",
        }
    assert "shoot the" in pages[1]
    assert server.log.read_text() == ""
