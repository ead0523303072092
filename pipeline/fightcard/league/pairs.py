"""results/pairings/day<k>.toml: the pairs that a library made for one matchday, and which version of it did."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from fightcard.core.schema import FileModel
from fightcard.core.values import AS_LIST, Id, Name, Whole, must

_Pair = Annotated[tuple[Id, ...], AS_LIST, must(lambda pair: len(pair) in (1, 2), "this is no pair", "restore it")]


class PairsRecord(FileModel):
    format: Annotated[int, Whole(3, 1_000_000)] = Field(examples=["3"])
    library: Name = Field(examples=['"gacrux"'])
    version: Name = Field(examples=['"1.11.65"'])
    pairs: Annotated[tuple[_Pair, ...], AS_LIST] = Field(examples=['[["anvil", "briar"], ["cinder"]]'])
    # These are the points on which each fighter was paired.
    points: dict[str, int | float] = Field(examples=["{ anvil = 1, briar = 1, cinder = 0 }"])
