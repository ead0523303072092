"""This module reads the league's issues through GraphQL, which alone shows whether a text has been edited."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from fightcard.gate.submission import Author
from fightcard.github.api import ApiError, GitHub
from fightcard.github.replies import FINAL, Reply
from fightcard.referee.league_state import LeagueState

# How long before the oldest thing that is still undecided an issue may have been opened, and be read.
MEMORY = timedelta(days=60)

_MARK = re.compile(r"<!-- fightcard ([^>]*?) -->\s*")
_MOST_COMMENT_PAGES = 10
_ACTOR = "fragment actor on Actor { __typename login ... on User { databaseId } }"
_COMMENTS = """
fragment comments on IssueCommentConnection {
  pageInfo { hasNextPage endCursor }
  nodes { body createdAt lastEditedAt viewerDidAuthor author { ...actor } }
}"""
_LIST = """
query($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
  hasIssuesEnabled
  issues(first: 100, after: $after, orderBy: {field: CREATED_AT, direction: DESC}) {
    pageInfo { hasNextPage endCursor }
    nodes {
      number title body createdAt lastEditedAt viewerDidAuthor author { ...actor } closed stateReason
      comments(first: 5) { ...comments }
    }
  }
} }"""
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
    is_edited: bool
    is_leagues: bool

    @classmethod
    def read(cls, data: dict[str, Any]) -> Comment:
        actor = data["author"] or {}
        author = Author(actor["login"].lower(), actor["databaseId"]) if actor.get("databaseId") else Author("")
        is_workflow = (actor.get("__typename"), actor.get("login")) == ("Bot", "github-actions")
        created_at = datetime.fromisoformat(data["createdAt"])
        return cls(author, data["body"], created_at, bool(data["lastEditedAt"]), is_workflow or data["viewerDidAuthor"])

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

    def recent(self, league_state: LeagueState) -> list[Issue] | None:
        return self.since(_oldest_undecided(league_state) - MEMORY)

    def since(self, since: datetime) -> list[Issue] | None:
        """List open and closed issues, the oldest first. Return None if issues are off, or cannot be read."""
        after = None
        found: list[Issue] = []
        while True:
            try:
                repository = self.github.query(_LIST + _COMMENTS + _ACTOR, after=after)
            except ApiError as error:
                if error.is_hidden and not found:
                    return None
                raise
            if not repository["hasIssuesEnabled"]:
                return None
            found += (_issue(data) for data in repository["issues"]["nodes"] if data)
            after = _next_page(repository["issues"])
            if not after or (found and found[-1].created_at < since):
                return [issue for issue in reversed(found) if issue.created_at >= since]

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


def _oldest_undecided(league_state: LeagueState) -> datetime:
    states = league_state.states.values()
    draws = (state.signups_end for state in states if not state.tournament.stored_draw)
    matches = (match.closes for state in states for match in state.matches if not match.is_decided)
    return min([league_state.now, *draws, *matches])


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
