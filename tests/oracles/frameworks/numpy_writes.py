"""NumPy answers for its dialect's writes, the core's, and those of TVM and WebNN."""

from collections.abc import Callable
from typing import Any

import numpy as np

from draw import COMPLEX, INTEGERS, NUMBERS, SIGNED, Draw, counting, length
from frameworks import numpy, webnn
from frameworks.numpy import MODES
from subscripts import draw_items
from suite import Call, Function, Suite
from writes import dtypes_for, read_shape, spoilt_values, values_like

ERRORS = {
    "IndexError": ["cannot replace elements of an empty"],
    "ShapeError": [
        "could not (be )?broadcast",
        "broadcast a non-scalar",
        "not broadcastable",
        "more dimensions than allowed",
        "boolean array indexing assignment",
        "with a sequence",
        "scalars",
    ],
    "TypeError": [],
}
suite = Suite(
    numpy.suite.framework, {name: numpy.suite.errors[name] + more for name, more in ERRORS.items()}
)

DTYPES = [*NUMBERS, *COMPLEX]
UFUNCS = {"sum": np.add, "prod": np.multiply, "min": np.minimum, "max": np.maximum}
TVM_REDUCTIONS = {"update": None, "add": "sum", "mul": "prod", "min": "min", "max": "max"}


def on_copy(write: Callable) -> Callable:
    def run(x: np.ndarray, *args: Any, **options: Any) -> np.ndarray:
        x = x.copy()
        with np.errstate(all="ignore"):
            write(x, *args, **options)
        return x

    return run


@on_copy
def assigned(x: np.ndarray, items: Any, values: Any, reduce: str | None = None, **_: Any) -> None:
    if reduce:
        # Left to broadcast them itself, `at` can read past the end of 1-D values.
        values = np.broadcast_to(np.asarray(values, x.dtype), np.shape(x[tuple(items)]))
        UFUNCS[reduce].at(x, tuple(items), values)
    else:
        x[tuple(items)] = values


def slices(x: np.ndarray, i: np.ndarray, values: Any, axis: int | None = None, **rest: Any) -> Any:
    if axis is None:
        return slices(x.ravel(), i, values, 0, **rest).reshape(x.shape)
    before = [slice(None)] * np.lib.array_utils.normalize_axis_index(axis, x.ndim)
    if mode := rest.get("mode"):
        i = np.take(np.arange(x.shape[axis]), i, mode=mode)
    return assigned(x, [*before, i], values, **rest)


def elements(x: np.ndarray, i: np.ndarray, values: Any, axis: int = 0, **rest: Any) -> Any:
    coordinates = list(np.indices(i.shape))
    coordinates[axis] = i
    return assigned(x, coordinates, values, **rest)


def tuples(x: np.ndarray, i: np.ndarray, values: Any, **rest: Any) -> Any:
    return assigned(x, np.moveaxis(i, -1, 0), values, **rest)


def as_tvm(write: Callable) -> Callable:
    return lambda *args, reduction="update", **rest: write(
        *args, reduce=TVM_REDUCTIONS[reduction], **rest
    )


along_axis = on_copy(lambda x, i, values, axis=-1: np.put_along_axis(x, i, values, axis))

put = Function("numpy/put", on_copy(np.put))
put_along_axis = Function("numpy/put_along_axis", along_axis)
at = {
    reduce: Function(f"numpy/{ufunc.__name__}.at", lambda *args, r=reduce: assigned(*args, r))
    for reduce, ufunc in UFUNCS.items()
}
add_at = Function("numpy/add.at", on_copy(lambda x, items, b: np.add.at(x, tuple(items), b)))
core_put = Function("put", slices)
core_put_along_axis = Function("putAlongAxis", along_axis)
core_assign = Function("assign", assigned)
core_elements = Function("scatterElements", elements)
core_tuples = Function("scatterND", tuples)
tvm_elements = Function("tvm/relax.scatter_elements", as_tvm(elements))
tvm_tuples = Function("tvm/relax.scatter_nd", as_tvm(tuples))
webnn_elements = Function(
    "webnn/scatterElements",
    lambda x, i, values, axis=0: elements(x, webnn.clamped(i, x.shape[axis]), values, axis),
)
webnn_tuples = Function(
    "webnn/scatterND",
    lambda x, i, values: tuples(x, webnn.clamped(i, x.shape[: i.shape[-1]]), values),
)

five, pair = counting(5), np.array([0, 1])
with_nan = np.array([np.nan, 1, 1, 1]), [np.array([0, 1, 1, 2, 2])]

suite.add(
    *(put(five, np.array([i]), 9, mode=mode) for mode in MODES for i in (-7, -1, 7)),
    put(five, np.arange(5), counting(2) * 10),
    put(five, pair, counting(2, 2) * 10),
    put(five, np.array([9]), five[:0]),
    put(five, pair.astype("float32"), 9),
    put(five, pair.astype(bool), 9),
    *(put(five[:0], pair, values, mode=mode) for mode in MODES for values in (five, five[:0])),
    *(at[reduce](*with_nan, np.array([5, np.nan, 5, 5, np.nan])) for reduce in UFUNCS),
    at["sum"](np.array([120], "int8"), [np.array([0, 0])], 5),
    at["sum"](np.array([2**53]), [np.array([0, 0, 0])], 1),
    at["sum"](np.array([2048], "float16"), [np.array([0, 0])], np.ones(2, "float16")),
    *(at["sum"](counting(2, 2), items, 1) for items in ([[0, 1]], [0, 1, ...], [0, [0, 1]], [0])),
    at["sum"](counting(2, 2), [[0, 1], [1, 0], ...], 1),
    *(add_at(five, items, counting(*shape)) for items in ([0], [pair]) for shape in ([1], [1, 2])),
    tvm_elements(five, np.array([-1, -5]), counting(2) * 10),
)


