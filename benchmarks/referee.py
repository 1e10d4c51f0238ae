#!/usr/bin/env python3
"""Peak memory of `cardsite referee` on a file, and on one ten times as long.

The records are synthetic. The last line is JSON with the ratio of the two peaks.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

RECORDS = 20_000
MANAGE = Path(__file__).parent.parent / "manage.py"


def peak_kilobytes(records: int) -> int:
    rng = Random(0)
    with tempfile.TemporaryFile("w+") as file:
        for _ in range(records):
            players = [
                {"name": name, "choices": rng.choices(["rock", "paper", "scissors"], k=9)}
                for name in ("Ann", "Bob")
            ]
            print(json.dumps({"game": "rps", "players": players}), file=file)
        file.seek(0)
        command = [sys.executable, str(MANAGE), "referee"]
        process = subprocess.Popen(command, stdin=file, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The referee failed.")
    print(f"{records:,} records: {usage.ru_maxrss:,} KB")
    return usage.ru_maxrss


if __name__ == "__main__":
    short, long = peak_kilobytes(RECORDS), peak_kilobytes(10 * RECORDS)
    print(json.dumps({"memory_ratio": round(long / short, 3)}))
