"""Dice that nobody can choose and orders that nobody can read early, through the commands."""

import shutil
from datetime import timedelta
from functools import partial
from hashlib import sha256

import pytest

from fightcard.adapters.relays import Relays
from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.beacon.seals import seal
from fightcard.cli import session
from fightcard.league.writing import round_bytes, sealed_bytes
from tests.beacon.known import SIGNATURES
from tests.standins.relay import PrivateChain, Relay
from tests.support.leagues import END, after, blows, deadline

BEACON = PrivateChain()


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(session, "Relays", partial(Relays, head_start=0.05, pause=0))


@pytest.fixture
def relay(league, monkeypatch):
    """The one relay that a chain's own file names."""
    monkeypatch.delenv("FIGHTCARD_RELAYS")
    with BEACON.relay() as relay:
        league.write("seeds/private/beacon.toml", BEACON.toml(relay.url))
        yield relay


@pytest.fixture
def final(league, relay):
    """A deathmatch of one match, which needs one round."""
    cup = league.deathmatch(fighters=2, beacon="private")
    cup.poll("day1-bout1", anvil=3, briar=2)
    return cup


@pytest.fixture
def duel(league, relay):
    cup = league.duel(beacon="private")
    cup.sealed_orders("day1-bout1", "dusk", 5)
    return cup


def stored_rounds(league):
    return sorted((league.root / "seeds/private").glob("[0-9]*.toml"))


def test_a_round_is_fetched_once_and_then_everything_is_offline(league, relay, final):
    league.resolve()
    number = final.match("day1-bout1").beacon_round
    randomness = sha256(BEACON.sign(number)).hexdigest()
    assert (
        final.read("results/day1-bout1.toml")["seed"] == sha256(f"{randomness}:roost:day1-bout1".encode()).hexdigest()
    )
    league.resolve()
    assert "Note" not in league.run("verify").ok().out
    assert relay.requests == [f"/{BEACON.chain().hash}/public/{number}"]


@pytest.mark.parametrize(
    ("mood", "why"),
    [
        ("down", "could not be reached"),
        ("slow", "did not answer"),
        ("early", "HTTP 425"),
        ("missing", "HTTP 404"),
        ("rubbish", "not a beacon round"),
        ("another-round", "sent another round"),
        ("forged", "not the beacon's"),
    ],
)
def test_with_no_good_relay_the_match_waits_and_the_rest_goes_on(league, relay, final, monkeypatch, mood, why):
    other = league.duel()
    other.hand_in(1)
    relay.mood = mood
    with monkeypatch.context() as patch:
        if mood == "slow":
            patch.setattr(session, "Relays", partial(Relays, timeout=0.1, pause=0))
        out = league.resolve(after(1)).out
    assert "day1-bout1 waits: round" in out and why in out
    assert not stored_rounds(league) and not final.match("day1-bout1").result
    assert other.match("day1-bout1").result

    relay.mood = "honest"
    league.resolve(after(1))
    assert final.state().champion


@pytest.mark.parametrize("mood", ["down", "slow", "forged"])
def test_the_next_relay_is_tried(league, final, monkeypatch, mood):
    with BEACON.relay(mood) as bad, BEACON.relay() as good:
        monkeypatch.setenv("FIGHTCARD_RELAYS", f"{bad.url},{good.url}")
        league.resolve()
    assert good.requests and final.state().champion


@pytest.mark.parametrize("command", ["resolve", "verify", "check"])
def test_a_stored_round_is_checked_and_never_trusted(league, final, command):
    league.resolve()
    (file,) = stored_rounds(league)
    file.write_bytes(round_bytes(int(file.stem), BEACON.sign(int(file.stem) + 1)))
    league.run(command).refused(file.name, "is not the signature")


def test_a_missing_round_fails_verify_until_it_is_fetched_again(league, relay, final):
    league.resolve()
    files = league.files()
    stored_rounds(league)[0].unlink()
    league.run("verify").refused("day1-bout1 has a result, but it cannot be replayed", "restore seeds/private/")
    assert len(relay.requests) == 1
    league.resolve()
    assert league.files() == files


def test_now_never_conjures_a_round_even_from_a_relay_that_has_it(league, relay, final):
    future = END.replace(year=2900)
    final.configure(schedule={"first": future, "every": "7d"})
    files = league.files()
    assert "nothing is resolved on a real beacon" in league.resolve(future + timedelta(days=1)).out
    assert league.files() == files and not relay.requests


def copy_the_opponents(cup):
    shutil.copy(cup.folder / "orders/day1-bout1/dusk.toml", cup.folder / "orders/day1-bout1/anvil.toml")


