"""PyTorch answers for its dialect's writes, and for the core's "mean" and `includeSelf`."""

from typing import Any

import numpy as np
import torch
from ml_dtypes import bfloat16

from draw import Draw, counting, length
from frameworks.torch import DTYPES, on_arrays
from frameworks.torch import suite as reads
from suite import Call, Function, Suite
from writes import draw_elements, dtypes_for, read_shape, spoilt_values, values_like

ERRORS = {
    "IndexError": ["index -?\\d+ is out of", "out of range in self"],
    "ShapeError": [
        "Expected index .* to be",
        "Number of (indices|elements of source)",
        "source tensor shape must match",
        "[Dd]imensionality",
        "must have same slice shapes",
        "Index should have dimension",
        "When source is scalar",
        "Indexing dim",
        "0-dimensional value",
        "doesn't match the broadcast shape",
        "number of sizes provided",
    ],
    "TypeError": ["reduce argument must be", "only supports boolean masks"],
}
suite = Suite(reads.framework, {name: reads.errors[name] + more for name, more in ERRORS.items()})

REDUCTIONS = {"sum": "sum", "prod": "prod", "mean": "mean", "max": "amax", "min": "amin"}


def both_forms(name: str, index: int | None = None) -> list[Function]:
    """The method that copies, and the one that works in place."""
    return [
        Function(f"torch/{each}", on_arrays(getattr(torch.Tensor, each), index))
        for each in (name, f"{name}_")
    ]


def reduced(x: Any, index: Any, values: Any, **options: Any) -> torch.Tensor:
    reduce = REDUCTIONS[options["reduce"]]
    # The core's mean is summed wide, and rounded once.
    widest = torch.float64 if x.is_floating_point() else torch.int64
    dtype = widest if reduce == "mean" else x.dtype
    result = x.to(dtype).scatter_reduce(
        options["axis"], index, values.to(dtype), reduce, include_self=options["includeSelf"]
    )
    return result.to(x.dtype)


scatter = both_forms("scatter", 2)
scatter_add = both_forms("scatter_add", 2)
scatter_reduce = both_forms("scatter_reduce", 2)
index_add = both_forms("index_add", 2)
index_copy = both_forms("index_copy", 2)
index_put = both_forms("index_put")
masked_fill = both_forms("masked_fill")
masked_scatter = both_forms("masked_scatter")
core_elements = Function("scatterElements", on_arrays(reduced, 1))

five, grid, pair, last = counting(5), counting(2, 3), np.array([0, 1]), np.array([-1])
one, odd = counting(1) * 9, np.array([1, 0, 1], bool)
with_nan = np.array([np.nan, 1, 1, 1]), 0, np.array([0, 1, 1, 2, 2])

suite.add(
    *(each[0](five, 0, last, one) for each in (scatter, scatter_add, index_add, index_copy)),
    *(each[0](counting(), 0, np.array(0), one[0, ...]) for each in (index_add, index_copy)),
    *(each[0](counting(), 0, pair[:1], one) for each in (scatter, index_add, index_copy)),
    *(each[0](five, 0, pair[:1], one[0, ...]) for each in (scatter, index_add, index_copy)),
    *(each[0](counting(), 0, pair * 0, counting(2)) for each in (index_add, index_copy)),
    scatter[0](five, 0, pair, one[0, ...]),
    scatter[0](five, 0, pair.astype("float32"), five),
    scatter_reduce[0](five, 0, pair, five * 9, "max"),
    scatter_reduce[0](five, 0, pair, -five, "min"),
    scatter_reduce[0](five, 0, pair, five, "add"),
    *(
        scatter_reduce[0](*with_nan, np.array([5, np.nan, 5, 5, np.nan]), name, include_self=own)
        for name in REDUCTIONS.values()
        for own in (True, False)
    ),
    index_put[0](five, [last], one),
    index_put[0](grid, [pair.astype("uint8")], counting(3) * 9),
    index_put[0](counting(2, 3, 2), [np.array(0), odd, pair], counting(2) * 9),
    *(each(grid[0], np.array([odd, ~odd]), 9) for each in masked_fill),
    masked_fill[0](grid, odd, one),
    masked_fill[0](grid, odd.astype("int32"), 9),
    *(each(grid[0], np.array([odd, ~odd]), five * 9) for each in masked_scatter),
    masked_scatter[1](grid, odd, counting(3)),
    masked_scatter[1](grid, odd, one),
)


def piled(dtype: Any, value: float, count: int) -> tuple:
    """Arguments that bring one value to one element, many times."""
    return np.ones(1, dtype), 0, np.zeros(count, "int64"), np.full(count, value, dtype)


