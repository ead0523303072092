"""What `new` fills in for a kind of game. It writes plain keys, so a preset may improve without touching any league."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fightcard.formats.contract import TableFormat
from fightcard.formats.registry import FORMATS
from fightcard.rulebook.registry import GAMES

Keys = Mapping[str, Any]

# This is no format of its own: it means a round-robin in groups, and a knockout unless another stage is named.
GROUPS = "groups"


class Shape(NamedTuple):
    """A way to play that the host's screen offers with one tap."""

    label: str
    help: str
    formats: tuple[str, ...]
    advance: int | None = None
    # The sizes of field for which it is offered.
    least: int = 2
    most: int = 64


SWISS = Shape("Swiss", "Everyone plays each time, against someone on like points.", ("swiss",), least=6)
SWISS_TOP_FOUR = Shape("Swiss, then a top four", "The best four play a knockout.", ("swiss", "knockout"), 4, least=6)
SWISS_TOP_EIGHT = Shape(
    "Swiss, then a top eight", "The best eight play a knockout.", ("swiss", "knockout"), 8, least=16
)
ALL_PLAY_ALL = Shape("All play all", "Everyone meets everyone once.", ("round-robin",), most=16)
LEAGUE_TOP_FOUR = Shape(
    "All play all, then a top four", "The best four play a knockout.", ("round-robin", "knockout"), 4, least=6, most=16
)
IN_GROUPS = Shape("Groups, then a knockout", "Two go on from each group of about four.", (GROUPS,), least=8)
KNOCKOUT = Shape("Knockout", "One loss puts you out.", ("knockout",))
DOUBLE_ELIMINATION = Shape("Double elimination", "Two losses put you out.", ("double-elimination",))
TOGETHER = Shape("All together", "As many as fit play in each match, for points by place.", ("heats",), least=3)
_HELP = {
    "duel": "Secret orders, and no dice.",
    "deathmatch": "The crowd votes, and the dice decide.",
    "castles": "Share out an army in secret.",
    "goofspiel": "Bid your cards for prizes, turn after turn.",
    "lowest-bid": "For three or more: the lowest number that nobody else chose.",
}
HEATS = Shape("Heats", "Everyone plays each time, for points by place.", ("heats",), least=3)
HEATS_AND_FINAL = Shape("Heats, then a final", "The best four meet in one last heat.", ("heats", "heats"), 4, least=5)
HEATS_AND_KNOCKOUT = Shape(
    "Heats, then a knockout", "The best four go on, one against one.", ("heats", "knockout"), 4, least=5
)
LADDER = Shape("Ladder", "There is no schedule, and anyone may join at any time.", ("open",), most=256)
_ANY = (LEAGUE_TOP_FOUR, ALL_PLAY_ALL, KNOCKOUT, DOUBLE_ELIMINATION, SWISS, SWISS_TOP_FOUR, IN_GROUPS)


