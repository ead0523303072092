"""The audit's findings on the site."""

import json

import pytest

from tests.support.leagues import after


@pytest.fixture
def report(tmp_path):
    return tmp_path / "audit.json"


def build(league, report):
    site = report.with_name("site")
    league.run("build", "--audit", report, "--output", site, now=after(1, 9)).ok()
    return lambda path: (site / path / "index.html").read_text(encoding="utf-8")


def test_a_finding_is_on_the_audits_page_and_marks_only_its_match(history, league, cup, report):
    for hours, power in ((5, 1), (6, 16)):
        cup.orders("day1-bout1", "anvil", power)
        history.commit(after(1, hours))
    history.audit("--ci", "--report", report).ok()
    page = build(league, report)
    assert "orders changed" in page("audit") and "winter/day1-bout1/index.html" in page("audit")
    assert "The audit has a finding" in page("tournaments/winter/day1-bout1")
    assert '<time class="day" datetime="2020-01-12T23:00:00Z">12 Jan 2020, 23:00 UTC</time>' in page("audit")
    assert "The audit has a finding" not in page("tournaments/winter/day1-bout2")
    assert 'href="audit/index.html"' in page("")


def test_a_clean_audit_says_so(history, league, cup, report):
    history.audit("--report", report, now=after(1, 9)).ok()
    assert "No findings" in build(league, report)("audit")


def test_a_reports_text_stays_text_and_what_is_gone_has_no_link(league, cup, report):
    finding = {"kind": "removed-result", "message": "<script>", "tournament": "gone", "match": "day1-bout1"}
    report.write_text(json.dumps({"format": 1, "findings": [finding], "gaps": []}))
    page = build(league, report)("audit")
    assert "&lt;script&gt;" in page and "gone/day1-bout1" not in page


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 1, "findings": [1], "gaps": []}'])
def test_a_file_that_is_no_report_is_refused(league, report, text):
    report.write_text(text)
    league.run("build", "--audit", report).refused("not an audit's report")
