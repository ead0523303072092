"""Everyone meets everyone once, by the Berger tables."""

Pair = tuple[int, int]


def berger_table(field: int) -> list[list[Pair]]:
    """Each matchday's pairs, as places in the draw from 1. In an odd field, whoever is left out rests."""
    last = field + field % 2
    circle = last - 1
    matchdays = []
    for day in range(circle):
        pivot = day * (last // 2) % circle
        pairs = [] if last > field else [(last, pivot + 1) if day % 2 else (pivot + 1, last)]
        pairs += [((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, last // 2)]
        matchdays.append(pairs)
    return matchdays
