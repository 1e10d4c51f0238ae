"""The real settings, less the costs that most tests of a real server have no use for."""

import gc
import os

from cardsite.settings import *  # noqa: F403
from cardsite.settings import DATABASES, TEMPLATES
from tests import workers
from tests.compiled_templates import CompiledTemplates

gc.set_threshold(500_000)  # Starting makes many objects and no garbage, and `serve` sweeps later.

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TEMPLATES[1]["OPTIONS"]["bytecode_cache"] = CompiledTemplates(os.environ["TEST_RUN_FOLDER"])
if "init_command" in DATABASES["default"]["OPTIONS"]:
    # A commit still outlives a killed process. Only a power cut could lose it.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

workers.hurry()
# This process is already measured. A worker that was too would warn in the log that it had stopped.
os.environ.pop("COVERAGE_PROCESS_CONFIG", None)
