import pytest
from openskill.models import PlackettLuce

from fightcard.core.dice import D6
from fightcard.games.deathmatch.pages import law_counts
from fightcard.reports.statistics.dice import Faces, chi_square_tail, faces_thrown
from fightcard.reports.statistics.league import Statistics
from fightcard.reports.statistics.records import records
from tests.support.leagues import after


def knockout(league, fighters, name="winter"):
    cup = league.duel(fighters, name, stages=[{"format": "knockout"}])
    for matchday in range(1, fighters):
        cup.hand_in(matchday, {"anvil": 16, "briar": 9, "cinder": 2})
    league.resolve()
    return cup.state()


def test_a_career_spans_tournaments_and_counts_no_byes(league):
    states = [knockout(league, 3, name) for name in ("spring", "summer")]
    anvil = Statistics(states).careers["anvil"]
    assert (anvil.score.wins, anvil.score.played, len(anvil.titles), anvil.best_streak) == (2, 2, 2, 2)
    assert {rival: score.wins for rival, score in anvil.against.items()} == {"briar": 2}


def test_a_rating_is_openskills(league):
    ratings = Statistics([knockout(league, 2)]).ratings.by_fighter
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating()], [model.rating()]])
    assert (ratings["anvil"].mu, ratings["briar"].mu) == (round(winner.mu, 5), round(loser.mu, 5))
    assert (ratings["anvil"].points, ratings["briar"].points) == (1605, 1395)


def test_a_superseded_fight_counts_only_for_its_dice(league):
    cup = league.deathmatch(2)
    played = next(cup.play().matches).result
    cup.rule("award", after(1, hours=9), match="day1-bout1", winner="briar")
    statistics = Statistics([cup.state()])
    assert statistics.ratings.by_fighter == {}
    assert sum(count.fights for count in law_counts([], statistics.fought)) == 0
    assert statistics.careers["briar"].score.wins == 1
    assert sum(faces.throws for faces in faces_thrown(statistics.bouts)) == len(played.fight.rolls)


def test_records_name_the_biggest_hit_and_the_upset(league):
    cup = league.duel(2, stages=[{"format": "round-robin", "advance": 2}, {"format": "knockout"}])
    cup.hand_in(1, {"anvil": 9, "briar": 5})
    cup.hand_in(2, {"anvil": 5, "briar": 14})
    league.resolve()
    groups = records(Statistics([cup.state()]))
    best = {record.title: record.feats[0][:2] for group in groups.values() for record in group}
    assert best["Biggest hit"] == (14, "briar")
    assert best["Biggest upset"] == (210, "briar")
    assert best["Most titles"] == (1, "briar")


@pytest.mark.parametrize(
    ("value", "freedom"), [(3.841, 1), (5.991, 2), (9.488, 4), (11.070, 5), (16.919, 9), (30.144, 19)]
)
def test_the_chi_square_tail_gives_the_tables_five_per_cent_points(value, freedom):
    assert chi_square_tail(value, freedom) == pytest.approx(0.05, abs=1e-4)


def test_loaded_dice_stand_out_and_few_throws_prove_nothing():
    assert Faces(D6, [10] * 6).percent_as_uneven == 100
    assert Faces(D6, [5, 5, 5, 5, 5, 35]).percent_as_uneven == 0
    assert Faces(D6, [0, 0, 0, 0, 0, 6]).percent_as_uneven is None
