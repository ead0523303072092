"""An Actions runner in small: it runs a workflow's own shell steps, and stands in for the actions that it uses."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import yaml

from fightcard.discord.webhook import SECRET
from tests.github import forked
from tests.standins.github import TOKEN
from tests.support.docs import run_shell
from tests.support.git import ENVIRONMENT, dated, git

SITE_URL = "https://host.github.io/harbour"
_PYTHON = """
import datetime, os, runpy, sys, time
time.time = datetime.datetime.fromisoformat(os.environ["REHEARSAL_TIME"]).timestamp
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
_PROGRAMS = {
    "fightcard": f'exec {shlex.join([sys.executable, "-P", forked.__file__])} "$@"',
    # Without site-packages, as nothing is installed when this runs.
    "python3": f'exec {shlex.join([sys.executable, "-I", "-S", "-c", _PYTHON])} "$@"',
    # This fightcard is installed already. test_init.py installs a league's copy for real.
    "pip": 'for last; do :; done; test "$1" = check || test -f "$last"',
    "uv": 'for last; do :; done; test "$2" = check || test -f "$last"',
    "gh": 'test "$1" = api || cp "$RUNNER_TEMP/../artifacts/$3/artifact.tar" .',
}


@dataclass
class Run:
    log: str = ""
    summary: str = ""
    failed_step: str | None = None

    def ok(self):
        assert self.failed_step is None, self.log
        return self


def _expand(step, context):
    return json.loads(re.sub(r"\$\{\{ (.*?) \}\}", lambda found: context[found[1]], json.dumps(step)))


def _is_wanted(item, context, has_failed):
    """Takes the `if` off a job or a step. It knows comparisons, a failure, and that the league is no fork."""
    condition = item.pop("if", "")
    if condition == "${{ failure() }}":
        return has_failed
    if has_failed and "!cancelled() && " not in condition:
        return False
    if (condition := condition.replace("!cancelled() && ", "")) in ("", "${{ !github.event.repository.fork }}"):
        return True
    comparisons = (re.fullmatch(r"(\S+) ([=!]=) '(\w+)'", one).groups() for one in condition[4:-3].split(" && "))
    return all((context.get(name) == value) == (operator == "==") for name, operator, value in comparisons)


class Runner:
    def __init__(self, github):
        self.github = github
        self.pages = github.folder / "pages"
        self._bin = github.folder / "bin"
        self._bin.mkdir()
        self._ids = count(1)
        # The commits that Pages has deployed. It ignores a second deployment of one.
        self.deployed = []
        self.webhook = ""
        for name, line in _PROGRAMS.items():
            (self._bin / name).write_text(f"#!/bin/sh\n{line}\n", encoding="utf-8")
            (self._bin / name).chmod(0o755)

    def shell(self, script, folder, **variables):
        """At the stand-in's time."""
        now, path = self.github.now, f"{self._bin}{os.pathsep}{os.environ['PATH']}"
        variables = {"PATH": path, "REHEARSAL_TIME": now.isoformat(), **dated(now), **variables}
        if not re.fullmatch(r"fightcard [^\n;&|<>]+", script):
            return run_shell(script, folder, variables)
        # The shell still splits and expands a lone command's words.
        words = run_shell(rf"printf '%s\0' {script}", folder, variables).stdout.split("\0")
        return forked.run_forked(words[1:-1], folder, os.environ | ENVIRONMENT | variables)

    def run(self, name, pull=None, event="workflow_run"):
        """With the runs that it dispatches."""
        run = self._run(name, {"pull_request": self.github.describe(pull)} if pull else {}, event, {}, Run())
        for started in self.github.runs:
            if started.event == "workflow_dispatch" and not started.conclusion:
                context = {f"inputs.{key}": value for key, value in started.inputs.items()}
                self._run(started.workflow.removesuffix(".yml"), {}, started.event, context, run, started.head)
                started.conclusion = "failure" if run.failed_step else "success"
        return run

    def _run(self, name, payload, event, context, run, commit=None):
        workflow = yaml.safe_load(self.github.read(f".github/workflows/{name}.yml"))
        commit, run_id = commit or git(self.github.origin, "rev-parse", "main"), str(next(self._ids))
        variables = {"GITHUB_EVENT_NAME": event, "GITHUB_RUN_ID": run_id, "GITHUB_SHA": commit}
        for job_name, job in workflow["jobs"].items():
            if not _is_wanted(job, context, run.failed_step):
                continue
            temp = Path(mkdtemp(dir=self.github.folder))
            (temp / "work").mkdir()
            (temp / "summary").touch()
            (temp / "event").write_text(json.dumps(payload))
            context |= {"github.token": TOKEN, "runner.temp": str(temp), f"secrets.{SECRET}": self.webhook}
            for step in job["steps"]:
                if not _is_wanted(step, context, run.failed_step):
                    continue
                step = _expand(step, context)
                step["env"] = variables | step.get("env", {})
                outputs = self._use(step, temp) if "uses" in step else self._execute(step, temp, run)
                context |= {f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()}
            outputs = {} if run.failed_step else _expand(job.get("outputs", {}), context)
            context |= {f"needs.{job_name}.outputs.{key}": value for key, value in outputs.items()}
            run.summary += (temp / "summary").read_text(encoding="utf-8")
        return run

    def _execute(self, step, temp, run):
        (temp / "output").write_text("")
        files = {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary", "GITHUB_EVENT_PATH": "event"}
        variables = {name: str(temp / file) for name, file in files.items()} | self.github.environment
        done = self.shell(
            step["run"], temp / "work", GITHUB_ACTIONS="true", RUNNER_TEMP=str(temp), **variables, **step["env"]
        )
        run.log += done.stdout
        has_failed = done.returncode and not step.get("continue-on-error")
        run.failed_step = run.failed_step or (step["name"] if has_failed else None)
        return dict(line.split("=", 1) for line in (temp / "output").read_text().splitlines())

    def _use(self, step, temp):
        given, artifacts = step.get("with", {}), self.github.folder / "artifacts" / step["env"]["GITHUB_RUN_ID"]
        match step["uses"].partition("@")[0]:
            case "actions/checkout":
                depth = [f"--depth={depth}"] if (depth := given.get("fetch-depth", 1)) else []
                git(temp, "clone", "-q", *depth, "--branch", given["ref"], self.github.origin.as_uri(), "work")
            case "actions/configure-pages":
                return {"base_url": SITE_URL}
            case "actions/upload-pages-artifact":
                artifacts.mkdir(parents=True)
                shutil.make_archive(artifacts / "artifact", "tar", temp / "work" / given["path"])
            case "actions/deploy-pages":
                if step["env"]["GITHUB_SHA"] not in self.deployed:
                    self.deployed.append(step["env"]["GITHUB_SHA"])
                    shutil.rmtree(self.pages, ignore_errors=True)
                    self.pages.mkdir()
                    subprocess.run(["tar", "-xf", "-"], cwd=self.pages, input=(artifacts / "artifact.tar").read_bytes())
            case other:
                assert other == "actions/setup-python"
        return {}
