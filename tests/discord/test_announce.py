import re
import shutil
from datetime import timedelta

import pytest

from fightcard.reports.render.discord import CUT
from tests.standins.discord import TOKEN
from tests.support.evenings import NOW, Evening
from tests.support.leagues import SIGNUPS_CLOSE, Sandbox, after, deadline

SITE = "https://example.org/league/"
ANVIL = "123456789012345678"
NOT_FOUND = (404, {"code": 10015}, {})


@pytest.fixture
def league(tmp_path):
    return Sandbox(tmp_path / "league", url=SITE)


def announce(league, now):
    league.resolve(now)
    ran = league.run("announce", now=now).ok()
    assert TOKEN not in ran.text
    return ran


def titles(texts):
    return [text.partition("\n")[0].removeprefix("### ") for text in texts]


def big_swiss(league):
    names = [f"player-with-quite-a-long-name-{number}" for number in range(64)]
    return league.reported(names, stages=[{"format": "swiss", "matchdays": 3}], max_fighters=64)


def test_a_season_is_told_as_it_goes_and_each_thing_once(league, discord):
    cup = league.reported(2)
    cup.sign_up("anvil", discord=ANVIL)
    steps = {
        SIGNUPS_CLOSE - timedelta(days=3): ["Club Cup: the field"],
        after(0): ["Club Cup, Matchday 1: pairings"],
        deadline(1) - timedelta(hours=5): ["Club Cup: a reminder"],
    }
    for now, expected in steps.items():
        announce(league, now)
        assert "Nothing is new" in announce(league, now).out
        pinged = [message["allowed_mentions"] for message in discord.messages]
        assert pinged == [{"parse": [], "users": [ANVIL] if "reminder" in expected[0] else []}]
        texts = discord.news()
        assert titles(texts) == expected
        assert f"(<{SITE}tournaments/club/" in texts[0]
    cup.hand_in(1)
    announce(league, after(1))
    told = titles(discord.news())
    assert told[:2] == ["Club Cup, Matchday 1: results", "Club Cup: standings"]
    assert not any(TOKEN.encode() in data for data in league.files().values())
    league.run("verify").ok()


def test_the_first_call_tells_only_the_latest_of_what_is_under_way(league, discord):
    league.reported(4, name="old").play()
    cup = league.reported(6, stages=[{"format": "round-robin"}])
    cup.rule("withdraw", after(0), fighter="flint", from_matchday=5)
    cup.play([1, 2])
    for _ in range(2):
        league.run("announce", now=after(2)).ok()
    assert titles(discord.news()) == [
        "Club Cup, Matchday 2: results",
        "Club Cup: standings",
        "Club Cup, Matchday 3: pairings",
    ]


def test_an_evening_gets_each_score_a_table_after_each_round_its_rulings_and_its_champion(league, discord):
    evening = Evening(league, 4, {"format": "swiss", "matchdays": 2}).start()
    announce(league, NOW)
    assert titles(discord.news()) == ["Club Cup, Matchday 1: pairings"]
    (match, (winner, loser)), _ = evening.open.items()
    evening.beat(winner, loser).ok()
    announce(league, NOW)
    assert titles(discord.news()) == ["Club Cup, Matchday 1: results"]
    evening.play_open()
    evening.rule("score", match, f"{winner}=0", f"{loser}=1").ok()
    announce(league, NOW)
    assert titles(discord.news()) == ["Club Cup: a ruling", "Club Cup, Matchday 1: results", "Club Cup: standings"]
    evening.play_out()
    announce(league, NOW)
    last = discord.news()[-1]
    assert f"Champion: **{evening.json['champion'].title()}**" in last
    assert "9999" not in last


def test_a_ladder_gets_each_result_with_its_ratings(league, discord):
    for command in ("new --preset ladder", "add Ann", "add Bob", "start", "result ann=1 bob=0"):
        word, *rest = command.split()
        league.run(word, "top", *rest, now=NOW).ok()
    announce(league, NOW)
    *_, result, table = discord.news()
    assert "**Ann** beats **Bob**" in result
    assert re.search(r"Rank  Rating  Player\n +1 +\d+  Ann\n", table)


def test_a_long_post_is_cut_between_its_rows_and_each_table_fits_a_phone(league, discord):
    big_swiss(league).play([1])
    league.run("announce", now=after(1)).ok()
    texts = discord.news()
    assert all(text.count("```") % 2 == 0 for text in texts)
    rows = [row for text in texts for row in text.split("\n") if re.match(r" +\d+ +\d+  Player", row)]
    assert len(rows) == 64
    assert [row.split()[1] for row in rows] == ["3"] * 16 + ["1"] * 32 + ["0"] * 16
    assert {row.index("Player") for row in rows} == {14}
    pasted = league.run("recap", "club", "--standings", "--format", "discord", now=after(1)).ok().out
    assert [part.strip() in texts for part in pasted.split(CUT)] == [True] * (pasted.count(CUT) + 1)
    assert CUT in pasted


