"""Games that ask: their turns through the referee, the gate, rulings, the audit and what is published."""

import subprocess
from datetime import timedelta
from hashlib import sha256

import pytest

from fightcard.adapters.settle import Mode
from fightcard.core.ids import MatchId
from fightcard.league.plaintext import Label, write_plaintext
from tests.gate.offers import review
from tests.support.history import History, before
from tests.support.leagues import END, after, deadline
from tests.support.own_games import ARENA, after_turn, by_turns, move, tournament

MATCH = "day1-bout1"
PAGE = f"output/tournaments/cup/{MATCH}/index.html"
ASK = 'fight.ask({each: {"n": Number("N", most=9)} for each in fight.fighters})'


def goofspiel(league, fighters=2, **config):
    """Anvil opens with the 3, and the last seed with the 1."""
    cup = by_turns(league, "goofspiel", fighters, **{"house_rules": {"cards": 3}, **config})
    move(cup, "anvil", 1, bid=3)
    move(cup, cup.fighters[-1], 1, bid=1)
    return cup


def seal(cup, fighter, turn, bid, label=None):
    label = label or Label(cup.id, MatchId(1, 1), fighter, turn)
    plaintext = write_plaintext(label, {"bid": bid}, cup.state(after(0)).tournament.game)
    cup.sealed_orders(MATCH, fighter, None, plaintext, turn=turn)


def said(cup, now=END):
    (story,) = cup.match(MATCH, now).so_far.fight.events
    return [moment.text.translate({0xE000: "A", 0xE001: "B"}) for moment in story.moments]


def test_daily_runs_write_what_one_run_at_the_end_does(league):
    cup = goofspiel(league)
    seal(cup, "briar", 2, 3)
    for turn in (1, 2, 3):
        league.resolve(after_turn(turn))
    daily = league.files()
    for path in (path for path in daily if "/results/" in path):
        (league.root / path).unlink()
    league.resolve()
    assert league.files() == daily
    assert [line for line in said(cup) if "A bids" in line] == [
        f"A bids {a}, B bids {b}." for a, b in ("31", "13", "22")
    ]


def test_each_die_comes_from_the_reveal_before_it_and_the_first_from_the_draw(league):
    cup = goofspiel(league, house_rules={"cards": 5})
    league.resolve()
    state, match = cup.state(), cup.match(MATCH)
    rounds = [cup.read("results/draw.toml")["round"], *(window.beacon_round for window in match.windows[:3])]
    faces = []
    for number, beacon_round in enumerate(rounds, 1):
        randomness = sha256(state.inquiry.signature(beacon_round)).hexdigest()
        seed = sha256(f"{randomness}:cup:{MATCH}".encode()).hexdigest()
        faces.append(int(sha256(f"{seed}:{number}".encode()).hexdigest()[:12], 16) % (6 - number) + 1)
    assert [roll.face for roll in match.result.fight.rolls] == faces
    script = "\n".join(league.run("verify", "cup", MATCH, "--json").ok().json["match"]["shell"])
    checked = subprocess.run(["sh"], input=script, text=True, cwd=league.root, capture_output=True)
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.parametrize(
    ("bid", "label", "why"),
    [
        (3, None, "held illegal orders"),
        (2, Label("cup", MatchId(1, 1), "anvil", 1), "held orders for another turn"),
        (2, Label("cup", MatchId(2, 1), "anvil", 2), "held orders for another match"),
        (2, Label("cup", MatchId(1, 1), "briar", 2), "was a copy of another fighter"),
    ],
)
def test_a_spent_card_or_a_seal_from_elsewhere_is_played_as_silence(league, bid, label, why):
    cup = goofspiel(league)
    seal(cup, "anvil", 2, bid, label)
    league.run("run", now=after_turn(2)).ok()
    assert "A bids 1, B bids 2." in said(cup, after_turn(2))
    page = (league.root / PAGE).read_text(encoding="utf-8")
    assert f"move in turn 2 was played as silence (<bdi>1</bdi>), because the seal {why}" in page
    league.run("verify", now=after_turn(2)).ok()


def test_the_gate_and_seal_hold_a_move_against_its_own_turns_question(league):
    goofspiel(league)
    path, now = f"content/tournaments/cup/orders/{MATCH}/turn2/anvil.toml", after_turn(1)
    league.resolve(after(0))
    review(league, {path: {"bid": 2}}, "anvil-player", before(1)).refused("not yet said what it asks")
    league.resolve(now)
    review(league, {path: {"bid": 3}}, "anvil-player", now).refused("write 1 or 2")
    review(league, {path: {"bid": 2}}, "anvil-player", now).ok()
    review(league, {path: {"bid": 2}}, "briar-player", now).refused("anvil")
    review(league, {path: {"bid": 2}}, "anvil-player", after_turn(2)).refused("turn 2")
    address = ("--tournament", "cup", "--fighter", "anvil", "--match", MATCH)
    league.run("seal", league.write("move.toml", "bid = 3"), *address, now=now).refused("write 1 or 2")
    league.run("seal", league.write("move.txt", "2"), *address, now=now).ok()
    assert "sealed" in (league.root / path).read_text()


