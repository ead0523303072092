"""`fightcard serve`, as a process of its own."""

import os
import queue
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

from fightcard.core.times import iso


class Serving:
    def __init__(self, process):
        self.process, self.said, self._lines = process, "", queue.Queue()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def wait_for(self, phrase):
        """The next line that holds it."""
        while (line := self._lines.get(timeout=120)) is not None:
            self.said += line
            if phrase in line:
                return line
        raise AssertionError(self.said)

    def all_it_said(self):
        """Call this once the process has ended."""
        self.said += "".join(filter(None, self._lines.queue))
        return self.said


@contextmanager
def serving(league, now, *flags):
    """Its scratch folders go in `scratch`, beside the league."""
    scratch = league.root.with_name("scratch")
    scratch.mkdir()
    command = [sys.executable, "-m", "fightcard", "serve", "-C", league.root, "--port", "0", "--now", iso(now), *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **pipes) as process:
        server = Serving(process)
        try:
            server.address = re.search(r"http://\S+", server.wait_for("Serving at"))[0]
            yield server
        finally:
            process.terminate()
            server.reader.join()
