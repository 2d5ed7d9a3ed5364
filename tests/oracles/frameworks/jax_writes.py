"""JAX answers for `x.at[…]`, and for the core's scatterSlices and its mode "drop"."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from draw import SIGNED, Draw, counting
from frameworks.jax import CORE_NAMES, DTYPES, draw_rule, draw_windows, gather
from frameworks.jax import suite as reads
from subscripts import draw_items
from suite import Call, Function, Suite
from writes import dtypes_for, spoilt_values, values_like

ERRORS = {
    "IndexError": ["out of bounds for axis"],
    "ShapeError": [
        "[Tt]oo many indices",
        "boolean index did not match",
        "broadcast",
        "Invalid start_index_map",
    ],
    "TypeError": ["integer or boolean type"],
}
suite = Suite(reads.framework, {name: reads.errors[name] + more for name, more in ERRORS.items()})

METHODS = {"set": None, "add": "sum", "multiply": "prod", "min": "min", "max": "max"}
SCATTERS = {
    None: jax.lax.scatter,
    "sum": jax.lax.scatter_add,
    "prod": jax.lax.scatter_mul,
    "min": jax.lax.scatter_min,
    "max": jax.lax.scatter_max,
}
MODES = ["drop", "fill", "clip", "promise_in_bounds"]


def method(name: str) -> Function:
    def run(x: np.ndarray, items: list, *values: Any, **options: Any) -> Any:
        return getattr(jnp.array(x).at[tuple(items)], name)(*values, **options)

    return Function(f"jax/at.{name}", run)


def windows(x: np.ndarray, starts: np.ndarray, values: np.ndarray, **options: Any) -> Any:
    numbers = jax.lax.ScatterDimensionNumbers(
        *(tuple(options.get(name, ())) for name in CORE_NAMES.values())
    )
    return SCATTERS[options["reduce"]](jnp.array(x), starts, values, numbers, mode=options["mode"])


at = {name: method(name) for name in ("get", *METHODS)}
core_assign = Function(
    "assign", lambda x, items, values, mode: at["set"].oracle(x, items, values, mode=mode)
)
scatter_slices = Function("scatterSlices", windows)

five, edges = counting(5), [np.array([-7, -1, 7])]

suite.add(
    *(at["get"](five, edges, mode=mode) for mode in (*MODES, "wrap")),
    *(at["add"](five, edges, counting(3) * 10, mode=mode) for mode in (*MODES, "wrap")),
    *(at["get"](five, [i]) for i in (-7, -1, 7)),
    *(at["set"](five, [i], 9) for i in (-7, -1, 7)),
    at["set"](five, [edges[0].astype("float32")], 9),
    *(
        at[name](five, items, *values, mode=mode, wrap_negative_indices=wraps)
        for name, values in (("get", []), ("add", [10]))
        for items in (edges, [-1], [slice(-2, None)])
        for mode in (None, *MODES)
        for wraps in (True, False)
    ),
    *(
        at[name](five, [np.array([-1, 2])], 0, wrap_negative_indices=False)
        for name in ("set", "multiply", "min")
    ),
    at["max"](five, [np.array([-1, 2])], 9, wrap_negative_indices=False),
    *(
        at[name](five, items, counting(*shape))
        for name in ("set", "add")
        for items, shape in (
            ([0], [1]),
            ([slice(2)], [1]),
            ([slice(2)], [1, 2]),
            ([None, slice(2)], [1, 2]),
            (edges, [1, 3]),
            ([slice(0)], [1, 1]),
        )
    ),
    core_assign(
        counting(2, 3), [np.array([0, 1, 1]), np.array([3, -1, -4])], counting(3) + 6, mode="drop"
    ),
)


def dtypes_of(reduce: str | None) -> list[str]:
    """JAX neither adds nor multiplies booleans."""
    lacking = "bool" if reduce in ("sum", "prod") else None
    return [each for each in dtypes_for(reduce, DTYPES) if each != lacking]


def draw_subscript(draw: Draw, shape: list[int]) -> list:
    """Without what JAX mishandles: an index beyond 32 bits, and a 0-d boolean."""
    items = draw_items(draw, shape, [*SIGNED, "uint8"], [1, 2, -1, -2])
    return [
        np.asarray(np.clip(item, -99, 99)) if getattr(item, "dtype", None) == "int64" else item
        for item in items
        if np.ndim(item) or np.asarray(item).dtype != bool
    ]


@suite.random(70)
def gets(draw: Draw) -> Call:
    shape = draw.filled_shape(0, 3)
    x = draw.data(shape, DTYPES)
    return at["get"](x, draw_subscript(draw, shape), **draw_rule(draw, x, MODES))


@suite.random(170)
def updates(draw: Draw) -> Call | None:
    shape, name = draw.shape(), draw.choice([*METHODS, "set"])
    x = draw.data(shape, dtypes_of(METHODS[name]))
    items = draw_subscript(draw, shape)
    read = suite.answer(at["get"](x, items))
    values = spoilt_values(draw, x, draw.broadcastable(list(np.shape(read))))
    call = at[name](x, items, values, **draw.options(mode=draw.choice(MODES)))
    # Where a slice is empty, JAX takes values of any shape. The dialect refuses those that clash.
    pairs = zip(values.shape[::-1], np.shape(read)[::-1], strict=False)
    clashes = any(size not in (1, wanted) for size, wanted in pairs)
    return None if clashes and not isinstance(suite.answer(call), str) else call


@suite.random(90)
def core_scatters(draw: Draw) -> Call | None:
    x, starts, numbers, sizes = draw_windows(draw, checked=True)
    read = suite.answer(Function("", gather)(jnp.array(x), starts, numbers, sizes))
    reduce = draw.choice([*SCATTERS])
    if isinstance(read, str) or x.dtype.name not in dtypes_of(reduce):
        return None
    # JAX writes a window at a time. Only with its axes last is that the result's row-major order.
    if reduce is None and min(numbers["offset_dims"], default=read.ndim) < starts.ndim - 1:
        return None
    options = {CORE_NAMES[name]: axes for name, axes in numbers.items()} | {"sliceSizes": sizes}
    values = values_like(draw, x, read.shape)
    mode = draw.choice(["clip", "drop"])
    return scatter_slices(x, starts, values, reduce=reduce, mode=mode, **options)
