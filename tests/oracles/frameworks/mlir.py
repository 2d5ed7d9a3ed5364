"""tcp and torch-mlir are not run. PyTorch answers for the calls that they accept and define."""

import torch

from draw import Draw, counting
from frameworks.torch import DTYPES, on_arrays
from frameworks.torch import suite as torch_suite
from suite import Call, Function, Suite

suite = Suite(torch_suite.framework, torch_suite.errors)


def wrapped_view(
    x: torch.Tensor, size: list[int], stride: list[int], storage_offset: int = 0
) -> torch.Tensor:
    """Reading modulo the element count is reading from copies laid end to end."""
    return x.flatten().repeat(100).as_strided(size, stride, storage_offset)


gather = Function("mlir/tcp.gather", on_arrays(lambda x, i, dim: x.gather(dim, i), 1))
gather_nd = Function("mlir/tcp.gather_nd", on_arrays(lambda x, i: x[i.unbind(-1)], 1))
hacked_twin = Function("mlir/torchMlir.index_hacked_twin", on_arrays(torch.ops.aten.index))
index_select = Function(
    "mlir/torchMlir.index_select",
    on_arrays(lambda x, dim, i: x.index_select(dim, i % x.shape[dim]), 2),
)
as_strided = Function("mlir/torchMlir.as_strided", on_arrays(wrapped_view))

suite.add(as_strided(counting(5, 5), [3, 3], [2, 1], storage_offset=30))


@suite.random(20)
def elements(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    dim = draw.randrange(len(shape))
    indices = draw.indices(draw.beside(shape, dim, "crop"), shape[dim], "inside")
    return gather(draw.data(shape, DTYPES), indices, dim)


@suite.random(20)
def tuples(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    return gather_nd(draw.data(shape, DTYPES), draw.tuples(shape, reach="inside"))


@suite.random(30)
def index_tensors(draw: Draw) -> Call:
    shape, common = draw.filled_shape(1, 3), draw.shape(0, 2)
    tensors = [
        draw.indices(draw.broadcastable(common), 2 * n, "inside", ["int32", "int64"])
        for n in shape[: draw.randint(1, len(shape))]
    ]
    for tensor, n in zip(tensors, shape, strict=False):
        tensor -= n
    return hacked_twin(draw.data(shape, DTYPES), tensors)


@suite.random(30)
def index_selections(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    dim = draw.randrange(-len(shape), len(shape))
    # Only indices past the end wrap; a negative one is undefined.
    indices = draw.indices(draw.shape(0, 1), 3 * shape[dim], "inside")
    return index_select(draw.data(shape, DTYPES), dim, indices)


@suite.random(30)
def views(draw: Draw) -> Call:
    x, size = draw.data(draw.filled_shape(1, 3), DTYPES), draw.shape()
    stride = [draw.randint(0, 5) for _ in size]
    return as_strided(x, size, stride, **draw.options(storage_offset=draw.randint(0, 40)))