def piled_slices(shape: list[int], dim: int) -> Call:
    sizes = [300 if axis == dim % len(shape) else size for axis, size in enumerate(shape)]
    return index_add[0](
        np.zeros(shape, bfloat16), dim, np.zeros(300, "int64"), np.ones(sizes, bfloat16)
    )


# Sums that a step at a time would stall or wrap, and counts that the dtype does not hold.
suite.add(
    *(each(*piled(bfloat16, 1, 1000)) for each in scatter_add),
    scatter_add[0](*piled("float16", 0.3, 900)),
    *(scatter_reduce[0](*piled(bfloat16, 1.01, 300), name) for name in ("sum", "prod", "mean")),
    scatter_reduce[0](*piled("float16", 300, 300), "mean", include_self=False),
    scatter_reduce[0](*piled("float32", 0.1, 300), "mean"),
    *(
        scatter_reduce[0](*piled(dtype, 3, count), "mean")
        for dtype in ("int8", "uint8")
        for count in (100, 200, 255, 300)
    ),
    scatter_reduce[0](*piled("int64", 2**62, 3), "mean"),
    *(piled_slices(*each) for each in [([1], 0), ([1, 2], 0), ([2, 1], -1), ([1, 1, 2], 1)]),
    index_put[0](
        np.zeros(1, bfloat16), [np.zeros(300, "int64")], np.ones(300, bfloat16), accumulate=True
    ),
)


@suite.random(260)
def scatters(draw: Draw) -> Call:
    shape, reduce = draw.shape(), draw.choice([None, None, None, "add", "add", *REDUCTIONS])
    # PyTorch has no mean of booleans.
    dtypes = [each for each in dtypes_for(reduce, DTYPES) if (each, reduce) != ("bool", "mean")]
    dim = draw.axis(shape)
    x, index, src = draw_elements(draw, draw.data(shape, dtypes), dim)
    if draw.chance(0.3):
        src = values_like(draw, x, [size + draw.randint(0, 1) for size in src.shape])
    if reduce is None:
        return draw.choice(scatter)(x, dim, index, 1 if draw.chance(0.25) else src)
    if reduce == "add":
        return draw.choice(scatter_add)(x, dim, index, src)
    options = draw.options(include_self=draw.chance(0.3))
    return draw.choice(scatter_reduce)(x, dim, index, src, REDUCTIONS[reduce], **options)


@suite.random(60)
def core_scatters(draw: Draw) -> Call:
    shape, reduce = draw.filled_shape(1, 3), draw.choice([*REDUCTIONS, "mean"])
    x = draw.data(shape, [each for each in dtypes_for(reduce, DTYPES) if each != "bool"])
    axis = draw.randrange(len(shape))
    index = draw.indices(draw.beside(shape, axis, "crop"), shape[axis], "inside")
    values = values_like(draw, x, index.shape)
    return core_elements(x, index, values, axis=axis, reduce=reduce, includeSelf=draw.chance(0.4))


@suite.random(140)
def slices(draw: Draw) -> Call:
    shape = draw.shape()
    x, dim = draw.data(shape, DTYPES), draw.axis(shape)
    index = draw.indices(draw.spoil(draw.shape(0, 1)), length(shape, dim))
    sizes = [index.size if d in (dim, dim + len(shape)) else n for d, n in enumerate(shape)]
    return draw.choice(index_add + index_copy)(x, dim, index, spoilt_values(draw, x, sizes))


@suite.random(110)
def puts(draw: Draw) -> Call | None:
    shape, common = draw.shape(1), draw.shape(0, 2)
    x = draw.data(shape, DTYPES)
    indices = [
        draw.mask([n])
        if draw.chance(0.2)
        else draw.indices(draw.broadcastable(common), n, "far", ["int32", "int64"])
        for n in shape[: draw.randint(1, len(shape))]
    ]
    addressed = read_shape(x, indices) or []
    if draw.strayed and 0 in addressed:
        return None
    values = spoilt_values(draw, x, draw.broadcastable(addressed))
    return draw.choice(index_put)(x, indices, values, **draw.options(accumulate=draw.chance(0.6)))


@suite.random(120)
def masked_writes(draw: Draw) -> Call:
    shape = draw.shape()
    x = draw.data(draw.choice([shape, shape, draw.broadcastable(shape)]), DTYPES)
    mask = draw.mask(draw.spoil(draw.broadcastable(shape)))
    if draw.chance(0.5):
        return draw.choice(masked_fill)(x, mask, draw.choice([0, values_like(draw, x, [])]))
    source = values_like(draw, x, draw.choice([shape, shape, draw.shape()]))
    return draw.choice(masked_scatter)(x, mask, source)