def test_a_postponement_moves_only_the_turns_to_come(league):
    cup = goofspiel(league)
    league.resolve(after_turn(1))
    league.run("rule", "postpone", "cup", MATCH, "--by", "3d", "--reason", "Flu", "-y", now=after_turn(1)).ok()
    league.resolve(after_turn(3))
    match = cup.match(MATCH, after_turn(3))
    assert [(window.deadline - deadline(1)).days for window in match.windows] == [0, 4, 5]
    assert match.turn == 2
    move(cup, "anvil", 2, bid=2)
    league.resolve()
    assert "A bids 2, B bids 2." in said(cup)


def test_the_audit_finds_a_later_move_that_came_after_its_reveal(league):
    cup, history = goofspiel(league), History(league)
    history.commit(before(0))
    history.resolve(after_turn(1))
    move(cup, "briar", 2, bid=3)
    history.commit(after_turn(2))
    history.resolve(after_turn(3))
    assert "turn2/briar.toml" in history.audit().text


def test_reminders_calendars_feeds_recaps_and_status_follow_the_turns(league):
    cup, now = goofspiel(league), after_turn(1)
    move(cup, "anvil", 2, bid=1)
    league.run("run", now=now).ok()
    calendar = (league.root / "output/fighters/anvil/calendar.ics").read_text(encoding="utf-8")
    assert "DTSTART:20200114T180000Z\nSUMMARY:Anvil vs Briar\\, turn 3" in calendar
    assert "After turn 1, Anvil leads" in (league.root / "output/feeds/results.atom.xml").read_text(encoding="utf-8")
    page = (league.root / f"output/tournaments/cup/{MATCH}/index.html").read_text(encoding="utf-8")
    assert f"orders/{MATCH}/turn2/YOUR-FIGHTER.toml" in page
    recap = league.run("recap", "cup", MATCH, now=now).ok().out
    assert all(text in recap for text in ("Anvil bids 3, Briar bids 1.", "Orders for turn 2 are due Mon 13 Jan"))
    reminder = league.run("recap", "cup", "--missing", now=now).ok().out
    assert ("Briar: no orders yet" in reminder, "Anvil: no orders" in reminder) == (True, False)
    (match,) = league.run("status", "--json", now=now).ok().json["tournaments"][0]["matches"]
    assert (match["turn"], match["missing_orders"], match["score_so_far"][1]) == (2, ["briar"], 0)


def test_a_later_round_opens_once_its_sides_are_known_and_a_rematch_starts_afresh(league):
    cup = goofspiel(league, 4)
    league.resolve(after_turn(3))
    assert set(cup.match("day2-bout1", after_turn(3)).asked_in(1)) == set(cup.match("day2-bout1").fighters)
    when = (deadline(1) + timedelta(days=3)).isoformat()
    league.run("rule", "rematch", "cup", MATCH, "--deadline", when, "--reason", "Outage", "-y", now=after_turn(3)).ok()
    league.run("run", now=after_turn(3)).ok()
    assert cup.match(f"{MATCH}-rematch1", after_turn(3)).asked_in(1)["anvil"].keys["bid"].choices == (1, 2, 3)


@pytest.mark.parametrize(
    ("play", "phrase"),
    [
        (f"while True: {ASK}", "asks for turn 3, and its `turns` allows 2"),
        ("fight.ask({})", "at least one question"),
        ('fight.ask({"anvil": {}})', "by fighter"),
        ('fight.ask({fight.fighters[0]: {"n": 3}})', "must be a Number"),
        ('fight.ask({fight.fighters[0]: {"n": Pick("N", [])}})', "1 to 256 choices"),
        ('fight.ask({fight.fighters[0]: {"n": Pick("N", [1], default=2)}})', "is not legal"),
        ('fight.ask({fight.fighters[0]: {"n": Pick("N", [__import__("random").randrange(10**6)])}})', "not determin"),
    ],
)
def test_a_game_that_asks_without_end_or_asks_nonsense_is_named_and_nothing_is_written(league, toy, play, phrase):
    toy.install(play, more="turns=2")
    by_turns(league, "toy")
    files = league.files()
    league.run("resolve", now=after(0)).refused("`toy`, from toy-game==1.0", phrase)
    assert league.files() == files


def test_a_game_cannot_catch_the_pause_to_throw_the_next_turns_dice(league, toy):
    toy.install(
        f"try: {ASK}\n    except BaseException: fight.say(str(fight.roll(100)))\n    return 1, 0", more="turns=2"
    )
    cup = by_turns(league, "toy")
    league.resolve(after(0))
    assert said(cup, after(0)) == []


@pytest.mark.parametrize(("stage", "sides"), [({"format": "round-robin"}, 2), ({"format": "heats", "size": 3}, 3)])
def test_with_points_by_score_a_table_is_the_sum_of_the_scores(league, toy, stage, sides):
    play = "return [each.build['n'] for each in fight.fighters]"
    toy.install(play, more=f'points="score", sides={sides}, roster={{"n": Number("N", most=99)}}')
    cup = tournament(league, "toy", 3, stages=[stage])
    for fighter, score in zip(cup.fighters, (5, 40, 11), strict=True):
        cup.sign_up(fighter, n=score)
    league.resolve()
    rows = league.run("status", "--json", now=END).json["tournaments"][0]["standings"]
    matches = 4 - sides
    assert [(row["fighter"], row["points"] / matches) for row in rows] == [("briar", 40), ("cinder", 11), ("anvil", 5)]


