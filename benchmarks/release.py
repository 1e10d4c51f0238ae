"""Release 0.1.0, read from Git's history, for the benchmarks that compare today's code with it."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

COMMIT = "ccf714005f0a0e3cdfc8e648c13f7793ea24ecc8"


def unpack(folder: Path) -> Path:
    root = Path(__file__).resolve().parent.parent
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=root)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return folder
