"""The commands on docs/checking.md work as they stand."""

import re

from fightcard.gate.audit.report import FindingKind
from tests.support.cli import fightcard
from tests.support.docs import ROOT, run_page

PAGE = (ROOT / "docs" / "checking.md").read_text(encoding="utf-8")


def test_the_shell_blocks_run_one_after_another_and_the_audit_of_the_demo_is_as_foretold(tmp_path):
    printed = run_page("docs/checking.md", tmp_path)
    orders = "content/tournaments/long-game/orders/day3-bout1/anvil.toml"
    for words in ("Sealed ", "Accepted", f"Wrote {orders}", "Verified 1 result"):
        assert words in printed

    assert "this is the demo" in fightcard("audit", "-C", tmp_path / "demo").ok().out
    result = tmp_path / "demo/content/tournaments/harbour-cup/results/day1-bout1.toml"
    result.write_bytes(re.sub(rb'winner = ".*"', b'winner = "gale"', result.read_bytes()))
    fightcard("audit", "-C", tmp_path / "demo").refused("the result was changed", "with 1 finding")


def test_the_audit_is_run_as_the_page_says(history, cup):
    first, second = (line.split() for line in re.findall(r"^\$ fightcard (.*)", PAGE, re.MULTILINE))
    noted = re.search(r"up to (\w+)", history.league.run(*first).ok().out)[1]
    history.play(cup, 2)
    assert "extends" in history.league.run(*(word.replace("COMMIT", noted) for word in second)).ok().out


def test_every_kind_of_finding_is_explained():
    assert [kind for kind in FindingKind if f"`{kind}`" not in PAGE] == []
