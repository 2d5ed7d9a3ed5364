"""Draws what goes between the brackets of `x[…]`."""

from collections.abc import Sequence

import numpy as np

from draw import Draw, Shape


def draw_slice(draw: Draw, n: int, steps: Sequence[int]) -> slice:
    step = draw.choice(steps) if draw.chance(0.6) else None
    bounds = [draw.randint(-n - 2, n + 2) if draw.chance(0.4) else None for _ in range(2)]
    return slice(*bounds, step)


def draw_items(draw: Draw, shape: Shape, dtypes: Sequence[str], steps: Sequence[int]) -> list:
    common = draw.shape(0, 2)
    scalars_fit = True

    def items_for(sizes: Shape) -> list:
        nonlocal scalars_fit
        items = []
        while sizes:
            kind = draw.choice(["integer", "slice", "slice", "tensor", "tensor", "mask"])
            used = draw.randint(1, len(sizes)) if kind == "mask" else 1
            if kind == "integer":
                items.append(draw.integer(sizes[0]))
            elif kind == "slice":
                items.append(draw_slice(draw, sizes[0], steps))
            elif kind == "tensor":
                items.append(draw.indices(draw.broadcastable(common), sizes[0], "far", dtypes))
            else:
                items.append(draw.mask(draw.spoil(sizes[:used])))
            if kind in ("integer", "tensor") and np.ndim(items[-1]) == 0:
                scalars_fit &= -sizes[0] <= int(items[-1]) < sizes[0]
            sizes = sizes[used:]
        return items

    if draw.chance(0.3):
        start, stop = sorted(draw.randint(0, len(shape)) for _ in range(2))
        items = [*items_for(shape[:start]), ..., *items_for(shape[stop:])]
    else:
        items = items_for(shape[:-1] if draw.chance(0.2) else shape)
    while draw.chance(0.3):
        extra = draw.choice([None, None, None, None, True, True, False, draw.mask([])])
        items.insert(draw.randint(0, len(items)), extra)
    # A mask may not fit, and the contract leaves open which of two faults is reported.
    if not scalars_fit and any(np.asarray(item).dtype == bool for item in items):
        return draw_items(draw, shape, dtypes, steps)
    return items
