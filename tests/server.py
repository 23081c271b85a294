"""The real server in a process of its own. Django's `live_server` has no websockets."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE = 90  # seconds


class Server:
    """`misfire serve` on a free port of the loopback. It keeps that port when it is restarted."""

    def __init__(self, *arguments, command=MANAGE, cwd=ROOT, **environment):
        self.port = 0
        self._command = [*command, "serve", *arguments]
        self._cwd = cwd
        self._environment = os.environ | {name: str(value) for name, value in environment.items()}

    def __enter__(self):
        self._errors = TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        print(self.errors(), file=sys.stderr)  # pytest shows it beside a failure
        self._errors.close()

    def start(self):
        self._process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            cwd=self._cwd,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        with ThreadPoolExecutor() as reader:
            try:
                greeting = reader.submit(self._process.stdout.readline).result(PATIENCE)
                address = re.search(r"http://\S+:(\d+)", greeting)
                assert address, f"the server did not start:\n{self.errors()}"
            except BaseException:
                self._process.kill()
                raise
        self.url, self.port = address[0], int(address[1])

    def kill(self):
        """With no chance to tidy up, as in a power cut."""
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()
