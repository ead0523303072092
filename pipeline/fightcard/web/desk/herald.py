"""Telling Discord what is new, on a thread of its own, so that a slow network holds up no score."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import sleep

from fightcard.core.faults import Faults
from fightcard.discord.announcing import announce
from fightcard.discord.webhook import Webhook
from fightcard.web.showing import Showing

# Scores that come in a burst make one post.
_SECONDS_TO_GATHER = 3
_SECONDS_BETWEEN_LOOKS = 60


def keep_announcing(showing: Showing, webhook: Webhook, warn: Callable[[Sequence[str]], None]) -> None:
    """Post after each change, and once a minute for what time makes due. A failure is told once, until it changes."""

    def announce_for_ever() -> None:
        told: Sequence[str] = ()
        while True:
            showing.renewed.clear()
            if (warnings := _announce_once(showing, webhook)) != told:
                warn(told := warnings)
            if showing.renewed.wait(_SECONDS_BETWEEN_LOOKS):
                sleep(_SECONDS_TO_GATHER)

    threading.Thread(target=announce_for_ever, daemon=True).start()


def _announce_once(showing: Showing, webhook: Webhook) -> Sequence[str]:
    if (league_state := showing.folder.state) is None:
        return ()
    try:
        return announce(showing.root, replace(league_state, now=showing.now()), webhook).warnings
    except Faults as error:
        return [f"nothing is posted to Discord: {fault.place}: {fault.message}" for fault in error.faults]
    except OSError as error:
        return [f"what was posted to Discord cannot be noted: {error.strerror}"]
