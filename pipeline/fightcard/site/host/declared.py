"""The actions and the settings as plain data, from which a script makes each form and its checks."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from fightcard.actions.arguments import Action, Field, KeysOf
from fightcard.actions.offers import Offer
from fightcard.actions.registry import ACTIONS, load_action
from fightcard.core.described import About, ListOf, Shape, held_by, in_no_form, settings_of
from fightcard.core.times import Duration, iso
from fightcard.core.values import ValueType
from fightcard.formats.contract import Format
from fightcard.formats.registry import FORMATS
from fightcard.league.config import Config
from fightcard.site.game_pages import Data


class Offered(NamedTuple):
    """One offer of one action. Its `key` stands in the address of its form."""

    key: str
    action: Action
    offer: Offer

    @property
    def fields(self) -> list[Field]:
        return [field for field in self.action.fields if field.about.applies is not in_no_form]

    def describe(self) -> Data:
        offer = self.offer
        return {
            "key": self.key,
            "action": self.action.name,
            "label": offer.label,
            "help": offer.help,
            "on": offer.on,
            "is_main": offer.is_main,
            "caution": offer.caution,
            "needs_confirming": self.action.needs_confirming,
            "gives": dict(offer.gives),
            "fields": [_argument(field, offer) for field in self.fields],
        }


@cache
def all_offered() -> list[Offered]:
    return [
        Offered(action.name.replace(" ", "-") + (f"-{number}" if number > 1 else ""), action, offer)
        for action in map(load_action, ACTIONS)
        for number, offer in enumerate(action.offers, 1)
    ]


def _argument(field: Field, offer: Offer) -> Data:
    value = _value(field.type)
    if isinstance(field.type, KeysOf):
        value = {"kind": "keys", "file": field.type.file}
    elif field.keys:
        value = {"kind": "pairs", "of": _value(field.keys), "item": value}
    elif field.takes_several and value["kind"] != "file":
        value = {"kind": "list", "item": value}
    return {
        **_about(field.name, field.about),
        **value,
        "is_required": field.is_required or field.name in offer.needs,
        "is_rare": field.about.is_rare or field.name in offer.folds,
        "is_omitted": field.name in offer.omits,
    }


def _about(key: str, about: About) -> Data:
    facts = {
        "help": about.help.replace("`", ""),
        "is_rare": about.is_rare,
        "is_ordered": about.is_ordered,
        "is_frozen": bool(about.frozen and not about.frozen.is_only_audited),
        "instead": about.instead,
        "is_needed": about.is_needed,
        "only_if": about.only_if,
    }
    return {"key": key, "label": about.label, **{name: fact for name, fact in facts.items() if fact}}


def _value(type_: ValueType) -> Data:
    return {"kind": type_.kind, "rule": type_.rule(), **type_.bounds()}


def _shape(shape: Shape) -> Data:
    if isinstance(shape, ValueType):
        return _value(shape)
    if isinstance(shape, ListOf):
        return {"kind": "list", "item": _shape(shape.item)}
    if shape is Format:
        variants = {
            name: {"label": name.replace("-", " ").capitalize(), "fields": controls_of(model)}
            for name, model in FORMATS.items()
        }
        return {"kind": "variant", "by": "format", "variants": variants}
    return {"kind": "table", "fields": controls_of(shape)}


@cache
def controls_of(model: type[BaseModel]) -> list[Data]:
    """Describe each setting of a file that a form may give."""
    return [
        {
            **_about(setting.key, setting.about),
            **_shape(setting.shape),
            "is_required": setting.is_required,
            "default": plain(setting.default),
        }
        for setting in settings_of(model).values()
        if setting.about.applies is not in_no_form
    ]


def plain(value: Any) -> Any:
    """Turn a setting's value into JSON's types, with every default filled in."""
    if isinstance(value, BaseModel):
        held = ((key, getattr(value, setting.attribute)) for key, setting in settings_of(type(value)).items())
        return {key: plain(one) for key, one in held if one is not None}
    if isinstance(value, datetime):
        return iso(value)
    if isinstance(value, Duration):
        return str(value)
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def meaningless_in(config: Config) -> Iterator[str]:
    """Yield the dotted keys of the settings, arguments and roster keys that mean nothing in this tournament."""
    yield from (held.path for held in held_by(config) if not held.setting.about.applies(config))
    for one in all_offered():
        yield from (f"{one.key}.{field.name}" for field in one.fields if not field.about.applies(config))
    entry = settings_of(config.game_played.entry_model)
    yield from (f"entry.{key}" for key, setting in entry.items() if not setting.about.applies(config))
