"""Starting a tournament."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, cycle, groupby
from typing import Annotated, Any
from zlib import crc32

from fightcard.actions.configuring import Dates, Keys, read_keys, with_dates_checked
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Faults, Problem, WrongCall, reading_field
from fightcard.core.ids import MatchId, parse_id
from fightcard.core.remedies import Call, Task, Way
from fightcard.core.text import listing, plural
from fightcard.core.times import Duration, display, spell_span
from fightcard.core.values import OneOf, Parsed, Whole, Words
from fightcard.core.vocabulary import Vocabulary
from fightcard.formats.registry import FORMATS, order_problems, parse_stage
from fightcard.league import starter
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.editing import with_keys
from fightcard.league.paths import LEAGUE_FILE, TOURNAMENTS, FileKind, Place, is_clutter
from fightcard.league.presets import GROUPS, PRESETS, Preset, plain_preset
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.kinds import missing_fighters
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.registry import GAMES, parse_game

_FORMATS = [*FORMATS, GROUPS]
_FORMATS_HELP = f"{listing(_FORMATS, 'or')}; once for each stage. Default: the game's."
_GAMES_HELP = f"The game: {', '.join(GAMES)}, or one that you have installed."
_USUAL_FIELDS = (8, 16, 32)

Title = Annotated[str | None, Words(limits.NAME_LENGTH), About("Name", "Its name on the site. Default: from the id.")]
Size = Annotated[
    int | None,
    Whole(1, limits.FIGHTERS),
    About("Number of fighters", "How many you expect, to be told how long it takes.", metavar="N"),
]


Address = Annotated[
    str, Parsed(parse_id), About("Address", "For its address and folder: winter-cup. Use a-z, 0-9 and -.", metavar="ID")
]
PresetName = Annotated[
    str | None, OneOf(PRESETS), About("Preset", f"Fills in the rest: {listing(PRESETS, 'or')}.", metavar="NAME")
]
Game = Annotated[str | None, Parsed(parse_game, OneOf(GAMES)), About("Game", _GAMES_HELP, metavar="GAME")]
Advance = Annotated[
    int | None,
    Whole(1, limits.FIGHTERS),
    About("Places in the last stage", "How many go on to the last stage.", metavar="N"),
]


@offered(Offer("Start a tournament", "league", is_main=True))
def new(
    context: Context,
    id_: Address,
    keys: Keys = (),
    *,
    preset: PresetName = None,
    game: Game = None,
    name: Title = None,
    format_: Annotated[Sequence[str], OneOf(_FORMATS), About("Stages", _FORMATS_HELP, metavar="FORMAT")] = (),
    advance: Advance = None,
    fighters: Size = None,
    live: Annotated[bool, "With no deadlines, for a game played elsewhere: `start` makes its draw."] = False,
    dates: Dates,
    practice: Annotated[bool, "With a chosen seed, past dates and sample fighters, ready to run offline."] = False,
    seed: Annotated[str | None, "The chosen seed, which makes it a practice tournament."] = None,
) -> Plan:
    snapshot, chosen = context.snapshot, _preset(preset, game)
    rulebook = GAMES[chosen.game]
    if in_the_way := [one for one in context.faults if one.path.lower() == LEAGUE_FILE or one in snapshot.faults]:
        raise Faults(in_the_way)
    title, seed = name or id_.replace("-", " ").title(), seed or (starter.DEFAULT_SEED if practice else None)
    path, folder = Place(FileKind.TOURNAMENT, id_).path(), f"{TOURNAMENTS}/{id_}/"
    there = {file.lower() for file in snapshot.files if file.lower().startswith(folder) and not is_clutter(file)}
    if path in there or (there and seed):
        raise Faults.one(folder, f"there is a tournament `{id_}` already", "choose another id")
    # A ladder needs no dates, so it has them only if they are given.
    live |= "open" in (format_ or chosen.formats) and dates == Dates() and not practice
    if live and (practice or dates != Dates()):
        raise WrongCall("live play has no dates, and no sample season", field="live")
    if live and not rulebook.is_played_elsewhere:
        raise WrongCall(f"{rulebook.title} needs deadlines: only a game played elsewhere can be live", field="live")
    if seed and dates != Dates():
        raise WrongCall("a practice tournament takes no dates: its own are past, so that it can be played at once")
    if seed and not live:
        # What a game asks for cannot be written ahead, so its whole season is dealt out.
        is_season = format_ or chosen.formats or rulebook.asks or 2 not in rulebook.sides
        stages = _stages(chosen, format_, len(rulebook.starter.roster), advance) if is_season else ()
        return _practice(context, id_, title, chosen, stages, seed, read_keys(keys))
    stages = _stages(chosen, format_, fighters or _USUAL_FIELDS[1], advance)
    zone = context.league.settings.timezone
    if live:
        files = starter.live_tournament(id_, title, rulebook, stages)
        files[path] = with_keys(path, files[path], {"seed": seed})
    else:
        files = starter.new_tournament(id_, title, rulebook, stages, context.now, zone)
    if dates.signups_close and not dates.first_deadline:
        dates = replace(dates, first_deadline=(dates.every or Duration(7, "d")).after(dates.signups_close, zone))
    files[path] = with_keys(path, files[path], {**chosen.keys, **read_keys(keys, dates.keys(zone))})
    files[path] = _with_turns(path, files[path], rulebook, dates.every, read_keys(keys))
    config = Document.read(path, files[path]).model(Config, zone)
    if own := [one for one in Context.of(snapshot.changed(files), context.now).faults if one.path == path]:
        raise Faults(own)
    lengths = list(_lengths(config, [fighters] if fighters else _USUAL_FIELDS))
    words = Vocabulary(config.words.swaps)
    if config.is_live:
        closing = "Anyone may join at any time." if config.is_open else "Sign-ups are open until you start it."
        return Plan(files, [*lengths, closing], tasks=[_first_steps(id_, config)]).in_words(words)
    closes = display(config.signups_close, zone)
    plan = Plan(files, [*lengths, f"Sign-ups close {closes}. Until then, its dates and rules can be changed."])
    return with_dates_checked(plan, config, context).in_words(words)


def _practice(
    context: Context, id_: str, title: str, preset: Preset, stages: starter.Stages, seed: str, keys: Mapping[str, Any]
) -> Plan:
    """Plan a practice tournament. With `stages`, it has sample hand-ins for its whole season."""
    path, game = Place(FileKind.TOURNAMENT, id_).path(), GAMES[preset.game]
    files = starter.practice_tournament(id_, title, game, stages, context.now, seed)
    files[path] = with_keys(path, files[path], {**preset.keys, **keys})
    files[path] = _with_turns(path, files[path], game, Duration(1, "d"), keys)
    advice = f"The top of {path} says how to add a fighter of your own."
    if stages:
        files, advice = _with_hand_ins(context, id_, files), "It has all that a whole season needs."
    play = Task(advice, (Way("Play it", Call("run").with_options(preview=True)),))
    return Plan(files, [f"{title} is a practice tournament."], tasks=[play])


def _first_steps(id_: str, config: Config) -> Task:
    """Tell the host of a new live tournament what to do with it."""
    add = Way("Sign each one up", Call("add").taking(tournament=id_), "NAME")
    record = Way("Record each match", Call("result").taking(tournament=id_), "NAME=SCORE NAME=SCORE")
    start = Way("Once all are in, make the draw", Call("start").taking(tournament=id_))
    return Task("What comes next:", (add, record if config.is_open else start))


def _preset(name: str | None, game: str | None) -> Preset:
    if name is None:
        if game is None:
            raise WrongCall("this is needed, unless a preset is given", field="game")
        return plain_preset(game)
    if game not in (None, PRESETS[name].game):
        raise WrongCall(f"the preset `{name}` is for the game `{PRESETS[name].game}`", field="game")
    return PRESETS[name]


def _stages(preset: Preset, formats: Sequence[str], field: int, advance: int | None) -> starter.Stages:
    """Give the preset's stages for these formats, or raise WrongCall if they cannot follow each other."""
    stages = preset.stages(formats, field, advance)
    with reading_field("format"):
        if problem := next(order_problems([parse_stage(stage) for stage in stages]), None):
            raise problem
    return stages


