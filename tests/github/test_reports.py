"""A game played elsewhere, from reminder to champion, with nothing but issues."""

from datetime import timedelta

from fightcard.league.writing import to_toml
from tests.github.hosted import as_issue
from tests.support.leagues import after, deadline

CLUB = "content/tournaments/club"


def test_players_report_by_issue_and_the_host_settles_it_by_issue(league, host):
    league.reported(2, stages=[{"format": "knockout"}])
    league.resolve(after(0))
    github = host(deadline(1) - timedelta(hours=20))

    def report(fighter, **score):
        issue = github.send(
            f"{fighter}-player", as_issue(f"{CLUB}/reports/day1-bout1/{fighter}.toml", {"score": score})
        )
        github.intake(github.now + timedelta(minutes=1)).ok()
        return issue.answer

    assert "needs a winner" in report("anvil", anvil=1, briar=1)
    report("anvil", anvil=2, briar=1)
    assert "Reminded 1 player" in github.run("ci", "remind").ok().out
    assert "Anvil has reported Anvil 2, Briar 1, so the match will wait for the host" in report(
        "briar", anvil=1, briar=2
    )

    github.now = after(1)
    github.run("ci", "resolve").ok()
    assert "Told the hosts what waits" in github.run("ci", "remind").ok().out
    given = {"action": "result", "tournament": "club", "match": "day1-bout1", "score": ["Anvil=1", "Briar=2"]}
    for login in ("briar-player", "host"):
        assert github.read(f"{CLUB}/scores/day1-bout1.toml") is None
        github.send(login, f"```toml\n# fightcard command\n{to_toml(given)}```")
        github.intake(github.now + timedelta(hours=1)).ok()
    github.run("ci", "resolve").ok()
    assert 'winner = "briar"' in github.read(f"{CLUB}/results/day1-bout1.toml")
    audit = github.run("audit", "--github").out
    assert "held 3 receipts against it" in audit
    assert "Nothing wrong was found" in audit
