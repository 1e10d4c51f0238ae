"""A real `cardsite serve`, on a loopback port and a data folder of its own."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def environment(data, **more):
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return (
        env
        | {"CARDSITE_DATA": str(data), "CARDSITE_BOT_DELAY": "0", "CARDSITE_RATE_LIMITS": "off"}
        | more
    )


def run(*args, data, stdin=None, **env):
    return subprocess.run(
        [*MANAGE, *args], env=environment(data, **env), input=stdin, capture_output=True, timeout=60
    )


class Server:
    def __init__(self, folder, command=MANAGE, host="127.0.0.1", **env):
        self.folder, self.data, self.log = folder, folder / "data", folder / "server.log"
        self.command, self.host, self.port = command, host, 0
        self.env = environment(self.data, **env)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--host", self.host, "--port", str(self.port)],
                cwd=self.folder,
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                # A shell's background jobs inherit Ctrl-C as ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        address = re.search(r"http://\S+:(\d+)/", self.greeting)
        assert address, self.log.read_text()
        self.port = int(address[1])

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdout.close()
