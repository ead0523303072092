"""The commands on docs/checking.md work as they stand."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fightcard.gate.audit.report import FindingKind

PAGE = (Path(__file__).parents[2] / "docs" / "checking.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_the_shell_blocks_run_one_after_another(tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL))
    done = subprocess.run(
        [shutil.which("sh"), "-ec", f'fightcard() {{ "$PYTHON" -m fightcard "$@"; }}\n{script}'],
        cwd=tmp_path,
        env=os.environ | {"PYTHON": sys.executable},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    for words in ("Sealed ", "Wrote content/tournaments/long-game/orders/day3-bout1/anvil.toml", "Verified 1 result"):
        assert words in done.stdout


def test_the_audit_is_run_as_the_page_says(history, cup):
    first, second = (line.split() for line in re.findall(r"^\$ fightcard (.*)", PAGE, re.MULTILINE))
    noted = re.search(r"up to (\w+)", history.league.run(*first).ok().out)[1]
    history.play(cup, 2)
    assert "extends" in history.league.run(*(word.replace("COMMIT", noted) for word in second)).ok().out


def test_every_kind_of_finding_is_explained():
    assert [kind for kind in FindingKind if f"`{kind}`" not in PAGE] == []