def test_with_points_by_score_silence_is_played_and_a_win_without_play_is_the_winners_average(league, toy):
    play = "return [each.orders['n'] for each in fight.fighters]"
    toy.install(play, more='points="score", orders={"n": Number("N", least=7, most=99)}')
    cup = tournament(league, "toy", 4, stages=[{"format": "round-robin"}])
    league.resolve(after(0))
    matches = list(cup.state(after(0)).matches)
    _, second, third = own = [match for match in matches if "anvil" in match.fighters]
    for match in matches:
        if match is not own[0]:
            fighter = "anvil" if match in own else match.fighters[0]
            move(cup, fighter, 1, match.id, n={second.id: 40, third.id: 51}.get(match.id, 7))
    league.run("rule", "award", "cup", own[0].id, "anvil", "--reason", "Ill.", "--yes", now=after(0)).ok()
    league.run("run", now=END).ok()
    league.run("verify", now=END).ok()
    rows = league.run("status", "--json", now=END).json["tournaments"][0]["standings"]
    assert [row["points"] for row in rows] == [40 + 51 + 45.5, 21, 21, 14]
    page = (league.root / "output/tournaments/cup/index.html").read_text(encoding="utf-8")
    assert "the sum of the scores" in page and "a win 3" not in page


def test_a_heat_that_withdrawals_leave_too_small_plays_on_or_waits_and_blames_no_game(league):
    cup = tournament(league, "lowest-bid", 3, stages=[{"format": "heats", "size": 3, "matchdays": 2}])
    league.resolve(after(0))
    league.run("rule", "withdraw", "cup", "cinder", "--reason", "Ill.", "--yes", now=after(0)).ok()
    state = cup.state(after(0))
    assert sorted(state.missing_orders(state.match(MatchId(1, 1)))) == ["anvil", "briar"]
    move(cup, "briar", 1, bid=2)
    move(cup, "anvil", 1, bid=3)
    league.run("run", now=after(1)).ok()
    assert cup.read(f"results/{MATCH}.toml")["winner"] == "briar"
    assert "only 2 are left" in league.run("status", now=after(1)).ok().out
    league.run(
        "rule", "award", "cup", "day2-bout1", "--both-forfeit", "--reason", "Too few.", "--yes", now=after(1)
    ).ok()
    league.run("run", now=END).ok()
    assert cup.state().champion == "briar"


def test_a_side_that_is_not_asked_owes_nothing_and_its_file_is_void(league, toy):
    toy.write(ARENA)
    cup = by_turns(league, "toy")
    move(cup, "briar", 1, guard=3)
    state = cup.state(after(0), Mode.RESOLVE)
    assert state.missing_orders(state.match(MatchId(1, 1))) == ["anvil"]
    assert [notice.reason for notice in state.void] == ["the game asks briar nothing in turn 1"]


def test_a_stage_must_suit_the_games_sides(league):
    cup = tournament(league, "lowest-bid", 5)
    league.run("check").refused("tournament.toml:", "takes 3 to 16 sides", 'format = "heats"')
    cup.configure(stages=[{"format": "heats", "size": 3}])
    league.resolve()
    assert "a field of 5 makes a match of 2" in cup.state().draw_wait.reason


def test_a_withdrawal_from_a_heat_leaves_the_rest_to_play(league):
    cup = tournament(league, "lowest-bid", 4, stages=[{"format": "heats", "matchdays": 2}])
    league.resolve(after(0))
    league.run("rule", "withdraw", "cup", "anvil", "--reason", "Gone", "-y", now=after(0)).ok()
    for match in (MATCH, "day2-bout1"):
        move(cup, "dusk", 1, match, bid=7)
    league.run("run", now=END).ok()
    assert cup.state().champion == "dusk"


def test_one_who_leaves_a_heat_between_turns_is_silent_and_is_not_reminded(league):
    cup, now = goofspiel(league, 3, stages=[{"format": "heats"}]), after_turn(1)
    league.resolve(now)
    league.run("rule", "withdraw", "cup", "briar", "--reason", "Gone", "-y", now=now).ok()
    league.run("hand-in", "cup", "cinder", league.write("message.txt", "3"), now=now).ok()
    assert cup.state(now).missing_orders(cup.match(MATCH, now)) == ["anvil"]
    league.resolve()
    assert [used.orders for used in cup.match(MATCH).result.orders_by_turn[1]] == [None, None, {"bid": 3}]


def test_a_first_turn_waits_if_all_are_silent_but_not_if_only_one_was_asked(league, toy):
    toy.write(ARENA)
    alone, both = by_turns(league, "toy"), by_turns(league, "goofspiel", name="both")
    league.resolve()
    assert alone.match(MATCH).outcome.score[0] == 19
    assert both.match(MATCH).wait.cause == "no-orders"