def _with_turns(path: str, data: bytes, game: Rulebook, every: Duration | None, given: Mapping[str, Any]) -> bytes:
    """Give a game that asks the time for its turns, in any key that the host has not set."""
    if not game.asks:
        return data
    document = Document.read(path, data)
    try:
        rules = replace(document, table=document.table.get("house_rules", {})).model(game.house_rules_model)
        every = Duration.parse(given["schedule.every"]) if "schedule.every" in given else every
    except (Faults, Problem):
        return data  # the check of the whole file says so, with the right line
    keys = starter.turn_keys(rules.most_turns(to_the_death=True), every)
    return with_keys(path, data, {key: value for key, value in keys.items() if key not in given})


def _lengths(config: Config, fields: Sequence[int]) -> Iterator[str]:
    for field in () if config.is_open else fields:
        try:
            layout = config.lay_out(max(field, 2))
        except Problem as problem:
            if len(fields) == 1:
                raise
            yield f"{field} fighters are too few: {problem}."
            continue
        most = sum(not fixture.is_bye for fixture in layout.fixtures.values())
        length = plural(layout.last_matchday, "matchday")
        if every := config.schedule.every:
            length = spell_span(layout.deadlines_needed * every.span)
        # A second final is a reset, which may not be needed.
        at_most = "at most " * (sum(fixture.is_final for fixture in layout.fixtures.values()) > 1)
        yield f"{plural(field, 'fighter')} play {at_most}{plural(most, 'match', 'matches')} in {length}."


