"""While a match waits for a score, its players may still report."""

import pytest

from tests.gate.offers import review
from tests.support.history import History, before
from tests.support.leagues import after

MATCH = "day1-bout1"
REPORT = f"content/tournaments/club/reports/{MATCH}/anvil.toml"
BRACKET = [{"format": "knockout"}]


def test_a_lone_report_that_says_it_is_late_waits_until_the_other_side_has_answered(league):
    cup, claim = league.reported(2, stages=BRACKET), {"score": {"anvil": 2, "briar": 0}}
    league.resolve(after(1))
    review(league, {REPORT: claim | {"late": True}}, "anvil-player", after(2)).ok()
    league.write(REPORT, claim | {"late": True})
    league.resolve(after(3))
    assert cup.match(MATCH).wait.cause == "lone-report"
    review(league, {REPORT: claim}, "anvil-player", after(3)).refused("must say that it is late")
    dispute = {REPORT.replace("anvil", "briar"): {"score": {"anvil": 0, "briar": 2}}}
    review(league, dispute, "briar-player", after(3)).ok()
    cup.report(MATCH, "briar", anvil=2, briar=0)
    league.resolve(after(3))
    assert cup.match(MATCH).winner == "anvil"


def test_a_report_written_for_the_deadline_is_still_taken_after_it(league):
    league.reported(2, stages=BRACKET)
    league.resolve(after(1))
    review(league, {REPORT: {"score": {"anvil": 2, "briar": 0}}}, "anvil-player", after(2)).ok()


def test_the_gate_takes_a_late_report_until_a_dispute_ends(league):
    cup = league.reported(2, stages=BRACKET)
    cup.report(MATCH, "anvil", anvil=2, briar=0)
    cup.report(MATCH, "briar", anvil=0, briar=2)
    league.resolve(after(1))
    review(league, {REPORT: {"score": {"anvil": 0, "briar": 2}}}, "anvil-player", after(2)).ok()
    review(league, {REPORT: None}, "anvil-player", after(2)).refused("is closed")
    cup.report(MATCH, "anvil", anvil=0, briar=2)
    league.resolve(after(2))
    assert cup.match(MATCH).winner == "briar"
    review(league, {REPORT: {"score": {"anvil": 2, "briar": 0}}}, "anvil-player", after(3)).refused("is closed")


@pytest.mark.parametrize(
    ("in_time", "findings"), [({}, set()), ({"anvil": 2, "briar": 0}, set()), ({"briar": 0}, {(MATCH, "late-input")})]
)
def test_the_audit_minds_a_late_report_only_if_a_score_stood_without_it(league, in_time, findings):
    history = History(league)
    cup = history.start("reported", fighters=2, stages=BRACKET)
    for fighter, anvil in in_time.items():
        cup.report(MATCH, fighter, anvil=anvil, briar=2 - anvil)
    history.commit(before(1))
    cup.report(MATCH, "anvil", anvil=0, briar=2)
    history.commit(after(1))
    history.resolve(after(1, 3))
    assert history.findings() == findings
