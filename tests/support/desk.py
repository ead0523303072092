"""`fightcard desk`, as a process of its own, on loopback."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from fightcard.core.times import iso
from tests.support.git import ENVIRONMENT
from tests.support.leagues import Sandbox
from tests.support.serving import Serving

# The room's network is loopback itself, so that no test listens anywhere else.
ROOM = ("--room", "--address", "127.0.0.1")
_OFFLINE = {"FIGHTCARD_RELAYS": "no-relay", "FIGHTCARD_DISCORD_WEBHOOK": ""}


class Reply(NamedTuple):
    status: int
    body: bytes
    location: str | None

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()

    def ok(self):
        assert self.status == 200, self.text
        return self.json

    def refused(self, phrase, status=422):
        assert (self.status, phrase in self.text) == (status, True), self.text
        return self.json["faults"]


class OpenDesk(Serving):
    def request(self, method, path, body=None, **headers):
        with closing(HTTPConnection(urlsplit(self.address).netloc, timeout=120)) as connection:
            connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
            reply = connection.getresponse()
            return Reply(reply.status, reply.read(), reply.getheader("Location"))

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def post(self, path, data=None, key=None, **headers):
        signed = {"Authorization": f"Bearer {key}"} if key else {}
        return self.request("POST", path, json.dumps(data or {}), **signed, **headers)

    def do(self, action, **fields):
        return self.post("/do", {"action": action, **fields}, self.key)

    def hand_in(self, path, text, key=None):
        return self.post("/desk/hand-in", {"path": f"content/tournaments/{path}.toml", "text": text}, key)

    def key_of(self, fighter, **more):
        return self.post("/desk/code", {"fighter": fighter, **more}, self.key).ok()["link"].partition("key=")[2]

    def tournament(self, name):
        (found,) = (one for one in self.get("/data/league.json").json["tournaments"] if one["id"] == name)
        return found

    def open_matches(self, tournament="club"):
        matches = self.tournament(tournament)["matches"]
        return [match for match in matches if match["state"] != "played" and all(match["fighters"])]

    def until(self, path, phrase):
        """Wait for a page to hold a phrase."""
        eventually(lambda: phrase in self.get(path).text)


def eventually(is_so):
    give_up = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def sandbox_at(root):
    """A league that is on the disk already."""
    league = Sandbox.__new__(Sandbox)
    league.root = root
    return league


@contextmanager
def open_desk(root, *flags, now=None, program=("-m", "fightcard"), **variables):
    """Its keys go in `home`, beside the league."""
    home = root.with_name("home")
    homes = {name: str(home) for name in ("HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")}
    command = [sys.executable, *program, "desk", "-C", root, "--port", "0", "--no-browser", *flags]
    command += ["--now", iso(now)] if now else []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | ENVIRONMENT | homes | _OFFLINE | variables, **pipes) as process:
        desk = OpenDesk(process)
        try:
            desk.link = re.search(r"http://\S+", desk.wait_for("?key="))[0]
            desk.address, desk.key = desk.link.split("host/?key=")
            yield desk
        finally:
            process.terminate()
            desk.reader.join()
    assert "Traceback" not in desk.all_it_said(), desk.said
