"""A fight with real dice, told in Discord as the host throws it."""

from __future__ import annotations

from collections.abc import Sequence

from fightcard.cli import console
from fightcard.core.faults import Problem
from fightcard.core.spans import Line, Span, SpanKind, line, raw_text
from fightcard.discord.webhook import HOW_TO_GET_ONE, Gone, NotPosted, Refused, Webhook
from fightcard.reports.render.discord import DISCORD, messages
from fightcard.reports.render.fight import moments
from fightcard.reports.render.text import Block, Bullets, Heading
from fightcard.rulebook.transcript import Transcript


class Broadcast:
    """What Discord does not take is kept, and goes out with the next moment. The fight never stops for it."""

    def __init__(self) -> None:
        webhook = Webhook.from_environment()
        if webhook is None:
            raise Problem("--announce needs a Discord webhook", HOW_TO_GET_ONE)
        self._webhook: Webhook | None = webhook
        self._topic = ""
        self._thread: str | None = None
        self._waiting: list[str] = []

    def begin(self, versus: str, is_resumed: bool) -> None:
        self._topic = versus
        self._post([Heading(line(versus)), line("The fight goes on." if is_resumed else "Live, with real dice.")])

    def tell(self, transcript: Transcript, after_beat: int) -> None:
        blocks: list[Block] = []
        for title, beat, gauges in moments(transcript, after_beat):
            blocks += [Heading(line(title))] if title else []
            blocks.append(Bullets([[beat.line, *beat.arithmetic, *([gauges] if gauges else [])]]))
        if transcript.headline:
            blocks += [line(Span(SpanKind.STRONG, raw_text(transcript.headline))), transcript.summary]
        self._post([block for block in blocks if block])

    def take_back(self) -> None:
        self._post([line("The host takes back the last roll, so the last moment is thrown again.")])

    def end(self) -> None:
        self._post([])
        if self._waiting:
            console.warn_all(["the last of the fight did not reach Discord. Paste the recap, with --format discord."])

    def _post(self, blocks: Sequence[Block | Line]) -> None:
        if pieces := DISCORD.pieces(blocks):
            self._waiting += [text for text, _ in messages(pieces[0], pieces[1:])]
        while self._webhook and self._waiting:
            try:
                self._thread = self._webhook.post(self._waiting[0], self._topic, self._thread)
            except NotPosted as failure:
                console.warn_all([f"this is not posted yet, since {failure}."])
                self._webhook = None if isinstance(failure, Gone) else self._webhook
                if not isinstance(failure, Refused):
                    return
            del self._waiting[0]
