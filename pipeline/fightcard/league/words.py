"""The key `words` of tournament.toml, and the vocabulary that follows from it and from `game_name`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel

from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_words
from fightcard.core.schema import FileModel
from fightcard.core.text import shown
from fightcard.core.values import Parsed, Words
from fightcard.core.vocabulary import plural_of

_LONGEST = 40
# A word goes into pages and posts as our own text does, so it holds nothing that could be markup.
_NOUN = r"[^\W\d_]+(?:[ ’-][^\W\d_]+)*"
_OURS = ("fighter", "matchday", "bout")
# Where nobody is called a fighter, nobody fights.
_PEACEFUL = {
    "fight": "match",
    "fights": "matches",
    "fought": "played",
    "to fight": "to play",
    "who fights": "who plays",
}


def _parse_noun(text: str) -> str:
    forms = [form.strip() for form in parse_words(text, _LONGEST).replace("'", "’").split("/")]
    if len(forms) > 2 or not all(re.fullmatch(_NOUN, form) for form in forms):
        raise Problem(f"{shown(text)} is not a word", 'write one such as "player", or with its plural: "person/people"')
    # Sentences give a word its capital where it needs one.
    return "/".join(form.lower() if form.istitle() else form for form in forms)


_Noun = Annotated[str, Parsed(_parse_noun, Words(_LONGEST))]


class OwnWords(FileModel):
    fighter: Annotated[_Noun, About("Someone who takes part", "Such as player or team, or person/people.")] = "fighter"
    matchday: Annotated[_Noun, About("A set of matches played together", "Such as round or week.")] = "matchday"
    bout: Annotated[_Noun, About("One match of that set", "Such as board or table.")] = "bout"

    @property
    def swaps(self) -> dict[str, str]:
        swaps = {} if self.fighter == "fighter" else dict(_PEACEFUL)
        for ours in _OURS:
            one, _, several = getattr(self, ours).partition("/")
            if one != ours:
                swaps |= {ours: one, f"{ours}s": several or plural_of(one)}
        return swaps


def agreed(swaps: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """Return the words for pages that several tournaments share.

    A word of ours stays while any of them uses it. Where they differ in their own, the commonest is taken.
    """
    shared = [ours for ours in swaps[0] if all(ours in each for each in swaps)] if swaps else []
    theirs = {ours: [each[ours] for each in swaps] for ours in shared}
    return {ours: max(words, key=words.count) for ours, words in theirs.items()}


def texts_in(value: object) -> Iterator[str]:
    """Yield every text in the value of a file, however deep."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel) and not isinstance(value, OwnWords):
        # A ruling's kind is our own word, and one kind is "matchdays".
        yield from texts_in([item for key, item in vars(value).items() if key != "kind"])
    elif isinstance(value, list | tuple | Iterator):
        for item in value:
            yield from texts_in(item)