@pytest.mark.parametrize(
    "failure",
    [(500, {}, {}), "hang up", (429, {"retry_after": 900}, {}), (400, {"code": 200000}, {}), (401, [], {})],
    ids=str,
)
def test_a_failure_in_the_middle_loses_nothing_and_repeats_nothing(league, discord, failure):
    big_swiss(league).play([1])
    league.run("announce", now=after(1)).ok()
    whole = discord.news()
    shutil.rmtree(league.root / "announced")
    discord.next_answers = [None, failure]
    assert "Nothing is lost" in league.run("announce", now=after(1)).ok().err
    assert len(discord.messages) < len(whole)
    league.run("announce", now=after(1)).ok()

    def rows(texts):
        return sorted(row for text in texts for row in text.split("\n") if "Player-With" in row)

    assert rows(discord.news()) == rows(whole)


def test_a_short_pause_is_waited_out(league, discord, monkeypatch):
    league.reported(4).play([1])
    slept = []
    monkeypatch.setattr("fightcard.discord.webhook.time.sleep", slept.append)
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 20}
    discord.next_answers = [(429, {"retry_after": 8.5}, {}), (200, {}, spent)]
    assert "Posted 3 messages" in league.run("announce", now=after(1)).ok().out
    assert [round(seconds, -1) for seconds in slept[:3]] == [0, 10, 20]


def test_a_deleted_webhook_is_never_used_again_and_its_successor_gets_the_news(league, discord, monkeypatch):
    league.reported(4)
    discord.next_answers = [NOT_FOUND]
    for _ in range(2):
        assert "deleted" in announce(league, after(0)).err
    assert discord.requests == 1
    monkeypatch.setenv("FIGHTCARD_DISCORD_WEBHOOK", f" {discord.url}-new\n")
    announce(league, after(0))
    assert titles(discord.news()) == ["Club Cup, Matchday 1: pairings"]


def test_a_forum_channel_gets_one_thread_for_each_tournament(league, discord):
    cup, discord.is_forum = league.reported(4), True
    announce(league, after(0))
    cup.hand_in(1)
    announce(league, after(1))
    assert list(discord.threads.values()) == ["Club Cup"]
    assert len(discord.messages) == 4
    discord.threads.clear()
    cup.hand_in(2)
    assert not announce(league, after(2)).err
    assert list(discord.threads.values()) == ["Club Cup"]


def test_a_players_text_stays_text_and_pings_nobody(league, discord):
    cup = league.reported(4)
    cup.sign_up("anvil", name=f"<@{ANVIL}> @everyone ```", handle="here")
    cup.sign_up("briar", name="[a](https://x.y) ||b|| discord.gg/c")
    cup.hand_in(1)
    announce(league, deadline(2) - timedelta(hours=1))
    assert all(message["allowed_mentions"] == {"parse": [], "users": []} for message in discord.messages)
    texts = discord.news()
    assert titles(texts)[-1] == "Club Cup: a reminder"
    assert [text.count("```") for text in texts] == [0, 2, 0, 0]
    assert not re.search(r"@(?!\u200b)", "".join(texts))
    assert not re.search(r"://x|gg/c(?<!\u200bgg/c)|\|\||\[a\]", texts[0])


@pytest.mark.parametrize("address", ["hunter2", "http://discord.com/api/webhooks/1/hunter2", "https://a.b/hunter2"])
def test_what_is_no_webhook_is_refused_without_being_shown(league, monkeypatch, address):
    monkeypatch.setenv("FIGHTCARD_DISCORD_WEBHOOK", address)
    assert "hunter2" not in league.run("announce").refused("Copy Webhook URL").text


def test_without_a_webhook_nothing_is_remembered_and_a_dry_run_shows_the_messages(league):
    league.reported(4)
    league.resolve(after(0))
    before = league.files()
    assert "no webhook" in league.run("announce", now=after(0)).ok().err
    assert "**Anvil** vs" in league.run("announce", "--dry-run", now=after(0)).ok().out
    assert league.files() == before


def test_a_discord_id_is_a_number_and_not_a_name(league):
    league.reported(2).sign_up("anvil", discord="anvil#1234")
    league.run("check").refused("is not a Discord id", "Copy User ID")


class TestALiveFight:
    @pytest.fixture
    def faces(self, league):
        cup = league.deathmatch(2, dice="host")
        cup.poll("day1-bout1", anvil=5, briar=5)
        return list(map(str, cup.faces("day1-bout1")))

    def throw(self, league, typed, *options):
        arguments = ("fight", "--live", "--record", "--announce", "roost", "day1-bout1", *options)
        return league.run(*arguments, stdin="\n".join(typed) + "\n", now=after(1))

    def test_each_moment_is_posted_and_one_that_failed_follows_later(self, league, discord, faces):
        discord.next_answers = [None, None, (500, {}, {})]
        ran = self.throw(league, faces).ok()
        texts = discord.news()
        assert "Anvil (5 votes) vs Briar" in texts[0]
        league.resolve()
        recap = league.run("recap", "roost", "day1-bout1", "--format", "discord", now=after(1)).ok().out
        moments = [row for row in recap.split("\n") if row.startswith("- ")]
        assert [row for text in texts for row in text.split("\n") if row.startswith("- ")] == moments
        assert len(texts) > len(moments) / 2
        assert ran.err.count("not posted yet") == 1

    def test_an_undo_is_told_and_going_on_repeats_nothing(self, league, discord, faces):
        self.throw(league, [*faces[:6], *"uuuu", "q"])
        assert any("takes back" in text for text in discord.news())
        self.throw(league, ["q"], "--rolls", " ".join(faces[:6]))
        (text,) = discord.news()
        assert "goes on" in text
