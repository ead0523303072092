"""FIDE's report file for a tournament's first table."""

from __future__ import annotations

from anyascii import anyascii

from fightcard.core.times import zone
from fightcard.formats.contract import TableFormat
from fightcard.formats.scorecard import Kind
from fightcard.formats.tiebreaks import Unplayed
from fightcard.formats.trf import Player, write_trf
from fightcard.referee.rounds import cards_of, top_seed_is_white
from fightcard.referee.tournament_state import TournamentState

_TIEBREAK_CODES = {
    "buchholz": "BH",
    "buchholz-cut-1": "BH/C1",
    "sonneborn-berger": "SB",
    "head-to-head": "DE",
    "wins": "WIN",
}


def report_file(state: TournamentState) -> str:
    """Write the file in ASCII, since its readers count columns in bytes."""
    tournament, scale = state.tournament, state.tournament.config.house_rules.scale
    headers: dict[str, object] = {"012": anyascii(tournament.config.name)}
    if not state.stages:
        return write_trf(headers, {}, scale, {})
    stage = state.stages[0]
    settings, cards, rounds = stage.layout.format, cards_of(state, stage), len(stage.layout.matchdays)
    assert isinstance(settings, TableFormat)
    if not stage.is_swiss:
        # All of a round-robin is paired ahead, and the file holds only the rounds that have begun.
        begun = (index for card in cards.values() for index, one in enumerate(card, 1) if one.kind is Kind.PLAYED)
        last = rounds if state.finished else max(begun, default=0)
        cards = {fighter: card[:last] for fighter, card in cards.items()}
    players = {}
    for row in (row for table in stage.tables for row in table):
        entry = tournament.roster[row.fighter].value
        players[row.fighter] = Player(anyascii(entry.name), entry.rating, row.rank)
    headers |= {"062": len(cards), "072": sum(bool(one.rating) for one in players.values()), "142": rounds}
    if dates := [match.dated for match in state.matches if match.result and match.id.matchday <= rounds]:
        first, latest = (f"{pick(dates).astimezone(zone(tournament.timezone)):%Y/%m/%d}" for pick in (min, max))
        headers |= {"042": first, "052": latest}
    if settings.unplayed is Unplayed.BY_FIDE:
        headers |= {"092": "Individual: Swiss-System", "192": "FIDE_DUTCH"}
        headers["152"] = "W" if top_seed_is_white(state) else "B"
        if settings.tiebreaks and _TIEBREAK_CODES.keys() >= set(settings.tiebreaks):
            headers["202"] = ",".join(_TIEBREAK_CODES[code] for code in settings.tiebreaks)
    elif stage.is_swiss:
        headers |= {"092": "Individual: Swiss-System", "192": "CUSTOM_SWISS"}
    elif not state.ladder:
        is_plain = len(stage.tables) == 1 and not stage.latecomers and rounds <= len(cards)
        headers |= {"092": "Individual: Round-Robin", "192": "BERGER_ROUNDROBIN" if is_plain else "CUSTOM_ROUNDROBIN"}
    return write_trf(headers, cards, scale, players)
