"""The system's own Firefox, which Playwright cannot drive, through its Marionette protocol."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.node.tools import unavailable

_PREFERENCES = {
    "marionette.port": 0,
    # Firefox asks its makers for updates and lists. With no names to look up, it reaches only loopback.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
_PATIENCE = 120


class Firefox:
    """Elements are named by CSS selectors, and waited for."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._ask("NewSession", timeouts={"implicit": _PATIENCE * 250})

    def go(self, address):
        self._ask("Navigate", url=address)

    def click(self, selector):
        self.run("document.querySelector(arguments[0])?.scrollIntoView({block: 'center'})", selector)
        self._ask("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        self._ask("ElementClear", id=self._find(selector))
        self._ask("ElementSendKeys", id=self._find(selector), text=str(text))

    def text(self, selector):
        return self._ask("GetElementText", id=self._find(selector))

    def run(self, script, *arguments):
        return self._ask("ExecuteScript", script=script, args=arguments)

    def _find(self, selector):
        (reference,) = self._ask("FindElement", using="css selector", value=selector).values()
        return reference

    def _ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, answer = self._receive()
        assert not error, error["message"]
        return answer.get("value")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or unavailable("Firefox is not installed")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, end = profile / "MarionetteActivePort", time.monotonic() + _PATIENCE
            while not (port.exists() and port.read_bytes()):
                assert process.poll() is None and time.monotonic() < end, "Firefox did not start"
                time.sleep(0.1)
            address = ("127.0.0.1", int(port.read_bytes()))
            with socket.create_connection(address, _PATIENCE) as connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
