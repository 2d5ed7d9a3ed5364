"""TVM is not run. NumPy answers for the calls that TVM accepts and defines."""

import numpy as np

from draw import FLOATS, NUMBERS, Draw, counting, length
from frameworks import numpy
from suite import Call, Function, Suite

suite = Suite(numpy.suite.framework, numpy.suite.errors)

MODES = ["fast", "clip", "wrap", "nan"]


def take(
    a: np.ndarray, i: np.ndarray, axis: int | None = None, batch_dims: int = 0, mode: str = "fast"
) -> np.ndarray:
    if batch_dims := batch_dims + i.ndim if batch_dims < 0 else batch_dims:
        rest = (axis % a.ndim - 1, batch_dims - 1, mode)
        return np.stack([take(*pair, *rest) for pair in zip(a, i, strict=True)])
    if mode != "nan":
        return np.take(a, i, axis, mode="raise" if mode == "fast" else mode)
    # With NaN added at both ends, clipping reads it for every index outside.
    a, axis = (a.ravel(), 0) if axis is None else (a, axis % a.ndim)
    padded = np.insert(a, [0, a.shape[axis]], np.nan, axis)
    return np.take(padded, i.astype("int64") + 1, axis, mode="clip")


def gather_elements(data: np.ndarray, indices: np.ndarray, axis: int = 0) -> np.ndarray:
    coordinates = list(np.indices(indices.shape))
    coordinates[axis] = indices
    return data[tuple(coordinates)]


def gather_nd(data: np.ndarray, indices: np.ndarray, batch_dims: int = 0) -> np.ndarray:
    """With the tuples on the last axis."""
    batch = np.indices(indices.shape[:-1])[:batch_dims]
    return data[*batch, *np.moveaxis(indices, -1, 0)]


relax_take = Function("tvm/relax.take", take)
relax_gather_elements = Function("tvm/relax.gather_elements", gather_elements)
relax_gather_nd = Function("tvm/relax.gather_nd", gather_nd)
relax_index_tensor = Function("tvm/relax.index_tensor", lambda x, tensors: x[*tensors])
topi_take = Function("tvm/topi.take", take)
topi_gather = Function("tvm/topi.gather", lambda data, axis, i: gather_elements(data, i, axis))
topi_gather_nd = Function(
    "tvm/topi.gather_nd", lambda data, i, **rest: gather_nd(data, np.moveaxis(i, 0, -1), **rest)
)

suite.add(
    *(relax_take(counting(5), np.array([-7, -1, 7]), mode=mode) for mode in MODES[1:]),
    *(nd(counting(3, 3), np.array([[0, 1], [2, 0]])) for nd in (relax_gather_nd, topi_gather_nd)),
)


@suite.random(100)
def takes(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    function = draw.choice([relax_take, topi_take])
    options = draw.options(mode=draw.choice(MODES))
    mode = options.get("mode", "fast")
    index_shape = draw.filled_shape(0, 2)
    if (function is relax_take and len(shape) > 1) or draw.chance(0.7):
        options["axis"] = draw.randrange(-len(shape), len(shape))
        if function is topi_take and (batch_dims := draw.randint(0, options["axis"] % len(shape))):
            options["batch_dims"] = draw.choice([batch_dims, -len(index_shape) or batch_dims])
            index_shape = shape[:batch_dims] + index_shape
    reach = "inside" if mode == "fast" else "near"
    indices = draw.indices(index_shape, length(shape, options.get("axis")), reach)
    return function(draw.data(shape, FLOATS if mode == "nan" else NUMBERS), indices, **options)


@suite.random(30)
def elements(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    options = draw.options(axis=draw.randrange(-len(shape), len(shape)))
    axis = options.get("axis", 0)
    index_shape = [size or 1 for size in draw.beside(shape, axis, "crop")]
    x, indices = draw.data(shape), draw.indices(index_shape, shape[axis], "inside")
    if draw.chance(0.5):
        return topi_gather(x, axis, indices)
    return relax_gather_elements(x, indices, **options)


@suite.random(50)
def tuples(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 4)
    options = draw.options(batch_dims=draw.randrange(len(shape)))
    x, indices = draw.data(shape), draw.tuples(shape, options.get("batch_dims", 0), "inside")
    if draw.chance(0.5):
        return topi_gather_nd(x, np.moveaxis(indices, -1, 0), **options)
    return relax_gather_nd(x, indices, **options)


@suite.random(20)
def index_tensors(draw: Draw) -> Call:
    shape, common = draw.filled_shape(1, 3), draw.filled_shape(0, 2)
    lengths = shape[: draw.randint(1, len(shape))]
    tensors = [draw.indices(draw.broadcastable(common), n, "inside") for n in lengths]
    return relax_index_tensor(draw.data(shape), tensors)
