"""The site's settings, cut off from the environment and from the user's data folder."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # As in the `cardsite` command, and before anything large is loaded.

for name in [
    name for name in os.environ if name.startswith(("CARDSITE_", "DATABASE_URL", "EMAIL_URL"))
]:
    del os.environ[name]
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
os.environ["CARDSITE_DATA"] = tempfile.mkdtemp(prefix="cardsite-tests-")
atexit.register(shutil.rmtree, os.environ["CARDSITE_DATA"], ignore_errors=True)

from cardsite.settings import *  # noqa: E402, F403
from cardsite.settings import ALLOWED_HOSTS, CARDSITE_DATA, DATABASES  # noqa: E402

if "DATABASE_URL" in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": f"test_{os.getpid()}"}
else:
    # A file, as on a real site: threads can't share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(CARDSITE_DATA / "test.sqlite3")}
    # A test's many savepoints would spill into files, and push out the prepared statements.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA temp_store=MEMORY"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
ALLOWED_HOSTS.insert(0, "testserver")  # Django would put it last, after 260 others.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CARDSITE_BACKUPS = None
CARDSITE_BOT_DELAY = 0
CARDSITE_PUZZLES = 0
CARDSITE_RATE_LIMITS = False
WHITENOISE_AUTOREFRESH = True  # Or every test client would first list all of the static files.