@dataclass(frozen=True)
class Preset:
    label: str
    help: str = ""
    game: str = "reported"
    # Keys of tournament.toml, with dots between the parts of each.
    keys: Keys = field(default_factory=dict)
    # For each format, the keys that a stage of it is given.
    stage_keys: Mapping[str, Keys] = field(default_factory=dict)
    # The formats that it plays unless others are asked for. With none, it plays the game's usual stages.
    formats: tuple[str, ...] = ()
    shapes: Sequence[Shape] = _ANY

    def stages(self, formats: Sequence[str], field: int, advance: int | None = None) -> list[dict[str, Any]]:
        """Turn the names of formats into stages. About half go on from a table, unless `advance` says how many."""
        names = list(formats or self.formats)
        names += ["knockout"] * (names[-1:] == [GROUPS])
        stages = [] if names else [dict(stage) for stage in GAMES[self.game].default_stages]
        for number, name in enumerate(names, 1):
            stage: dict[str, Any] = {"format": name}
            if name == GROUPS:
                stage = {"format": "round-robin", "groups": max(field // 4, 2), "advance": 2}
                field = 2 * stage["groups"]
            elif number < len(names) and issubclass(FORMATS[name], TableFormat):
                # A last stage of heats is meant as one final heat.
                stage["advance"] = field = 8 if field >= 16 and names[number:] != ["heats"] else 4
            stages.append(stage)
        if advance:
            stages[max(len(stages) - 2, 0)]["advance"] = advance
        return [{**stage, **self._keys_of(stage["format"], stage is stages[-1]), **stage} for stage in stages]

    def _keys_of(self, name: str, is_last: bool) -> Keys:
        """Return a stage's keys: the preset's own, and those that are better than the defaults of old files."""
        keys: dict[str, Any] = {"pairing": "points"} if name == "swiss" else {}
        if name in ("swiss", "round-robin"):
            game, listed = GAMES[self.game], FORMATS[name].model_fields["tiebreaks"].default
            if game.is_played_elsewhere:
                # A forfeit has no score, so without this a no-show would rank above one who played and lost.
                keys["tiebreaks"] = listed = ["fewest-forfeits", *listed]
            if is_last:
                # Only listed tie-breaks part a dead heat, so the last resorts of any other table are listed.
                keys |= {"tiebreaks": [*listed, *game.measure.tiebreaks], "dead_heat": "shared"}
        return {**keys, **self.stage_keys.get(name, {})}


def plain_preset(game: str) -> Preset:
    """Make the preset that changes nothing about a game."""
    if GAMES[game].is_played_elsewhere:
        return Preset("Something else", "Any game that ends in a score.", game)
    sides, preset = GAMES[game].sides, Preset(GAMES[game].title, _HELP.get(game, ""), game)
    if 2 not in sides:
        stage = {key: value for key, value in GAMES[game].default_stages[0].items() if key != "format"}
        return replace(preset, stage_keys={"heats": stage}, shapes=(TOGETHER,))
    if sides[-1] > 2:
        return replace(preset, stage_keys={"heats": {"size": min(sides[-1], 4)}}, shapes=(*_ANY, HEATS))
    return preset


def played_as(game_name: str | None, bout: str) -> Keys:
    """Return the keys that give a game played elsewhere its name and its words."""
    return {"game_name": game_name, "words.fighter": "player", "words.matchday": "round", "words.bout": bout}


PRESETS: Mapping[str, Preset] = {
    "chess": Preset(
        "Chess",
        "Or go, draughts and the like.",
        keys={
            **played_as("Chess", "board"),
            "seeding": "rating",
            "house_rules.points.win": 1,
            "house_rules.points.draw": 0.5,
            "house_rules.sides": ["White", "Black"],
            "house_rules.forfeit_score": 1,
            "house_rules.scores": "at-once",
        },
        stage_keys={
            "swiss": {
                "pairing": "fide",
                "tiebreaks": ["buchholz-cut-1", "buchholz", "sonneborn-berger", "head-to-head", "wins"],
            },
            "round-robin": {"tiebreaks": ["head-to-head", "wins", "sonneborn-berger"]},
        },
        formats=("swiss",),
        shapes=(SWISS, SWISS_TOP_FOUR, ALL_PLAY_ALL, KNOCKOUT),
    ),
    "video-game": Preset(
        "A video game",
        "One against one, or team against team.",
        keys={**played_as("Video game", "match"), "house_rules.forfeit_score": 2},
        stage_keys={
            "swiss": {"tiebreaks": ["buchholz", "fewest-forfeits", "score-difference", "head-to-head"]},
            "round-robin": {
                "tiebreaks": ["head-to-head", "fewest-forfeits", "head-to-head-difference", "score-difference", "score"]
            },
        },
        formats=("double-elimination",),
        shapes=(DOUBLE_ELIMINATION, KNOCKOUT, IN_GROUPS, ALL_PLAY_ALL, SWISS, SWISS_TOP_FOUR, SWISS_TOP_EIGHT),
    ),
    "card-game": Preset(
        "A card game",
        "Such as Magic or Pokémon.",
        keys={**played_as("Card game", "table"), "house_rules.forfeit_score": 2},
        stage_keys={
            "swiss": {"tiebreaks": ["opponents-win-rate", "fewest-forfeits", "score-difference", "head-to-head"]},
            "round-robin": {"tiebreaks": ["head-to-head", "fewest-forfeits", "score-difference", "score"]},
        },
        formats=("swiss",),
        shapes=(SWISS, SWISS_TOP_FOUR, SWISS_TOP_EIGHT, ALL_PLAY_ALL, KNOCKOUT),
    ),
    "race": Preset(
        "A race, or a table of several",
        "Three to sixteen play at once, as in karts or a board game.",
        keys=played_as("Race", "heat"),
        formats=("heats", "heats"),
        shapes=(HEATS_AND_FINAL, HEATS, HEATS_AND_KNOCKOUT),
    ),
    "ladder": Preset(
        "A ladder",
        "Anyone plays anyone, at any time, for a rating.",
        keys={**played_as("Ladder", "match"), "max_fighters": 256},
        stage_keys={"open": {"rank_by": "rating"}},
        formats=("open",),
        shapes=(LADDER,),
    ),
    **{game: plain_preset(game) for game in GAMES},
    "reported": replace(plain_preset("reported"), keys=played_as(None, "match")),
}
