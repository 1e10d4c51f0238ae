"""For a real server whose clock is ahead by as many seconds as a file says."""

import os
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from tests.quick_settings import *  # noqa: F403

_file, _real_now = Path(os.environ["CLOCK_FILE"]), timezone.now
timezone.now = lambda: _real_now() + timedelta(seconds=int(_file.read_text()))
