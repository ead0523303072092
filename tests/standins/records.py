"""What the stand-in GitHub records by its own clock: pushes, workflow runs, and a pull request's events."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

from fightcard.core.times import iso
from tests.support.git import git

ROUTES = {
    ("GET", "activity"): "activity",
    ("GET", "issues/{issue_number}/events"): "timeline",
    ("GET", "actions/runs"): "runs",
    ("GET", "actions/workflows/{workflow_id}/runs"): "runs",
    ("GET", "actions/workflows/{workflow_id}"): "workflow",
    ("PUT", "actions/workflows/{workflow_id}/enable"): "enable",
    ("PUT", "actions/workflows/{workflow_id}/disable"): "disable",
    ("POST", "actions/workflows/{workflow_id}/dispatches"): "dispatch",
}
_NO_COMMIT = "0" * 40


@dataclass
class WorkflowRun:
    workflow: str
    event: str
    head: str
    login: str
    created_at: datetime
    # The account whose repository holds the head, and the branch there.
    source: tuple[str, str]
    inputs: dict | None = None
    conclusion: str | None = None


@cache
def _extends(origin, before, after):
    return git(origin, "merge-base", "--is-ancestor", before, after, check=False) is not None


class Records:
    """A part of `GitHub`. `pushes` is a list of (before, after, time), from which a test may drop the oldest."""

    def start_records(self, now):
        self._now, self._logged = now, 0
        self.pushes = [(_NO_COMMIT, git(self.origin, "rev-parse", "main"), now)]
        self.runs, self.timelines, self.workflow_states = [], {}, {}
        git(self.origin, "config", "core.logAllRefUpdates", "true")

    @property
    def now(self):
        return self._now

    @now.setter
    def now(self, moment):
        self._stamp_pushes()
        self._now = moment

    def _stamp_pushes(self):
        log = self.origin / "logs" / "refs" / "heads" / "main"
        lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
        self.pushes += [(*line.split()[:2], self._now) for line in lines[self._logged :]]
        self._logged = len(lines)

    def happen(self, pull, event, login=None):
        self.timelines.setdefault(pull.number, []).append((event, login or pull.login, self.now))
        pull.updated_at = self.now

    def start_check(self, pull, login=None):
        """As a push, an edit or a reopening does."""
        source = pull.login, f"patch-{pull.number}"
        self.runs.append(WorkflowRun("check.yml", "pull_request", pull.head, login or pull.login, self.now, source))

    def _account(self, login):
        return {"login": login, "id": self.id_of(login)}

    def _activity(self, _, query, body):
        self._stamp_pushes()
        assert query["ref"] == "refs/heads/main"
        found = []
        for before, after, time in reversed(self.pushes):
            extends = _extends(self.origin, before, after)
            kind = "branch_creation" if before == _NO_COMMIT else "push" if extends else "force_push"
            values = {"before": before, "after": after, "timestamp": iso(time), "activity_type": kind}
            found.append(self.api.example("activity", **values, actor={"login": "host"}))
        return 200, found

    def _timeline(self, number, query, body):
        return 200, [
            self.api.example("added-to-project-issue-event", event=event, actor=self._account(by), created_at=iso(time))
            for event, by, time in self.timelines.get(number, [])
        ]

    def _runs(self, workflow, query, body):
        runs = [
            self.api.example(
                "workflow-run",
                event=run.event,
                head_sha=run.head,
                head_branch=run.source[1],
                head_repository={"id": self.id_of(run.source[0])},
                actor=self._account(run.login),
                created_at=iso(run.created_at),
                conclusion=run.conclusion,
            )
            for run in reversed(self.runs)
            if workflow in (None, run.workflow)
            and query.get("event") in (None, run.event)
            and query.get("head_sha") in (None, run.head)
        ]
        return 200, {"total_count": len(runs), "workflow_runs": runs[: int(query.get("per_page", 30))]}

    def _workflow(self, workflow, query, body):
        return 200, self.api.example("workflow", state=self.workflow_states.get(workflow, "active"))

    def _enable(self, workflow, query, body):
        assert self.workflow_states.get(workflow, "active") != "active", "this would put off the 60-day rule"
        self.workflow_states[workflow] = "active"
        return 204, None

    def _disable(self, workflow, query, body):
        self.workflow_states[workflow] = "disabled_manually"
        return 204, None

    def _dispatch(self, workflow, query, body):
        head, source = git(self.origin, "rev-parse", body["ref"]), ("host", body["ref"])
        self.runs.append(
            WorkflowRun(workflow, "workflow_dispatch", head, self.token_owner, self.now, source, body.get("inputs"))
        )
        return 200, {"workflow_run_id": len(self.runs), "run_url": self.url, "html_url": self.url}
