"""An Actions runner in small: it runs a workflow's own shell steps, and stands in for the actions that it uses."""

import json
import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import yaml

from tests.standins.github import TOKEN
from tests.support.docs import run_shell
from tests.support.git import dated, git

SITE_URL = "https://host.github.io/harbour"
# The product has no way to set its clock from outside, so the rehearsal starts it through this.
_FIGHTCARD = """
import datetime, os
from fightcard.cli import main, options
options.clock = lambda: datetime.datetime.fromisoformat(os.environ["REHEARSAL_TIME"])
main.main()
"""
# This fightcard is installed already. test_init.py installs a league's copy for real.
_PIP = 'test -f "$(grep -v "^#" "$4")"'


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


class Runner:
    def __init__(self, github):
        self.github = github
        self.pages = github.folder / "pages"
        self._bin = github.folder / "bin"
        self._bin.mkdir()
        for name, line in (("fightcard", f'exec {shlex.join([sys.executable, "-c", _FIGHTCARD])} "$@"'), ("pip", _PIP)):
            (self._bin / name).write_text(f"#!/bin/sh\n{line}\n", encoding="utf-8")
            (self._bin / name).chmod(0o755)

    def shell(self, script, folder, **variables):
        """At the stand-in's time."""
        now = self.github.now
        path = f"{self._bin}{os.pathsep}{os.environ['PATH']}"
        return run_shell(script, folder, {"PATH": path, "REHEARSAL_TIME": now.isoformat(), **dated(now), **variables})

    def run(self, name, pull=None):
        workflow = yaml.safe_load(self.github.read(f".github/workflows/{name}.yml"))
        temp = Path(mkdtemp(dir=self.github.folder))
        (temp / "work").mkdir()
        (temp / "summary").touch()
        (temp / "event").write_text(json.dumps({"pull_request": self.github.describe(pull)} if pull else {}))
        context = {"github.token": TOKEN, "runner.temp": str(temp)}
        run = Run()
        for step in (step for job in workflow["jobs"].values() for step in job["steps"]):
            step = _expand(step, context)
            outputs = self._use(step, temp) if "uses" in step else self._execute(step, temp, run)
            if run.failed_step:
                break
            context |= {f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()}
        run.summary = (temp / "summary").read_text(encoding="utf-8")
        return run

    def _execute(self, step, temp, run):
        (temp / "output").write_text("")
        files = {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary", "GITHUB_EVENT_PATH": "event"}
        variables = {name: str(temp / file) for name, file in files.items()} | self.github.environment
        done = self.shell(
            step["run"], temp / "work", GITHUB_ACTIONS="true", RUNNER_TEMP=str(temp), **variables, **step.get("env", {})
        )
        run.log += done.stdout
        run.failed_step = step["name"] if done.returncode else None
        return dict(line.split("=", 1) for line in (temp / "output").read_text().splitlines())

    def _use(self, step, temp):
        given = step.get("with", {})
        match step["uses"].partition("@")[0]:
            case "actions/checkout":
                depth = [f"--depth={depth}"] if (depth := given.get("fetch-depth", 1)) else []
                git(temp, "clone", "-q", *depth, "--branch", given["ref"], self.github.origin.as_uri(), "work")
            case "actions/configure-pages":
                return {"base_url": SITE_URL}
            case "actions/upload-pages-artifact":
                shutil.copytree(given["path"], temp / "artifact")
            case "actions/deploy-pages":
                shutil.rmtree(self.pages, ignore_errors=True)
                (temp / "artifact").rename(self.pages)
            case other:
                assert other == "actions/setup-python"
        return {}
