"""A Discord webhook on loopback, with the limits that Discord documents."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

TOKEN = "very-secret-token"


class Channel:
    """`messages` holds what was saved. Each of `next_answers` is used up by one request, and None is a usual one.

    An answer is a status with a body and headers, or "hang up".
    """

    def __init__(self):
        self.messages, self.next_answers, self.requests = [], [], 0
        self.is_forum, self.threads = False, {}
        self.url = ""

    def news(self):
        """Return the texts that have come since this was last called."""
        texts, self.messages = [message["content"] for message in self.messages], []
        return texts

    def answer(self, query, headers, message):
        self.requests += 1
        if self.next_answers and (answer := self.next_answers.pop(0)):
            return answer
        if not headers["User-Agent"].startswith("DiscordBot ("):
            return 403, {}, {}
        length = len(message["content"].encode("utf-16-le")) // 2
        if not 0 < length <= 2000 or len(message["allowed_mentions"]["users"]) > 100:
            return 400, {"code": 50035}, {}
        thread = query.get("thread_id")
        if self.is_forum and "thread_name" in message:
            thread = str(900 + self.requests)
            self.threads[thread] = message["thread_name"]
        if self.is_forum and thread not in self.threads:
            return 400, {"code": 10003 if thread else 220001}, {}
        if query.get("wait") != "true":
            return 204, {}, {}
        self.messages.append(message | {"thread": thread})
        return 200, {"id": str(self.requests), "channel_id": thread or "1"}, {}


@contextmanager
def channel():
    found = Channel()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            answer = found.answer(dict(parse_qsl(urlsplit(self.path).query)), self.headers, message)
            if answer != "hang up":
                status, body, headers = answer
                lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
                self.wfile.write(f"HTTP/1.0 {status} -\r\n{lines}\r\n{json.dumps(body)}".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        found.url = f"http://127.0.0.1:{server.server_port}/api/webhooks/123/{TOKEN}"
        thread = Thread(target=server.serve_forever, args=(0.01,), daemon=True)
        thread.start()
        try:
            yield found
        finally:
            server.shutdown()
            thread.join()
