"""A reader's visit to a built site."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

from tests.node.tools import node_modules

SUB_PATH = "/some/league/"


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map: ClassVar = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path[len(SUB_PATH) - 1 :]
        return super().send_head()

    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    """The site's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


class Visit:
    """`page` is Playwright's. `requests` are the addresses asked for; `problems` must be empty when the test ends."""

    def __init__(self, context, base):
        self.base, self.problems, self.requests = base, [], []
        context.set_default_timeout(20_000)
        context.route(lambda url: not url.startswith(base), self._refuse)
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.page = context.new_page()

    def _refuse(self, route):
        self.problems.append(f"a request left the site: {route.request.url}")
        route.abort()

    def go(self, path):
        self.page.goto(self.base + path)
        return self

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def axe_violations(self):
        """One line for each element that breaks one of axe-core's rules."""
        self.page.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
        return [
            f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}" for rule in found for node in rule["nodes"]
        ]
