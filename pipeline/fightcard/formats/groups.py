"""Dealing a field into groups, and seeding those who come out of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase

from fightcard.formats.bracket import bracket_order


def snake(field: int, groups: int) -> list[list[int]]:
    """Return the seeds of each group, dealt A B C C B A."""
    dealt: list[list[int]] = [[] for _ in range(groups)]
    for index in range(field):
        lap, step = divmod(index, groups)
        dealt[-1 - step if lap % 2 else step].append(index + 1)
    return dealt


def group_name(index: int, groups: int) -> str:
    """Return a group's name, which is empty if there is only one group."""
    if groups == 1:
        return ""
    return f"Group {ascii_uppercase[index] if groups <= len(ascii_uppercase) else index + 1}"


def seeding(going_on: Sequence[int]) -> list[tuple[int, int]]:
    """Return each seed's group and place in it, both from 0, given how many go on from each group.

    Winners come first, then runners-up, and so on. Cut a bracket into as few equal parts as a group has qualifiers, and
    no two of one group share a part. That is a colouring of the seeds, with the groups for colours, in which no place
    and no part has a colour twice: König's theorem says that there is one.
    """
    groups, field = len(going_on), sum(going_on)
    order = bracket_order(field)
    position = {seed - 1: index for index, seed in enumerate(order)}
    part_size = len(order) >> (max(going_on) - 1).bit_length()
    # A seed has a place, written as itself, and a part, written as a negative number.
    ends = [(seed // groups, ~(position[seed] // part_size)) for seed in range(field)]
    colours = _colour(ends, groups, position)
    # Groups may differ in size by one, and the last place is only the larger ones'.
    last_place = {colours[seed] for seed in range(field) if ends[seed][0] == ends[-1][0]}
    by_colour = sorted(colours[:groups], key=lambda colour: colour not in last_place)
    group_of = dict(zip(by_colour, sorted(range(groups), key=lambda group: -going_on[group]), strict=True))
    return [(group_of[colour], seed // groups) for seed, colour in enumerate(colours)]


def _colour(ends: Sequence[tuple[int, int]], groups: int, position: dict[int, int]) -> list[int]:
    colours: list[int] = []
    seed_at: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for seed, (place, part) in enumerate(ends):
        free = [colour for colour in range(groups) if colour not in seed_at[place]]
        if place:
            # Best of all is the group whose winner this seed would meet last.
            free.sort(key=lambda colour: -(position[seed_at[0][colour]] ^ position[seed]).bit_length())
        colour = next((colour for colour in free if colour not in seed_at[part]), free[0])
        if colour in seed_at[part]:
            # Free it there by swapping two colours all along the chain that starts at this part.
            other = next(other for other in range(groups) if other not in seed_at[part])
            end, wanted = part, colour
            while True:
                held = seed_at[end]
                link = held.get(wanted)
                seed_at[end] = {{colour: other, other: colour}.get(key, key): each for key, each in held.items()}
                if link is None:
                    break
                wanted = colours[link] = colour + other - wanted
                end = sum(ends[link]) - end
        colours.append(colour)
        seed_at[place][colour] = seed_at[part][colour] = seed
    return colours
