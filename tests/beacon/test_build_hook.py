"""What a wheel holds, and that it is built whatever npm does. The real bundle is tested in test_interop.py."""

import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

import hatch_build

ROOT = Path(__file__).parents[2]
BUNDLE = f"fightcard/{hatch_build.BUNDLE}"


@pytest.fixture
def project(tmp_path):
    """A small checkout with the real packaging, and a stale bundle."""
    root = tmp_path / "project"
    for name in (
        hatch_build.BUNDLE,
        "pipeline/fightcard/py.typed",
        "theme/templates/base.html",
        "pipeline/browser-crypto/build.js",
        "pipeline/browser-crypto/node_modules/esbuild/main.js",
        "content/tournaments/cup/tournament.toml",
        "content/tournaments/cup/results/draw.toml",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("stale")
    version = "pipeline/fightcard/__init__.py"
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore", version):
        shutil.copyfile(ROOT / name, root / name)
    return root


def use_python_as_node(project, monkeypatch, npm, bundler=""):
    """`npm ci` then runs a script called ci, and `node build.js` one called build.js."""
    monkeypatch.setattr(shutil, "which", lambda _: sys.executable)
    (project / "pipeline/browser-crypto/ci").write_text(npm)
    (project / "pipeline/browser-crypto/build.js").write_text(bundler)


def wheel(project, version="standard"):
    [path] = WheelBuilder(str(project)).build(directory=str(project.parent), versions=[version])
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith("fightcard/")}


@pytest.fixture
def working_node(project, monkeypatch):
    npm = "import sys; assert '--ignore-scripts' in sys.argv"
    use_python_as_node(project, monkeypatch, npm, "import sys; open(sys.argv[1], 'w').write('fresh')")


@pytest.mark.usefixtures("working_node")
def test_a_wheel_has_a_fresh_bundle_the_theme_and_the_demos_inputs(project):
    files = wheel(project)
    assert files.pop(BUNDLE) == b"fresh"
    assert sorted(files) == [
        "fightcard/__init__.py",
        "fightcard/demo/content/tournaments/cup/tournament.toml",
        "fightcard/py.typed",
        "fightcard/theme/templates/base.html",
    ]


@pytest.mark.usefixtures("working_node")
def test_an_editable_install_leaves_the_bundle_in_the_checkout(project):
    assert wheel(project, "editable") == {}
    assert (project / hatch_build.BUNDLE).read_text() == "fresh"


def test_without_npm_the_wheel_is_built_with_no_bundle(project, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert BUNDLE not in wheel(project)
    assert "npm is not installed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("npm", "bundler", "cause"),
    [("raise SystemExit('no registry')", "", "no registry"), ("", "1 / 0", "node failed"), ("", "", "wrote nothing")],
)
def test_when_a_step_fails_the_wheel_is_built_with_no_bundle(npm, bundler, cause, project, monkeypatch, capsys):
    use_python_as_node(project, monkeypatch, npm, bundler)
    assert BUNDLE not in wheel(project)
    assert cause in capsys.readouterr().err


def test_a_step_that_hangs_is_given_up(project, monkeypatch):
    use_python_as_node(project, monkeypatch, "import time; time.sleep(600)")
    monkeypatch.setattr(hatch_build, "STEP_SECONDS", 0.2)
    with pytest.raises(hatch_build.BundleError, match="did not finish"):
        hatch_build.run_step(project / "pipeline/browser-crypto", "npm", "ci")


@pytest.mark.parametrize("folder", ["pipeline/browser-crypto", "tests/node"])
def test_lock_files_hold_no_download_addresses(folder):
    assert '"resolved"' not in (ROOT / folder / "package-lock.json").read_text(encoding="utf-8")
