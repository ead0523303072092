"""GitHub on loopback: a bare origin, a fork for each account, and the calls that intake makes.

Each request, and each reply that is no injected outage, is checked against GitHub's OpenAPI description.
"""

import json
import re
import traceback
from dataclasses import dataclass, field
from datetime import datetime
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from fightcard.core.times import iso
from tests.standins import issues, records
from tests.standins.issues import BOT
from tests.standins.openapi import description
from tests.support.git import commit_files, git

REPOSITORY = "host/harbour"
TOKEN = "stand-in-token"
_ROUTES = {
    ("GET", "pulls"): "list",
    ("GET", "pulls/{pull_number}"): "get",
    ("PUT", "pulls/{pull_number}/merge"): "merge",
    ("GET", "issues/{issue_number}/comments"): "comments",
    ("POST", "issues/{issue_number}/comments"): "comment",
    ("GET", "issues"): "everything",
    **records.ROUTES,
    **issues.ROUTES,
}


@dataclass
class Comment:
    id: int
    login: str
    body: str
    updated_at: datetime
    edited_at: datetime | None = None


@dataclass
class Pull:
    number: int
    login: str
    account_id: int
    head: str = ""
    base: str = "main"
    state: str = "open"
    draft: bool = False
    body: str = ""
    conflicts: bool = False
    created_at: datetime | None = None
    updated_at: datetime | None = None
    merged_at: datetime | None = None
    comments: list[Comment] = field(default_factory=list)

    @property
    def answer(self):
        """The league's latest comment."""
        return [comment.body for comment in self.comments if comment.login == BOT][-1]


