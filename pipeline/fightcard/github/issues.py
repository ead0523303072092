"""This module reads the league's issues through GraphQL, which alone shows whether a text has been edited."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from fightcard.gate.submission import Author
from fightcard.github.api import ApiError, GitHub
from fightcard.github.replies import FINAL, Reply

TOLD = "told"
_MARK = re.compile(r"<!-- fightcard ([^>]*?) -->\s*")
_MOST_COMMENT_PAGES = 10
_ACTOR = "fragment actor on Actor { __typename login ... on User { databaseId } }"
_COMMENTS = """
fragment comments on IssueCommentConnection {
  pageInfo { hasNextPage endCursor }
  nodes { body createdAt lastEditedAt viewerDidAuthor author { ...actor } }
}"""
_FIELDS = """
fragment fields on Issue {
  number title body createdAt lastEditedAt viewerDidAuthor author { ...actor } closed stateReason
  comments(first: 5) { ...comments }
}"""
_LIST = """
query($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
  hasIssuesEnabled
  issues(first: 100, after: $after, orderBy: {field: CREATED_AT, direction: DESC}) {
    pageInfo { hasNextPage endCursor }
    nodes { ...fields }
  }
} }"""
_BY_NUMBER = "query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { %s } }"
_AT_ONCE = 100
_MORE_COMMENTS = """
query($owner: String!, $name: String!, $number: Int!, $after: String) { repository(owner: $owner, name: $name) {
  issue(number: $number) { comments(first: 100, after: $after) { ...comments } }
} }"""
_REVISIONS = """
query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
  issue(number: $number) {
    lastEditedAt editor { login }
    userContentEdits(first: 100) { nodes { editedAt editor { login } deletedAt diff } }
  }
} }"""


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _marked(mark: str, words: str) -> str:
    """Put a hidden note before the words, from which a later run knows what the league has said."""
    return f"<!-- fightcard {mark} -->\n\n{words}"


@dataclass
class Comment:
    """A comment, or an issue's own text. The author's login is empty unless the author is a person."""

    author: Author
    body: str
    created_at: datetime
    edited_at: datetime | None
    is_leagues: bool

    @classmethod
    def read(cls, data: dict[str, Any]) -> Comment:
        actor = data["author"] or {}
        author = Author(actor["login"].lower(), actor["databaseId"]) if actor.get("databaseId") else Author("")
        is_workflow = (actor.get("__typename"), actor.get("login")) == ("Bot", "github-actions")
        created_at = datetime.fromisoformat(data["createdAt"])
        edited_at = datetime.fromisoformat(data["lastEditedAt"]) if data["lastEditedAt"] else None
        return cls(author, data["body"], created_at, edited_at, is_workflow or data["viewerDidAuthor"])

    @property
    def is_edited(self) -> bool:
        return self.edited_at is not None

    @property
    def mark(self) -> str:
        """Return the league's hidden note. One that somebody has copied or edited does not count."""
        found = _MARK.match(self.body)
        return found[1] if found and self.is_leagues and not self.is_edited else ""


@dataclass
class Issue(Comment):
    number: int
    title: str
    is_closed: bool
    was_reopened: bool
    comments: list[Comment]
    # Where the rest of the comments begin, if they have not been read.
    more: str | None

    @property
    def answers(self) -> list[Comment]:
        return [comment for comment in self.comments if comment.mark]

    @property
    def is_finished(self) -> bool:
        return any(answer.mark == FINAL for answer in self.answers)

    @property
    def told(self) -> list[str]:
        """Return the keys of what the league opened this issue to tell, if it did."""
        word, *keys = self.mark.split() or [""]
        return keys if word == TOLD else []

    def may_have(self, reply: Reply) -> bool:
        """Say whether this reply is the league's last answer, or may be among the comments that are not yet read."""
        body = _marked(reply.mark, reply.words).strip()
        return bool(self.more) or any(answer.body.strip() == body for answer in self.answers[-1:])


class FirstEdit(NamedTuple):
    at: datetime
    login: str
    # The text before it. None if GitHub does not show that: a revision can be erased.
    original: str | None