def draw_reduce(draw: Draw, shape: list[int]) -> tuple[np.ndarray, dict]:
    options = draw.options(reduce=draw.choice([None, *UFUNCS]), copy=draw.chance(0.4))
    # Strings are held in an Array, which is not written in place.
    dtypes = [*DTYPES, "str"] if options.get("copy") else DTYPES
    return draw.data(shape, dtypes_for(options.get("reduce"), dtypes)), options


@suite.random(90)
def puts(draw: Draw) -> Call:
    x = draw.data(draw.shape(), DTYPES)
    indices = draw.indices(draw.shape(0, 2), x.size, "near", [*SIGNED, "uint8", "uint32"])
    values = values_like(draw, x, draw.shape(0, 2))
    return put(x, indices, values, **draw.options(mode=draw.choice(MODES)))


@suite.random(120)
def puts_along_axis(draw: Draw) -> Call:
    shape = draw.shape()
    x, options = draw.data(shape, DTYPES), draw.options(axis=draw.axis(shape))
    axis = options.get("axis", -1)
    index_shape = draw.spoil(draw.beside(shape, axis, "broadcast"))
    indices = draw.indices(index_shape, length(shape, axis))
    values = spoilt_values(draw, x, draw.broadcastable(index_shape))
    return draw.choice([put_along_axis, core_put_along_axis])(x, indices, values, **options)


@suite.random(320)
def assignments(draw: Draw) -> Call | None:
    shape = draw.shape(0, 3)
    x, options = draw_reduce(draw, shape)
    items = draw_items(draw, shape, INTEGERS, [1, 2, 3, -1, -2])
    addressed = read_shape(x, items) or []
    # Where nothing is addressed, NumPy checks neither indices nor the shape of an empty mask.
    empty_mask = any(np.size(item) == 0 and np.asarray(item).dtype == bool for item in items)
    if empty_mask or (draw.strayed and 0 in addressed):
        return None
    values = spoilt_values(draw, x, draw.broadcastable(addressed))
    if options.get("reduce") and draw.chance(0.7):
        # The dialect refuses a tuple that could be taken for a list, unless it has an ellipsis.
        is_plain = len(items) != 1 and all(isinstance(item, int) for item in items)
        return at[options["reduce"]](x, [*items, ...] if is_plain else items, values)
    return core_assign(x, items, values, **options)


@suite.random(80)
def core_puts(draw: Draw) -> Call:
    shape = draw.filled_shape(0, 3)
    x, options = draw_reduce(draw, shape)
    options |= draw.options(axis=draw.axis(shape), mode=draw.choice(MODES))
    axis, index_shape = options.get("axis"), draw.filled_shape(0, 2)
    indices = draw.indices(index_shape, length(shape, axis), "near")
    if axis is not None:
        index_shape = shape[:axis] + index_shape + shape[axis:][1:]
    return core_put(x, indices, values_like(draw, x, draw.broadcastable(index_shape)), **options)


@suite.random(130)
def element_scatters(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    options = draw.options(axis=draw.randrange(len(shape)))
    axis, function = (
        options.get("axis", 0),
        draw.choice([core_elements, tvm_elements, webnn_elements]),
    )
    index_shape = [size or 1 for size in draw.beside(shape, axis, "crop")]
    return draw_scatter(
        draw, function, shape, options, lambda reach: draw.indices(index_shape, shape[axis], reach)
    )


@suite.random(130)
def tuple_scatters(draw: Draw) -> Call | None:
    shape = draw.filled_shape(1, 3)
    function = draw.choice([core_tuples, tvm_tuples, webnn_tuples])
    call = draw_scatter(draw, function, shape, {}, lambda reach: draw.tuples(shape, 0, reach))
    return call if call.args[1].size else None


def draw_scatter(
    draw: Draw, function: Function, shape: list[int], options: dict, draw_indices: Callable
) -> Call:
    """A call of one of the scatters whose reductions and reach depend on the entry."""
    reach = "far"
    if function in (core_elements, core_tuples):
        x, more = draw_reduce(draw, shape)
    elif function in (tvm_elements, tvm_tuples):
        x, more = draw.data(shape, NUMBERS), draw.options(reduction=draw.choice([*TVM_REDUCTIONS]))
        reach = "inside"
    else:
        x, more = draw.data(shape, webnn.DTYPES), {}
    indices = draw_indices(reach)
    addressed = indices.shape
    if function in (core_tuples, tvm_tuples, webnn_tuples):
        addressed = indices.shape[:-1] + x.shape[indices.shape[-1] :]
    return function(x, indices, values_like(draw, x, addressed), **options, **more)
