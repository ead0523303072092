"""What the desk needs the internet for, it does in the background: the beacon's rounds, and posts to Discord."""

from tests.standins.discord import channel
from tests.standins.relay import PrivateChain
from tests.support.desk import eventually, open_desk
from tests.support.evenings import Evening
from tests.support.leagues import after


def test_discord_hears_of_a_score(league):
    Evening(league, 4, {"format": "knockout"}).start()
    with channel() as discord, open_desk(league.root, FIGHTCARD_DISCORD_WEBHOOK=discord.url) as desk:
        eventually(lambda: discord.messages)
        discord.news()
        desk.do("result", tournament="club", score=["anvil=17", "dusk=3"]).ok()
        eventually(lambda: any("17" in message["content"] for message in discord.messages))


def test_a_draw_waits_for_the_beacon_and_says_so_while_live_scores_go_on(league):
    beacon = PrivateChain()
    Evening(league, 4, {"format": "knockout"}).start()
    league.duel(beacon=beacon.name, seeding=None)
    with beacon.relay(mood="slow") as relay:
        league.write(f"seeds/{beacon.name}/beacon.toml", beacon.toml(relay.url))
        with open_desk(league.root, now=after(0), FIGHTCARD_RELAYS=relay.url) as desk:
            eventually(lambda: relay.requests)
            desk.do("result", tournament="club", score=["anvil=1", "dusk=0"]).ok()
            assert "needs the internet" in desk.get("/tournaments/winter/").text
        relay.mood = "honest"
        with open_desk(league.root, now=after(0), FIGHTCARD_RELAYS=relay.url) as desk:
            eventually((league.root / "content/tournaments/winter/results/draw.toml").exists)
    league.run("verify").ok()
