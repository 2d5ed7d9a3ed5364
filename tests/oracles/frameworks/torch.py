"""PyTorch answers for its dialect, on the CPU."""

import warnings
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
import torch

from draw import COMPLEX, FLOATS, SIGNED, Draw, counting, length, widened
from losses import draw_loss
from subscripts import draw_items
from suite import Call, Function, Suite

warnings.filterwarnings("ignore", "indexing with dtype torch.uint8")

suite = Suite(
    f"PyTorch {torch.__version__}",
    {
        "IndexError": [
            r"(index|Target) -?\d+ (is )?out of (bounds|range)",
            "index out of range in self",
            "tried to (access index|take from an empty)",
            "out of bounds for storage",
            "out of DATA bounds",
            "indexing axis dim should be positive",
            "index is out of bounds for dimension with size 0",
        ],
        "ShapeError": [
            "Dimension out of range",
            "number of dimensions",
            "[Ss]ize.*match",
            "shape mismatch",
            "shape of the mask",
            "too many indices",
            "supposed to be a vector",
            "0-dim tensor",
            "tensor has no dimensions",
            "Index to scalar can have only 1 value",
            "Negative strides",
            "invalid storage offset",
            "Storage size calculation overflowed",
            "mismatch in length of strides",
            "step must be greater than zero",
            "Expected (input batch_size|target size)",
            "weight tensor should be defined",
            "target tensor expected",
            "only batches of spatial targets",
            "target must have size",
        ],
        "TypeError": ["Expected dtype", "expected BoolTensor", "not a valid value"],
    },
)

DTYPES = [*SIGNED, *FLOATS, *COMPLEX, "uint8", "bool", "bfloat16", "float32"]


def to_torch(value: Any) -> Any:
    if isinstance(value, list):
        return [to_torch(each) for each in value]
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype == ml_dtypes.bfloat16:
        return torch.tensor(value.astype("float32")).bfloat16()
    return torch.tensor(value)


def on_arrays(function: Callable[..., torch.Tensor], index: int | None = None) -> Callable:
    """`function` on NumPy arrays. `index` is the place of the argument that has to be int64."""

    def run(*args: Any, **options: Any) -> np.ndarray:
        result = function(
            *(to_torch(widened(arg) if i == index else arg) for i, arg in enumerate(args)),
            **{name: to_torch(value) for name, value in options.items()},
        )
        if result.dtype == torch.bfloat16:
            return result.float().numpy().astype(ml_dtypes.bfloat16)
        return result.numpy()

    return run


take = Function("torch/take", on_arrays(torch.take, 1))
take_along_dim = Function("torch/take_along_dim", on_arrays(torch.take_along_dim, 1))
gather = Function("torch/gather", on_arrays(torch.gather, 2))
index_select = Function("torch/index_select", on_arrays(torch.index_select, 2))
select = Function("torch/select", on_arrays(torch.select))
index = Function("torch/index", on_arrays(lambda x, items: x[tuple(items)]))
masked_select = Function("torch/masked_select", on_arrays(torch.masked_select))
as_strided = Function("torch/as_strided", on_arrays(torch.as_strided))
nll_loss = Function("torch/nll_loss", on_arrays(torch.nn.functional.nll_loss, 1), 1e-5)

five, cube, pair, last = counting(5), counting(2, 3, 4), np.array([0, 1]), np.array([-1])
scores = np.array([[-np.inf, -1], [np.nan, -2]], "float32")
s = np.s_

suite.add(
    take(five, last),
    take_along_dim(five, last),
    take_along_dim(five, last, dim=0),
    take_along_dim(counting(2, 3), np.array([[2, 0]]), dim=1),
    gather(five, 0, last),
    gather(five, 0, pair.astype("float32")),
    gather(counting(2, 3), 1, np.array([[2, 0]])),
    index_select(five, 0, last),
    index_select(cube, 1, np.array(2)),
    index_select(counting(0, 3), 1, np.array([3])),
    masked_select(five, pair.astype(bool)),
    as_strided(five, [2], [1, 1]),
    nll_loss(scores, np.array([-100, 1])),
    nll_loss(scores, np.array([-100, -100])),
    nll_loss(scores, pair, reduction="none"),
    nll_loss(scores, pair, reduction="max"),
    *(
        index(cube, list(items))
        for items in [
            s[0, :, pair],
            s[np.array(0), :, pair],
            s[pair, :, pair],
            s[:, pair, 0, None],
            s[:, pair, ..., pair],
            s[pair.astype("uint8"), :],
            s[np.array(1, "uint8"), :],
            s[:, ::-1],
            s[0, 0, 0, 0],
        ]
    ),
)


@suite.random(60)
def takes(draw: Draw) -> Call:
    shape = draw.shape()
    return take(draw.data(shape, DTYPES), draw.indices(draw.shape(0, 2), length(shape, None)))


@suite.random(100)
def takes_along_dim(draw: Draw) -> Call | None:
    shape = draw.shape()
    options = draw.options(dim=draw.axis(shape))
    dim = options.get("dim")
    n = length(shape, dim)
    indices = draw.indices(draw.spoil(draw.beside(shape, dim or 0, "broadcast")), n)
    # Given a dim, PyTorch wraps an index outside the axis without a word. The dialect refuses it.
    if dim is not None and any(not -n <= int(i) < n for i in indices.flat):
        return None
    return take_along_dim(draw.data(shape, DTYPES), indices, **options)


@suite.random(120)
def gathers(draw: Draw) -> Call:
    shape = draw.shape()
    dim = draw.axis(shape)
    indices = draw.indices(draw.spoil(draw.beside(shape, dim, "crop")), length(shape, dim))
    return gather(draw.data(shape, DTYPES), dim, indices)


@suite.random(100)
def index_selections(draw: Draw) -> Call:
    shape = draw.shape()
    dim = draw.axis(shape)
    indices = draw.indices(draw.spoil(draw.shape(0, 1)), length(shape, dim))
    return index_select(draw.data(shape, DTYPES), dim, indices)


@suite.random(50)
def selections(draw: Draw) -> Call:
    shape = draw.shape()
    dim = draw.axis(shape)
    return select(draw.data(shape, DTYPES), dim, draw.integer(length(shape, dim)))


@suite.random(320)
def subscripts(draw: Draw) -> Call:
    shape = draw.shape(0, 4)
    return index(draw.data(shape, DTYPES), draw_items(draw, shape, ["int32", "int64"], [1, 2, 3]))


@suite.random(60)
def masked_selections(draw: Draw) -> Call:
    shape = draw.shape()
    x = draw.data(draw.broadcastable(shape), DTYPES)
    return masked_select(x, draw.mask(draw.spoil(draw.broadcastable(shape))))


@suite.random(70)
def views(draw: Draw) -> Call:
    x, size = draw.data([draw.size(), 8], DTYPES), draw.shape()
    stride = [-1 if draw.chance(0.04) else draw.randint(0, 3) for _ in size]
    return as_strided(x, size, stride, **draw.options(storage_offset=draw.randint(-1, 9)))


@suite.random(160)
def losses(draw: Draw) -> Call:
    shape = draw.shape(1, 4)
    x, target, options = draw_loss(draw, shape, draw.choice(["float32", "float64"]))
    return nll_loss(x, target, **options)