def sealing(old, new):
    text = f'tournament = "winter"\nmatch = "day1-bout1"\nfighter = "anvil"\n[[rounds]]\nsegments = {blows(9)[0]}\n'
    return lambda cup: cup.sealed_orders("day1-bout1", "anvil", 0, text.replace(old, new).encode())


@pytest.mark.parametrize(
    ("hand_in", "why"),
    [
        (copy_the_opponents, "a copy of another fighter's"),
        (sealing("day1-bout1", "day2-bout2"), "orders for another match"),
        (sealing("winter", "spring"), "orders for another match"),
        (sealing("[[rounds]]", "rubbish"), "not an orders file"),
        (sealing("[25, 0, 9]", '"A25 D0 P9"'), "not an orders file"),
        (sealing("[25, 0, 9]", "[26, 0, 9]"), "illegal orders"),
    ],
)
def test_a_bad_seal_is_no_fault_and_its_fighter_forfeits(league, duel, hand_in, why):
    hand_in(duel)
    league.run("check", now=deadline(1)).ok()
    league.resolve(after(1))
    result = duel.read("results/day1-bout1.toml")
    assert (result["winner"], result["ending"]) == ("dusk", "forfeit")
    assert why in league.run("verify", "winter", "day1-bout1").ok().out


def test_a_wrong_round_or_chain_is_refused_before_the_reveal(league, duel):
    number = duel.match("day1-bout1", after(0)).beacon_round
    for chain, sealed_to, words in (
        (BEACON.chain(), number + 1, "opens with round"),
        (PRACTICE, number, "another chain"),
    ):
        duel.write("orders/day1-bout1/anvil.toml", sealed_bytes(seal(chain, sealed_to, b"orders")))
        league.run("check", now=deadline(1)).refused("orders/day1-bout1/anvil.toml", words)


def test_no_round_is_asked_for_before_the_reveal(league, relay, duel):
    league.resolve(deadline(1) + timedelta(minutes=59))
    assert not relay.requests and not duel.match("day1-bout1").result


def test_after_a_postponement_the_old_seal_counts_beside_a_new_one(league, duel):
    duel.rule("postpone", after(0, 24), match="day1-bout1", deadline=deadline(1) + timedelta(days=3))
    league.run("hand-in", "winter", "day1-bout1", "anvil", stdin="25 0 9 24 0 9 24 0 9", now=after(1)).ok()
    status = league.run("status", "--json", now=after(1)).ok().json["tournaments"][0]
    assert status["early_seals"] == [{"match": "day1-bout1", "fighter": "dusk"}]
    league.resolve(after(1, 80))
    match = league.run("verify", "winter", "day1-bout1", "--json").ok().json["match"]
    assert (match["winner"], match["ending"]) == ("anvil", "decision")
    assert match["orders"]["dusk"]["seal"]["round"] < match["orders"]["anvil"]["seal"]["round"] == match["beacon_round"]


def test_a_tournament_is_played_on_real_quicknet_rounds(league, monkeypatch):
    draw, *reveals = (123, 1000, 657413, 12040883)
    grace = timedelta(minutes=5)
    schedule = {"deadlines": [QUICKNET.time_of(number) - grace for number in reveals], "grace": "5m"}
    settings = {"beacon": None, "seeding": None, "signups_close": QUICKNET.time_of(draw) - grace, "schedule": schedule}
    cup = league.duel(stages=[{"format": "round-robin"}], **settings)
    power = {"anvil": 3, "briar": 12, "cinder": 9, "dusk": 6}

    with Relay(QUICKNET, SIGNATURES) as relay:
        monkeypatch.setenv("FIGHTCARD_RELAYS", relay.url)
        league.resolve(QUICKNET.time_of(draw))
        for matchday, number in enumerate(reveals, 1):
            now = QUICKNET.time_of(number) - 2 * grace
            for match in (match for match in cup.state(now).matches if match.id.matchday == matchday):
                for fighter in match.contestants:
                    league.run("seal", cup.orders(match.id, fighter, power[fighter]), now=now).ok()
            assert "Resolved 2 matches" in league.resolve(QUICKNET.time_of(number)).out

    assert [row.fighter for row in cup.state().table] == ["briar", "cinder", "dusk", "anvil"]
    assert "6 results (4 beacon rounds checked, 12 seals opened)" in league.run("verify").ok().out
    lots = sha256(SIGNATURES[draw]).hexdigest()
    by_lot = sorted(power, key=lambda fighter: sha256(f"{lots}:winter:draw:{fighter}".encode()).digest())
    assert cup.read("results/draw.toml")["fighters"] == by_lot
