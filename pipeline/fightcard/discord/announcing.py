"""Posting what is new. Each message is remembered as soon as Discord has it, so a failure loses and repeats nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from fightcard.adapters.store import locked
from fightcard.discord.memory import FOLDER, Memory
from fightcard.discord.news import Item, News
from fightcard.discord.webhook import Gone, NotPosted, Refused, Webhook
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.render.discord import DISCORD, messages


class Message(NamedTuple):
    """A message, and the keys of what it tells."""

    state: TournamentState
    text: str
    keys: Sequence[str]


class Announced(NamedTuple):
    """How many messages were posted, and why any others were not."""

    posted: int
    warnings: Sequence[str]
    # Whether another call may post what this one could not.
    is_worth_retrying: bool = False


def unposted(league_state: LeagueState, memory: Memory) -> tuple[list[Message], list[str]]:
    """Return the messages to post, and the keys of the old news that a league's first call passes over."""
    found: list[Message] = []
    passed_over, site = [], league_state.league.settings.url
    for state in league_state.states.values():
        items = [item for item in News(state, site).items() if item.key not in memory.known]
        if memory.is_new:
            passed_over += [item.key for item in items if state.finished or not item.is_latest]
            items = [item for item in items if item.is_latest and not state.finished]
        found += _messages(state, items, memory)
    return found, passed_over


def announce(root: Path, league_state: LeagueState, webhook: Webhook) -> Announced:
    # The lock is not the league's own, so that a slow network holds up no score.
    with locked(root / FOLDER):
        memory = Memory(root, league_state.now)
        waiting, passed_over = unposted(league_state, memory)
        if memory.is_new:
            memory.note(dict.fromkeys(passed_over, ""))
        posted, warnings, gone = 0, [], f"gone {webhook.fingerprint}"
        is_worth_retrying = False
        for message in waiting:
            thread_key = f"{message.state.id} thread {webhook.fingerprint}"
            try:
                if gone in memory.known:
                    raise Gone
                thread = webhook.post(message.text, message.state.tournament.config.name, memory.known.get(thread_key))
            except NotPosted as failure:
                warnings.append(f"not all is posted, since {failure}. Nothing is lost: the next call tries again.")
                if isinstance(failure, Gone) and gone not in memory.known:
                    memory.note({gone: ""})
                if not isinstance(failure, Refused):
                    is_worth_retrying = not isinstance(failure, Gone)
                    break
            else:
                memory.note(dict.fromkeys(message.keys, "") | ({thread_key: thread} if thread else {}))
                posted += 1
        return Announced(posted, warnings, is_worth_retrying)


def _messages(state: TournamentState, items: Sequence[Item], memory: Memory) -> Iterator[Message]:
    posts = [(item.key, item.post()) for item in items]
    for top, neighbours in groupby(posts, key=lambda each: DISCORD.top(each[1])):
        pieces: dict[str, str] = {}
        for key, post in neighbours:
            # An item's own key goes with its last piece, so that it counts as told only once it is told whole.
            *earlier, last = DISCORD.pieces(post.body)
            pieces |= {f"{key} {number}": piece for number, piece in enumerate(earlier, 1)} | {key: last}
        pieces = {key: piece for key, piece in pieces.items() if key not in memory.known}
        keys = iter(pieces)
        for text, count in messages(top, list(pieces.values())):
            yield Message(state, text, list(islice(keys, count)))
