"""PyTorch answers for its two embedding functions."""

import numpy as np
import torch

from draw import FLOATS, Draw, counting
from frameworks.torch import on_arrays
from suite import Call, Function, Suite

suite = Suite(
    f"PyTorch {torch.__version__}",
    {
        "IndexError": ["out of (range|bounds)", "valid range", "Expected i", "Padding_idx must"],
        "TypeError": ["only supported for mode"],
        "ShapeError": ["offsets", "same shape as the input"],
    },
)

embedding = Function("torch/embedding", on_arrays(torch.nn.functional.embedding, 0))
bag = Function("torch/embedding_bag", on_arrays(torch.nn.functional.embedding_bag, 0), 1e-5)

table, pair = counting(3, 2), np.array([0, 1])

suite.add(
    embedding(pair, table, padding_idx=1),
    embedding(pair, table, padding_idx=3),
    bag(pair, table),
    bag(pair, table, offsets=np.array([1])),
    bag(pair[None], table, offsets=np.array([0])),
    bag(pair[None], table, per_sample_weights=counting(1, 2)),
    bag(pair[None], table, per_sample_weights=counting(2), mode="sum"),
)


@suite.random(30)
def lookups(draw: Draw) -> Call:
    shape = draw.filled_shape(2, 2)
    return embedding(draw.indices(draw.shape(), shape[0], "near"), draw.data(shape, FLOATS))


@suite.random(120)
def bags(draw: Draw) -> Call:
    rows, columns = draw.filled_shape(2, 2)
    shape = draw.filled_shape(2, 2) if draw.chance(0.3) else [draw.randint(1, 9)]
    options = draw.options(mode=draw.choice(["sum", "sum", "mean", "max"]))
    if len(shape) == 1:
        offsets = [0, *sorted(draw.randint(0, shape[0]) for _ in range(draw.randint(0, 3)))]
        if draw.chance(0.4):
            offsets.append(shape[0])
            options["include_last_offset"] = True
        options["offsets"] = np.array(offsets)
    if draw.chance(0.4):
        options["padding_idx"] = draw.randrange(-rows, rows)
    if options.get("mode") == "sum" and draw.chance(0.6):
        options["per_sample_weights"] = draw.reals(shape, "float32", -2, 2)
    ids = draw.indices(shape, rows, draw.choice(["inside", "inside", "near"]))
    return bag(ids, draw.reals([rows, columns], "float32", -4, 4), **options)
