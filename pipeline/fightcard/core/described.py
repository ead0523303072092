"""The one description of a value, whether it is a key of a file, an argument of an action or a key of a host's game.

    legs: Annotated[int, Whole(1, 8), About("Legs", "How many times each pair meets.")] = 1

That line is all that a setting needs. The file's check, `configure`, the host's form and the manual's table follow
from it; and if it is frozen, so do the draw's record, the record's format and the audit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from fightcard.core.remedies import Way
from fightcard.core.times import Duration
from fightcard.core.values import ValueType

START_ANOTHER = "put it back. To play otherwise, start another tournament"


@dataclass(frozen=True, eq=False)
class Frozen:
    """Says that results depend on a setting, so that it cannot change once the draw is made."""

    # What messages call it, if not "the" and its label.
    what: str = ""
    # What a host who has changed it should do.
    remedy: str = START_ANOTHER
    _: KW_ONLY
    # An action that does what the host may have meant by the change.
    way: Way | None = None
    # The audit reports a change after the reveal of the draw, or of a match, only if the setting decides that.
    decides_draw: bool = True
    decides_matches: bool = True
    # Other keys of the draw's record that follow from it, with what messages call each.
    recorded_as: Mapping[str, str] = field(default_factory=dict)
    # The draw does not record it, so a host can still change it, and only the audit objects if that was too late.
    is_only_audited: bool = False


def in_no_form(config: object) -> bool:
    """Stand for `About.applies`, where only a file or a terminal may give the value."""
    return False


@dataclass(frozen=True, eq=False)
class About:
    """What people are told of a value. Its type and its default stand beside this, in the same declaration."""

    label: str
    help: str = ""
    _: KW_ONLY
    # Every key of a stage or of the house rules is frozen already, as part of its table.
    frozen: Frozen | None = None
    # The record format that a frozen key needs once it differs from its default. Formats 1 and 2 are closed. A
    # function tells the format from the value, for an old key that has gained choices.
    since: int | Callable[[Any], int] = 3
    # What stands for the value in a command's help, if not the name of its kind.
    metavar: str = ""
    # The rest is for forms. Given a tournament's Config, this says whether the setting means anything there.
    applies: Callable[[Any], object] = lambda config: True
    # It is seldom wanted, so it is folded away.
    is_rare: bool = False
    # The order of the items in its list matters.
    is_ordered: bool = False
    # A word that may stand in place of its list, and the label of the tick that chooses it.
    instead: tuple[str, str] | None = None
    # While it is on show a form insists on it; or if this is a dotted key, unless that setting stands in for it.
    is_needed: bool | str = False
    # It means something only while another setting, given by its dotted key, has this value.
    only_if: tuple[str, object] | None = None


class ListOf(NamedTuple):
    item: Shape


# What a key holds: a value, a list, or a table with keys of its own.
Shape = ValueType | ListOf | type[BaseModel]


class Setting(NamedTuple):
    """One key of a file's model, as it was declared."""

    key: str
    attribute: str
    about: About
    shape: Shape
    is_required: bool
    default: Any

    @property
    def called(self) -> str:
        """Return the name by which a message calls this value."""
        return (self.about.frozen and self.about.frozen.what) or f"the setting “{self.about.label}”"

    def since(self, value: Any) -> int:
        """Give the record format that it needs with this value."""
        return self.about.since(value) if callable(self.about.since) else self.about.since


class Held(NamedTuple):
    """A setting with the value that one file gives it. `path` is its dotted key, such as stages.1.legs."""

    path: str
    setting: Setting
    value: Any
    # Whether the file gives it a value other than its default.
    is_changed: bool
    # Its own, or that of a table which holds it.
    frozen: Frozen | None

    @property
    def is_frozen_by_draw(self) -> bool:
        return self.frozen is not None and not self.frozen.is_only_audited

    @property
    def since(self) -> int:
        return self.setting.since(self.value)


def shape_of(hint: Any) -> Shape | None:
    """Find the shape that an annotation declares."""
    if get_origin(hint) is Annotated:
        inner, *notes = get_args(hint)
        return next((note for note in reversed(notes) if isinstance(note, ValueType)), None) or shape_of(inner)
    if isinstance(hint, type) and issubclass(hint, BaseModel):
        return hint
    shape = next(filter(None, map(shape_of, get_args(hint))), None)
    return ListOf(shape) if shape and get_origin(hint) is tuple else shape


@cache
def settings_of(model: type[BaseModel]) -> dict[str, Setting]:
    """Describe each key of a model that has an About, by the key as a file spells it."""
    settings = {}
    for name, declared in model.model_fields.items():
        if about := next((note for note in reversed(declared.metadata) if isinstance(note, About)), None):
            shape = shape_of(Annotated[(declared.annotation, *declared.metadata)])
            assert shape, f"{model.__name__}.{name} declares no type of value"
            key, is_required = declared.alias or name, declared.is_required()
            default = None if is_required else declared.get_default(call_default_factory=True)
            settings[key] = Setting(key, name, about, shape, is_required, default)
    return settings


def held_by(table: BaseModel, prefix: str = "", frozen: Frozen | None = None) -> Iterator[Held]:
    """Go through every setting of a file, each table before the keys in it."""
    for setting in settings_of(type(table)).values():
        path, value = prefix + setting.key, getattr(table, setting.attribute)
        is_changed = setting.attribute in table.model_fields_set and value != setting.default
        held = Held(path, setting, value, is_changed, setting.about.frozen or frozen)
        yield held
        if isinstance(value, BaseModel):
            yield from held_by(value, f"{path}.", held.frozen)
        elif isinstance(setting.shape, ListOf) and isinstance(setting.shape.item, type):
            for number, item in enumerate(value or (), 1):
                yield from held_by(item, f"{path}.{number}.", held.frozen)


def as_written(value: Any) -> Any:
    """Turn a setting's value back into the plain data that a file would hold for it."""
    if isinstance(value, BaseModel):
        held = ((setting, getattr(value, setting.attribute)) for setting in settings_of(type(value)).values())
        return {setting.key: as_written(one) for setting, one in held if one != setting.default}
    if isinstance(value, Duration):
        return str(value)
    return [as_written(item) for item in value] if isinstance(value, tuple) else value
