"""The addresses that a browser posts to, and the JSON that each takes and gives."""

from __future__ import annotations

from functools import cache
from typing import Any

from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from fightcard.actions.finding import pick_match, pick_tournament
from fightcard.actions.registry import ACTIONS, load_action
from fightcard.adapters.clone import GIVEN_UP
from fightcard.core.faults import Faults, Problem, WrongCall, did_you_mean, reading_field
from fightcard.core.text import shorten
from fightcard.web.desk.desk import Desk
from fightcard.web.desk.door import Data, Door
from fightcard.web.desk.downloads import league_archive, site_archive
from fightcard.web.desk.keys import Holder
from fightcard.web.desk.prompts import score_prompt
from fightcard.web.desk.room import qr_code

_action = cache(load_action)


class Acts:
    def __init__(self, desk: Desk, room_url: str | None) -> None:
        self._desk, self._room_url = desk, room_url

    def routes(self) -> list[BaseRoute]:
        door = Door(self._desk.keys)
        endpoints = {
            "/do": door.endpoint(self._do),
            "/desk/hand-in": door.endpoint(self._hand_in, is_for_players=True),
            "/desk/who": door.endpoint(self._who, is_for_players=True),
            "/desk/match": door.endpoint(self._match),
            "/desk/code": door.endpoint(self._code),
            "/desk/publish": door.endpoint(self._publish),
            "/desk/site.zip": door.endpoint(lambda *_: _archive(site_archive(self._desk))),
            "/desk/league.zip": door.endpoint(lambda *_: _archive(league_archive(self._desk))),
        }
        return [Route(path, endpoint, methods=["POST"]) for path, endpoint in endpoints.items()]

    def _do(self, _: Holder, data: Data) -> Data:
        name, is_preview = _text(data, "action"), data.pop("preview", False)
        if name not in ACTIONS:
            remedy = did_you_mean(name, ACTIONS, "use a form on the host's page")
            raise Faults([Problem(f"`{shorten(name, 60)}` is not an action", remedy, field="action").fault()])
        if is_preview not in (True, False, None, "true", "false"):
            raise WrongCall("write true or false", field="preview")
        is_preview = is_preview in (True, "true")
        given = {key: _texts(key, value) for key, value in data.items() if key != "action"}
        plan = self._desk.do(_action(name), given, is_preview)
        return {
            "preview": [line for text in plan.preview for line in text.splitlines()],
            "warnings": list(plan.warnings),
            "needs_confirming": plan.needs_confirming,
            "written": [] if is_preview else list(plan.changes),
        }

    def _hand_in(self, holder: Holder, data: Data) -> Data:
        taken = self._desk.hand_in(holder, _text(data, "path"), _text(data, "text").encode())
        return {"warnings": list(taken.plan.warnings), "fighter": taken.fighter, "key": taken.key}

    def _who(self, holder: Holder, _: Data) -> Data:
        return {"is_host": holder.is_host, "fighter": holder.fighter}

    def _match(self, _: Holder, data: Data) -> Data:
        with self._desk.showing.lock, reading_field("match"):
            site_map = self._desk.showing.site_map
            view = pick_tournament(site_map.site.views if site_map else {}, _text(data, "tournament"))
            return score_prompt(view, pick_match(view.state, _text(data, "match")))

    def _code(self, _: Holder, data: Data) -> Data:
        """Give the code that makes a phone one fighter's, or with no fighter named, a second host's."""
        keys, league_state = self._desk.keys, self._desk.showing.folder.state
        if self._room_url is None:
            raise Faults.one("", "no phone can reach this desk", "stop it, and start it as `fightcard desk --room`")
        link = f"{self._room_url}host/?key={keys.host}"
        if "fighter" in data:
            fighter = _text(data, "fighter")
            if not (league_state and any(fighter in one.roster for one in league_state.league.tournaments.values())):
                raise WrongCall(f"`{shorten(fighter, 60)}` is on no roster", field="fighter")
            with self._desk.showing.lock:
                key = keys.renew(fighter) if data.get("renew") is True else keys.key_of(fighter)
            link = f"{self._room_url}?key={key}"
        return {"link": link, "svg": qr_code(link)}

    def _publish(self, _: Holder, data: Data) -> Data:
        self._desk.publish(_texts(GIVEN_UP, data.get(GIVEN_UP)))
        return {}


def _archive(data: bytes) -> Response:
    return Response(data, media_type="application/zip")


def _text(data: Data, key: str) -> str:
    if not isinstance(data.get(key), str):
        raise WrongCall(f"`{key}` is needed, as text", field=key)
    return _texts(key, data[key])[0]


def _texts(key: str, value: object) -> list[str]:
    """Return a field's values as an issue would give them. The door has already turned numbers into text."""
    if value is None or isinstance(value, bool):
        return ["true"] if value else []
    values: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(one, str) for one in values):
        raise WrongCall(f"`{shorten(key, 60)}` must be text, or a list of texts", field=key)
    return [one.encode(errors="replace").decode() for one in values]  # JSON can spell half of a character
