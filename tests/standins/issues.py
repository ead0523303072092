"""The stand-in GitHub's issues. Each GraphQL query is validated and run against GitHub's published schema."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from urllib.parse import parse_qs, urlsplit

from graphql import build_client_schema, graphql_sync

from fightcard.core.times import iso
from tests.node.tools import node_modules

BOT = "github-actions[bot]"
ROUTES = {
    ("GET", "issues/{issue_number}"): "issue",
    ("POST", "issues"): "new_issue",
    ("PATCH", "issues/{issue_number}"): "close_issue",
}


@cache
def schema():
    published = json.loads((node_modules() / "@octokit" / "graphql-schema" / "schema.json").read_bytes())
    return build_client_schema(published.get("data", published), assume_valid=True)


class _Gone(Exception):
    pass


@dataclass
class Revision:
    login: str
    at: datetime
    # None once it has been erased.
    text: str | None


@dataclass
class Issue:
    number: int
    login: str
    account_id: int
    title: str
    body: str
    created_at: datetime
    updated_at: datetime
    state: str = "open"
    was_reopened: bool = False
    comments: list = field(default_factory=list)
    # Empty until it is edited. Then the first is the text that it was opened with.
    revisions: list[Revision] = field(default_factory=list)

    @property
    def answers(self):
        return [comment.body for comment in self.comments if comment.login == BOT]

    @property
    def answer(self):
        return self.answers[-1]


class Issues:
    """A part of `GitHub`. `template` is the repository that this one was made from, and `maker` who made it."""

    def start_issues(self, repository):
        self.repository, self.issues, self.deleted, self.hidden = repository, {}, set(), set()
        self.is_template = False
        self.template, self.maker, self.has_issues = None, repository.partition("/")[0], True

    def next_number(self):
        return len(self.pulls) + len(self.issues) + len(self.deleted) + len(self.hidden) + 1

    def send(self, login, body, title="Hand-in"):
        issue = Issue(self.next_number(), login, self.id_of(login), title, body, self.now, self.now)
        self.issues[issue.number] = issue
        return issue

    def follow(self, login, address):
        """Open a form's link, and press Create."""
        assert address.startswith(f"https://github.com/{self.repository}/issues/new?") and len(address) < 4000
        query = parse_qs(urlsplit(address).query)
        assert query.keys() == {"title", "body"}
        return self.send(login, query["body"][0].replace("\n", "\r\n"), query["title"][0])

    def edit(self, issue, login, body):
        issue.revisions = issue.revisions or [Revision(issue.login, issue.created_at, issue.body)]
        issue.revisions.append(Revision(login, self.now, body))
        issue.body, issue.updated_at = body, self.now

    def delete(self, issue):
        self.deleted.add(self.issues.pop(issue.number).number)

    def hide(self, issue):
        """As spam is hidden, or as an issue is transferred to a private repository."""
        self.hidden.add(self.issues.pop(issue.number).number)

    def describe_issue(self, issue):
        times = {"created_at": iso(issue.created_at), "updated_at": iso(issue.updated_at)}
        values = {"number": issue.number, "state": issue.state, "body": issue.body, "comments": len(issue.comments)}
        return self.api.example("issue", **values, **times, user={"login": issue.login, "id": issue.account_id})

    def _issue(self, number, query, body):
        if found := self.issues.get(number) or self.pulls.get(number):
            return 200, self.describe_issue(found)
        return (410, {"message": "This issue was deleted"}) if number in self.deleted else (404, {"message": "No"})

    def _new_issue(self, _, query, body):
        return 201, self.describe_issue(self.send(self.token_owner, body["body"], body["title"]))

    def _close_issue(self, number, query, body):
        assert body == {"state": "closed"}
        self.close(self.issues[number], self.token_owner)
        return 200, self.describe_issue(self.issues[number])

    def graphql(self, body):
        root = {"repository": self._repository}
        done = graphql_sync(schema(), body["query"], root, variable_values=body["variables"])
        self.violations += (str(error) for error in done.errors or () if not isinstance(error.original_error, _Gone))
        errors = {"errors": [error.formatted | {"type": "NOT_FOUND"} for error in done.errors]} if done.errors else {}
        return 200, {}, done.formatted | errors

    def _find(self, _, number):
        if number not in self.issues:
            raise _Gone(f"Could not resolve to an Issue with the number of {number}.")
        return self._node(self.issues[number])

    def _repository(self, _, owner, name, **__):
        assert f"{owner}/{name}" == self.repository

        def issues(_, orderBy, **page):
            assert orderBy == {"field": "CREATED_AT", "direction": "DESC"}
            return self._connection(list(reversed(self.issues.values())), self._node, **page)

        commit = {"__typename": "Commit", "author": {"user": self._actor(self.maker)}}
        return {
            "nameWithOwner": self.repository,
            "hasIssuesEnabled": self.has_issues,
            "templateRepository": self.template and {"nameWithOwner": self.template},
            "owner": self._actor(owner) if owner == self.maker else {"__typename": "Organization"},
            "defaultBranchRef": {"target": commit},
            "issues": issues,
            "issue": self._find,
            "isTemplate": self.is_template,
        }

    def _connection(self, items, describe, first, after=None):
        assert 1 <= first <= 100
        start = int(after or 0)
        end = start + min(first, self.page_size)
        page = {"hasNextPage": end < len(items), "endCursor": str(end)}
        return {"nodes": list(map(describe, items[start:end])), "pageInfo": page}

    def _actor(self, login, account_id=None):
        if login == BOT:
            return {"__typename": "Bot", "login": "github-actions"}
        return {"__typename": "User", "login": login, "databaseId": account_id or self.id_of(login)}

    def _node(self, issue):
        last = issue.revisions[-1] if issue.revisions else None
        return {
            "number": issue.number,
            "title": issue.title,
            "body": issue.body,
            "author": self._actor(issue.login, issue.account_id),
            "viewerDidAuthor": issue.login == self.token_owner,
            "createdAt": iso(issue.created_at),
            "lastEditedAt": last and iso(last.at),
            "editor": last and self._actor(last.login),
            "closed": issue.state == "closed",
            "stateReason": "REOPENED" if issue.was_reopened and issue.state == "open" else None,
            "comments": lambda _, **page: self._connection(issue.comments, self._comment_node, **page),
            "userContentEdits": lambda _, **page: self._connection(issue.revisions[::-1], self._revision, **page),
        }

    def _comment_node(self, comment):
        return {
            "body": comment.body,
            "author": self._actor(comment.login),
            "viewerDidAuthor": comment.login == self.token_owner,
            "createdAt": iso(comment.updated_at),
            "lastEditedAt": comment.edited_at and iso(comment.edited_at),
        }

    def _revision(self, revision):
        erased = iso(self.now) if revision.text is None else None
        editor = self._actor(revision.login)
        return {"editedAt": iso(revision.at), "editor": editor, "diff": revision.text, "deletedAt": erased}
