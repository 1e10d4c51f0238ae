from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = sorted(
    HERE / kept.name.removesuffix(".sqlite3.xz") for kept in HERE.glob("*.sqlite3.xz")
)

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
