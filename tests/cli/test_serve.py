import os
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support.leagues import after
from tests.support.serving import serving


def get(server, path, **headers):
    with closing(HTTPConnection(urlsplit(server.address).netloc, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode(), reply.headers


def test_it_shows_what_is_due_on_loopback_and_leaves_nothing_behind(league):
    league.duel().hand_in(1)
    before = league.files()
    with serving(league, after(1)) as server:
        assert server.address.startswith("http://127.0.0.1:")
        assert '"state":"played"' in get(server, "/data/league.json")[1]
        assert get(server, "/play")[2]["Location"] == "/play/"
        assert get(server, "/theme/js/play/kit.js")[2]["Content-Type"].endswith("/javascript")
        assert get(server, "/", Host="elsewhere.example")[0] == 403
        for path in ("/nothing", "/%00", "/../../../league/content/league.toml", "/%2e%2e/0/", "/" + "x" * 300):
            assert get(server, path)[0] == 404
        assert "Ring out!" in get(server, "/no/such/page")[1]
    assert league.files() == before
    if os.name == "posix":
        assert server.process.returncode == 0
        assert list(league.root.with_name("scratch").iterdir()) == []


def test_it_starts_on_a_broken_league_and_builds_once_that_is_mended(league):
    league.write("content/league.toml", "name = “Harbour”")
    with serving(league, after(1), "--preview") as server:
        assert "content/league.toml:1" in server.said
        assert get(server, "/")[0] == 503
        league.write("content/league.toml", {"name": "Mended"})
        server.wait_for("Built again")
        assert "Preview: Mended" in get(server, "/")[1]


def test_a_busy_port_is_explained(league):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        league.run("serve", "--port", port).refused(f"port {port}", "give another with --port")
