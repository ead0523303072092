import json

import pytest

PEOPLE = {1: ("Ann", 2), 2: ("Bob", 1), 3: ("Cy", 3), 4: ("Di", 3)}
# Each is its round, its players, its winner and its score.
MATCHES = [
    (2, 1, 2, 2, "1-3,3-0,2-3"),
    (1, 1, 4, 1, "0-0"),
    (1, 2, 3, 2, "2-1"),
]
GAMES = [
    (1, ["ann", "di"], None, "ann", "win"),
    (1, ["bob", "cy"], [2, 1], "bob", "win"),
    (2, ["ann", "bob"], [1, 2], "bob", "win"),
]


def match(round_, first, second, winner, score, **more):
    sides = {"player1_id": first, "player2_id": second, "winner_id": winner}
    when = "2019-03-01T18:00:00.000-05:00"
    return {"id": 7, "round": round_, "state": "complete", "scores_csv": score, "completed_at": when, **sides, **more}


def version_1(matches=None, kind="single elimination"):
    people = [
        {"participant": {"id": key, "name": name, "final_rank": rank, "group_player_ids": [key + 100]}}
        for key, (name, rank) in PEOPLE.items()
    ]
    played = [{"match": one} for one in matches or [match(*one) for one in MATCHES]]
    return json.dumps(
        {"tournament": {"name": "Smash", "tournament_type": kind, "participants": people, "matches": played}}
    )


def test_version_1_keeps_its_rounds_and_its_shared_places(bring):
    assert bring.games(version_1()) == GAMES
    state = bring.league.league_state().states["old"]
    assert state.placings == {"bob": 1, "ann": 2, "cy": 3, "di": 3}
    assert [state.matchday_title(day) for day in (1, 2)] == ["Round 1", "Final"]


def test_version_2_reads_from_its_pages(bring):
    people = [
        {"id": str(key), "type": "participant", "attributes": {"name": name, "final_rank": rank}}
        for key, (name, rank) in PEOPLE.items()
    ]
    matches = [
        {
            "id": str(number),
            "type": "match",
            "attributes": {
                "round": round_,
                "state": "complete",
                "winner_id": winner,
                "score_in_sets": [list(map(int, game.split("-"))) for game in score.split(",")],
            },
            "relationships": {"player1": {"data": {"id": str(first)}}, "player2": {"data": {"id": str(second)}}},
        }
        for number, (round_, first, second, winner, score) in enumerate(MATCHES)
    ]
    assert bring.games(json.dumps([{"data": matches}, {"data": people}])) == GAMES


def test_groups_come_first_and_a_lower_bracket_before_the_grand_final(bring):
    matches = [
        match(2, 1, 2, 2, None),
        match(-1, 2, 3, 2, "", forfeited=True),
        match(1, 1, 2, 1, "0--1"),
        match(1, 103, 104, None, "1-1", group_id=5),
        match(2, None, None, None, None, state="pending"),
    ]
    assert "1 match that never finished" in bring(version_1(matches, "double elimination")).ok().text
    assert bring.stored() == [
        (1, ["cy", "di"], [1, 1], None, "draw"),
        (2, ["ann", "bob"], [0, -1], "ann", "win"),
        (3, ["bob", "cy"], None, "bob", "forfeit"),
        (4, ["ann", "bob"], None, "bob", "win"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (version_1()[:-9], "cut short"),
        (json.dumps({"tournament": {"name": "Smash"}}), "lists no participants"),
        (json.dumps({"data": 3}), "not a tournament from Challonge"),
        ('{"a":' * 9999, "not a tournament from Challonge"),
        (version_1([match(1, 1, 9, 1, "")]), "no participant"),
        (version_1([match("one", 1, 2, 1, "")]), "matches, 0, round"),
    ],
    ids=range(6),
)
def test_what_is_no_whole_tournament_is_refused(bring, text, cause):
    bring.refused(text, cause)