class GitHub(records.Records, issues.Issues):
    """Set `now` as time passes. `before(route, …)` and `after(route, …)` queue something for a route's next call.

    That is a function, which runs; or a reply, (status, headers[, body]), which is sent in place of the true one.
    """

    def __init__(self, folder, league, now, page_size=100):
        self.folder, self.page_size = folder, page_size
        self.origin = folder / "origin.git"
        folder.mkdir(parents=True, exist_ok=True)
        git(folder, "clone", "-q", "--bare", league, self.origin)
        self.start_records(now)
        self.start_issues(REPOSITORY)
        self.api = description()
        # The API versions that are served. The first is the default.
        self.versions = ["2026-03-10"]
        self.token_owner = BOT
        self.pulls, self.ids, self.calls, self.violations = {}, {}, [], []
        self._events = {}

    def __enter__(self):
        self._server = TCPServer(("127.0.0.1", 0), _Handler)
        self._server.github = self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        self._thread = Thread(target=self._server.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()
        assert not self.violations, "\n".join(self.violations)

    @property
    def environment(self):
        return {"GITHUB_API_URL": self.url, "GITHUB_REPOSITORY": REPOSITORY, "NO_PROXY": "127.0.0.1"}

    def before(self, route, *events):
        self._events.setdefault(("before", route), []).extend(events)

    def after(self, route, *events):
        self._events.setdefault(("after", route), []).extend(events)

    def id_of(self, login):
        return self.ids.setdefault(login, 1000 + len(self.ids))

    def fork(self, login):
        fork = self.folder / f"{login}.git"
        if not fork.exists():
            git(self.folder, "clone", "-q", "--bare", self.origin, fork)
        return fork

    def open(self, login, files, **details):
        """As the web editor does it: a new branch in the account's fork, from the league's tip."""
        pull = Pull(self.next_number(), login, self.id_of(login), created_at=self.now, **details)
        self.pulls[pull.number] = pull
        git(self.fork(login), "fetch", "-q", self.origin, f"main:patch-{pull.number}")
        self.amend(pull, files)
        return pull

    def amend(self, pull, files):
        fork, branch = self.fork(pull.login), f"patch-{pull.number}"
        commit_files(fork, branch, branch, files, when=self.now)
        git(fork, "push", "-q", self.origin, f"+{branch}:refs/pull/{pull.number}/head")
        pull.head, pull.updated_at = git(fork, "rev-parse", branch), self.now
        self.start_check(pull)

    def close(self, pull, login=None):
        pull.state = "closed"
        self.happen(pull, "closed", login)

    def reopen(self, pull, login=None):
        pull.state = "open"
        self.happen(pull, "reopened", login)
        if isinstance(pull, Pull):
            self.start_check(pull, login)
        else:
            pull.was_reopened = True

    def say(self, pull, login, body):
        comment = Comment(len(self.calls) + len(pull.comments) + 1, login, body, self.now)
        pull.comments.append(comment)
        pull.updated_at = self.now
        return comment

    def push(self, files):
        """As the host does, straight to the branch."""
        commit_files(self.origin, "main", "main", files, "Edit the league", self.now)

    def read(self, path):
        return git(self.origin, "show", f"main:{path}", check=False)

    def describe(self, pull, schema="pull-request"):
        values = {
            "number": pull.number,
            "state": pull.state,
            "draft": pull.draft,
            "body": pull.body or None,
            "user": {"login": pull.login, "id": pull.account_id, "type": "User"},
            "head": {"sha": pull.head, "ref": f"patch-{pull.number}", "repo": {"id": self.id_of(pull.login)}},
            "base": {"ref": pull.base},
            "created_at": iso(pull.created_at),
            "updated_at": iso(pull.updated_at),
            "merged_at": iso(pull.merged_at) if pull.merged_at else None,
        }
        if schema == "pull-request":
            values |= {"merged": bool(pull.merged_at), "mergeable": None if pull.merged_at else not pull.conflicts}
        return self.api.example(schema, **values)

    def serve(self, method, target, headers, body):
        if (method, target) == ("POST", "/graphql"):
            self.calls.append("graphql")
            if headers["Authorization"] != f"Bearer {TOKEN}":
                return 401, {}, {"message": "Bad credentials"}
            return self._happen("before", "graphql") or self.graphql(body)
        path = urlsplit(target).path.removeprefix(f"/repos/{REPOSITORY}/")
        template, found = next(
            (name, found)
            for verb, name in _ROUTES
            if verb == method and (found := re.fullmatch(re.sub(r"\{\w+\}", r"(\\d+|\\w+\\.yml)", name), path))
        )
        key = next((int(part) if part.isdecimal() else part for part in found.groups()), None)
        route, full = _ROUTES[method, template], f"/repos/{{owner}}/{{repo}}/{template}"
        self.calls.append(route)
        self.violations += self.api.request_faults(method, full, target, body)
        if headers["Authorization"] != f"Bearer {TOKEN}" and (headers["Authorization"] or method != "GET"):
            return 401, {}, {"message": "Bad credentials"}
        if headers.get("X-GitHub-Api-Version", self.versions[0]) not in self.versions:
            return 410, {}, {"message": "Gone"}
        if outage := self._happen("before", route):
            return outage
        status, reply = getattr(self, f"_{route}")(key, dict(parse_qsl(urlsplit(target).query)), body)
        links = {}
        if isinstance(reply, list):
            reply, links = self._page(reply, target)
        self.violations += self.api.reply_faults(method, full, status, reply)
        return self._happen("after", route) or (status, links, reply)

    def _happen(self, when, route):
        events = self._events.get((when, route))
        event = events.pop(0) if events else None
        if isinstance(event, tuple):
            return (*event, {"message": "Something went wrong"})[:3]
        if event:
            event()
        return None

    def _page(self, items, target):
        query = dict(parse_qsl(urlsplit(target).query))
        key = "after" if "/activity" in target else "page"  # a cursor, which only GitHub can read
        size, page = min(int(query.get("per_page", 30)), self.page_size), int(query.get(key, "1").removeprefix("c"))
        query[key] = f"c{page + 1}" if key == "after" else page + 1
        following = f"{self.url}{urlsplit(target).path}?{urlencode(query)}"
        links = {"Link": f'<{following}>; rel="next"'} if len(items) > size * page else {}
        return items[size * (page - 1) : size * page], links

    def _list(self, _, query, body):
        pulls = [pull for pull in self.pulls.values() if query.get("state", "open") in ("all", pull.state)]
        order = "updated_at" if query.get("sort") == "updated" else "number"
        pulls.sort(key=lambda pull: getattr(pull, order), reverse=query.get("direction", "desc") == "desc")
        return 200, [self.describe(pull, "pull-request-simple") for pull in pulls]

    def _everything(self, _, query, body):
        """GitHub lists pull requests among the issues."""
        assert query["state"] == "all"
        everything = list((self.pulls | self.issues).values())
        everything.sort(key=lambda one: getattr(one, f"{query['sort']}_at"), reverse=query["direction"] == "desc")
        return 200, list(map(self.describe_issue, everything))

    def _get(self, number, query, body):
        if number not in self.pulls:
            return 404, {"message": "Not Found"}
        return 200, self.describe(self.pulls[number])

    def _merge(self, number, query, body):
        pull = self.pulls[number]
        assert body["merge_method"] == "squash"
        if body["sha"] != pull.head:
            return 409, {"message": "Head branch was modified. Review and try the merge again."}
        tree = git(self.origin, "merge-tree", "--write-tree", "main", pull.head, check=False)
        if pull.state != "open" or pull.draft or pull.conflicts or not tree:
            return 405, {"message": "Pull Request is not mergeable"}
        message = f"{body['commit_title']}\n\n{body['commit_message']}".encode()
        commit = git(self.origin, "commit-tree", tree, "-p", "main", stdin=message, when=self.now)
        git(self.origin, "update-ref", "refs/heads/main", commit)
        pull.state, pull.merged_at, pull.updated_at = "closed", self.now, self.now
        self.happen(pull, "closed", self.token_owner)
        return 200, {"sha": commit, "merged": True, "message": "Pull Request successfully merged"}

    def _comments(self, number, query, body):
        return 200, [self._describe_comment(comment) for comment in self.pulls[number].comments]

    def _comment(self, number, query, body):
        return 201, self._describe_comment(self.say((self.pulls | self.issues)[number], self.token_owner, body["body"]))

    def _describe_comment(self, comment):
        user = {"login": comment.login, "type": "Bot" if comment.login == BOT else "User"}
        values = {"id": comment.id, "body": comment.body, "user": user, "updated_at": iso(comment.updated_at)}
        association = "OWNER" if REPOSITORY.startswith(f"{comment.login}/") else "NONE"
        return self.api.example("issue-comment", **values, author_association=association)


class _Handler(BaseHTTPRequestHandler):
    def _answer(self):
        github = self.server.github
        sent = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        try:
            status, headers, reply = github.serve(self.command, self.path, self.headers, json.loads(sent or "null"))
        except Exception:
            github.violations.append(f"{self.command} {self.path}\n{traceback.format_exc()}")
            status, headers, reply = 404, {}, {"message": "Not Found"}
        data = b"" if status == 204 else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Type": "application/json", "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_PUT = do_POST = do_PATCH = _answer

    def log_message(self, *_):
        pass
