"""WebNN is not run. NumPy answers for the calls that it accepts, once the indices are clamped."""

import numpy as np

from draw import Draw, Shape, counting
from frameworks import numpy
from suite import Call, Function, Suite

suite = Suite(numpy.suite.framework, numpy.suite.errors)

DTYPES = ["float32", "float16", "int32", "uint32", "int64", "uint64", "int8", "uint8"]


def clamped(indices: np.ndarray, lengths: int | Shape) -> np.ndarray:
    """The specification asks for indices to be clamped to -n … n-1."""
    n = np.array(lengths)
    return np.clip(indices.astype("int64"), -n, n - 1)


gather = Function("webnn/gather", lambda x, i, axis=0: np.take(x, clamped(i, x.shape[axis]), axis))
gather_elements = Function(
    "webnn/gatherElements",
    lambda x, i, axis=0: np.take_along_axis(x, clamped(i, x.shape[axis]), axis),
)
gather_nd = Function(
    "webnn/gatherND", lambda x, i: x[*np.moveaxis(clamped(i, x.shape[: i.shape[-1]]), -1, 0)]
)

suite.add(gather(counting(5), np.array([-7, -1, 7])))


@suite.random(70)
def along_an_axis(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    options = draw.options(axis=draw.randrange(len(shape)))
    x, axis = draw.data(shape, DTYPES), options.get("axis", 0)
    if draw.chance(0.5):
        return gather(x, draw.indices(draw.filled_shape(0, 2), shape[axis]), **options)
    index_shape = [size or 1 for size in draw.beside(shape, axis, "equal")]
    return gather_elements(x, draw.indices(index_shape, shape[axis]), **options)


@suite.random(40)
def tuples(draw: Draw) -> Call | None:
    shape = draw.filled_shape(1, 3)
    indices = draw.tuples(shape)
    return gather_nd(draw.data(shape, DTYPES), indices) if indices.size else None
