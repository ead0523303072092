"""Bundles the browser's cryptography when the package is built. Without npm the package is built without it."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLE = "theme/static/js/fightcard-crypto.js"
STEP_SECONDS = 120
# Optional packages hold esbuild's binary. By default npm spends over a minute on a registry that is out of reach.
NPM_CI = ("ci", "--ignore-scripts", "--include=optional", "--no-audit", "--no-fund")
QUICK_RETRY = ("--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--fetch-timeout=30000")


class BundleError(Exception):
    """Why there is no bundle."""


def build_bundle(sources: Path, scratch: Path) -> Path:
    """Works on a copy, so that two builds at once do not meet and none leaves node_modules behind."""
    folder = shutil.copytree(sources, scratch / "crypto", ignore=shutil.ignore_patterns("node_modules"))
    bundle = scratch / "bundle.js"
    run_step(folder, "npm", *NPM_CI, *QUICK_RETRY)
    run_step(folder, "node", "build.js", str(bundle))
    if not bundle.is_file():
        raise BundleError("the bundler wrote nothing")
    return bundle


def run_step(folder: Path, program: str, *arguments: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise BundleError(f"{program} is not installed")
    # A file and not a pipe: a child of npm that outlived the time-out would hold a pipe open.
    with TemporaryFile() as log:
        try:
            done = subprocess.run(
                [path, *arguments], cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=STEP_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise BundleError(f"{program} did not finish in {STEP_SECONDS} seconds") from None
        if done.returncode:
            log.seek(0)
            raise BundleError(f"{program} failed:\n{log.read(2000).decode('ascii', 'ignore').strip()}")


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._scratch = TemporaryDirectory(prefix="fightcard-", ignore_cleanup_errors=True)
        try:
            bundle = build_bundle(root / "pipeline" / "browser-crypto", Path(self._scratch.name))
            if version == "editable":
                (root / BUNDLE).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(bundle, root / BUNDLE)
            else:
                build_data["force_include"][str(bundle)] = f"fightcard/{BUNDLE}"
        except (BundleError, OSError) as error:
            self.app.display_warning(
                f"The script that seals orders in the browser was not built: {error}\n"
                "Everything else works. To add it, install Node.js, then fightcard again with pip's --no-cache-dir."
            )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