def _with_hand_ins(context: Context, tournament: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """Add sample hand-ins.

    Who fights a match may depend on those before it, so the season is played as its files are dealt out.
    """
    state = context.state_with(files).states[tournament]
    while answers := _sample_answers(state):
        files |= answers
        state = context.state_with(files).states[tournament]
    samples = state.tournament.game.starter
    orders, scores = cycle(samples.orders), cycle(samples.scores)
    # A ladder has no fixtures, so each pair meets once.
    for day, pair in enumerate(combinations(samples.roster, 2) if state.tournament.is_open else (), 1):
        files |= starter.sample_reports(tournament, MatchId(day, 1), pair, next(scores))
    while (samples.orders or samples.scores) and (
        missing := [
            (match, one) for match in state.matches if match.contestants for one in missing_fighters(state, match)
        ]
    ):
        if samples.scores:
            for match in dict(missing):
                files |= starter.sample_reports(tournament, match.id, match.contestants or (), next(scores))
        else:
            paths = (state.tournament.path(FileKind.ORDERS, match.id, fighter) for match, fighter in missing)
            files |= {path: to_toml(next(orders)).encode() for path in paths}
        state = context.state_with(files).states[tournament]
    return files


def _sample_answers(state: TournamentState) -> dict[str, bytes]:
    """Answer each match's first open questions, on the first matchday that has any. All later ones depend on them."""
    tournament, files = state.tournament, dict[str, bytes]()
    for _, matches in groupby(state.matches, key=lambda match: match.id.matchday):
        for match in matches:
            for window in match.windows:
                handed_in, answers = tournament.orders_for(match.id, window.turn), {}
                for fighter, asked in (match.asked_in(window.turn) or {}).items():
                    path = tournament.path(FileKind.ORDERS, match.id, fighter, window.turn)
                    if fighter not in handed_in and (table := asked.sample(crc32(path.encode()))):
                        answers[path] = to_toml(table).encode()
                if answers:
                    files |= answers
                    break
        if files:
            break
    return files