class Issues:
    def __init__(self, github: GitHub) -> None:
        self.github = github
        self._edits: dict[int, FirstEdit] = {}

    def unfinished(self, read: int, pending: Collection[int]) -> list[Issue] | None:
        """List the issues after number `read`, and the `pending` ones that still exist, the oldest first.

        Return None if the repository has no issues, or the token may not read them.
        """
        after = None
        found: dict[int, Issue] = {}
        while True:
            try:
                repository = self.github.query(_LIST + _FIELDS + _COMMENTS + _ACTOR, after=after)
            except ApiError as error:
                if error.is_hidden and not found:
                    return None
                raise
            if not repository["hasIssuesEnabled"]:
                return None
            found |= {data["number"]: _issue(data) for data in repository["issues"]["nodes"] if data}
            after = _next_page(repository["issues"])
            if not after or (found and min(found) <= read):
                break
        found |= self.by_number([number for number in pending if after and number < min(found)])
        return [found[number] for number in sorted(found) if number > read or number in pending]

    def by_number(self, numbers: Sequence[int]) -> dict[int, Issue]:
        """Fetch those of these issues that still exist."""
        found: dict[int, Issue] = {}
        for start in range(0, len(numbers), _AT_ONCE):
            asked = (f"i{number}: issue(number: {number}) {{ ...fields }}" for number in numbers[start:][:_AT_ONCE])
            answer = self.github.query(_BY_NUMBER % " ".join(asked) + _FIELDS + _COMMENTS + _ACTOR)
            found |= {data["number"]: _issue(data) for data in answer.values() if data}
        return found

    def times_of(self, issue: Issue, event: str) -> list[datetime]:
        """Return when an event happened to an issue, by GitHub's name for it, the earliest first."""
        events = self.github.each(f"issues/{issue.number}/events?per_page=100")
        return sorted(datetime.fromisoformat(data["created_at"]) for data in events if data["event"] == event)

    def read_comments(self, issue: Issue) -> None:
        """Fetch the comments that the list left out, as far as the league's final answer."""
        for _ in range(_MOST_COMMENT_PAGES):
            if issue.is_finished or not issue.more:
                return
            data = self.github.query(_MORE_COMMENTS + _COMMENTS + _ACTOR, number=issue.number, after=issue.more)
            comments = data["issue"]["comments"]
            issue.comments += map(Comment.read, filter(None, comments["nodes"]))
            issue.more = _next_page(comments)

    def first_edit(self, issue: Issue) -> FirstEdit:
        if issue.number not in self._edits:
            self._edits[issue.number] = self._ask_first_edit(issue)
        return self._edits[issue.number]

    def _ask_first_edit(self, issue: Issue) -> FirstEdit:
        data = self.github.query(_REVISIONS, number=issue.number)["issue"]
        newest_first = (data["userContentEdits"] or {}).get("nodes") or []
        revisions = sorted(filter(None, newest_first[::-1]), key=lambda revision: revision["editedAt"])
        original = None
        # Once there is an edit, GitHub lists the first text as a revision too.
        if len(revisions) > 1 and datetime.fromisoformat(revisions[0]["editedAt"]) <= issue.created_at:
            first = revisions.pop(0)
            original = None if first["deletedAt"] else first["diff"]
        edit = revisions[0] if revisions else {"editedAt": data["lastEditedAt"], "editor": data["editor"]}
        login = (edit["editor"] or {"login": "ghost"})["login"].lower()
        return FirstEdit(datetime.fromisoformat(edit["editedAt"]), login, original)

    def deleted(self, numbers: range, listed: set[int]) -> Iterator[int]:
        """Pull requests take numbers too, and the last that was given out may be gone, so each gap is asked about."""
        for number in (number for number in numbers if number not in listed):
            try:
                self.github.get(f"issues/{number}")
            except ApiError as error:
                if error.status in (301, 410):  # 301: moved to another repository
                    yield number
                elif not error.is_hidden:
                    raise
                elif number > max(listed, default=0):
                    return

    def answer(self, issue: Issue, reply: Reply) -> None:
        """Post a reply unless it is there already. A changed answer is a new comment: an edit notifies nobody."""
        if not issue.may_have(reply):
            self.github.add_comment(issue.number, _marked(reply.mark, reply.words))
        if reply.mark == FINAL:
            self.close(issue)

    def close(self, issue: Issue) -> None:
        if not (issue.is_closed or issue.was_reopened):
            self.github.send("PATCH", f"issues/{issue.number}", {"state": "closed"})

    def announce(self, title: str, mark: str, words: str, stays_open: bool = False) -> None:
        number = self.github.add_issue(title, _marked(mark, words))
        if not stays_open:
            with suppress(ApiError):
                self.github.send("PATCH", f"issues/{number}", {"state": "closed"})


def _next_page(connection: dict[str, Any]) -> str | None:
    return connection["pageInfo"]["endCursor"] if connection["pageInfo"]["hasNextPage"] else None


def _issue(data: dict[str, Any]) -> Issue:
    return Issue(
        **vars(Comment.read(data)),
        number=data["number"],
        title=data["title"],
        is_closed=data["closed"],
        was_reopened=data["stateReason"] == "REOPENED",
        comments=[Comment.read(comment) for comment in data["comments"]["nodes"] if comment],
        more=_next_page(data["comments"]),
    )
