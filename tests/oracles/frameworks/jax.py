"""JAX answers for its dialect, and for the core's gatherSlices."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import checkify

from draw import COMPLEX, NUMBERS, Draw, Shape, counting, length
from suite import Call, Function, Suite

jax.config.update("jax_enable_x64", True)

suite = Suite(
    f"JAX {jax.__version__}",
    {
        "IndexError": ["out-of-bounds indexing", "non-empty jnp.take"],
        "ShapeError": [
            "out of bounds for array of dimension",
            "number of dimensions",
            "Incompatible shapes",
            "[Gg]ather op",
            "slice size",
        ],
        "TypeError": ["integer type", "[Ii]nvalid mode", "Unknown gather mode", "'raise' mode"],
    },
)

DTYPES = [*NUMBERS, *COMPLEX, "bfloat16"]
# JAX cuts an index to 32 bits before it judges it, so that 2**32 reads element 0.
REACH = "near"


def on_arrays(function: Callable) -> Callable:
    return lambda x, i, *args, **options: function(jnp.array(x), jnp.array(i), *args, **options)


def gather(x: Any, starts: Any, numbers: dict[str, Shape], sizes: Shape, **options: Any) -> Any:
    fields = {name: tuple(axes) for name, axes in numbers.items()}
    return jax.lax.gather(x, starts, jax.lax.GatherDimensionNumbers(**fields), sizes, **options)


CORE_NAMES = {
    "offset_dims": "offsetDims",
    "collapsed_slice_dims": "collapsedSliceDims",
    "start_index_map": "startIndexMap",
    "operand_batching_dims": "operandBatchingDims",
    "start_indices_batching_dims": "startIndicesBatchingDims",
}


def slices(x: Any, starts: Any, mode: str = "raise", **options: Any) -> Any:
    """gatherSlices as lax.gather, which wants the index vector on the last axis."""
    vector = options.get("indexVectorDim", starts.ndim - 1)
    starts = starts[..., None] if vector == starts.ndim else jnp.moveaxis(starts, vector, -1)
    numbers = {name: options.get(core, []) for name, core in CORE_NAMES.items()}
    paired = numbers["start_indices_batching_dims"]
    numbers["start_indices_batching_dims"] = [d - (d > vector) for d in paired]

    def run(x: Any, starts: Any) -> Any:
        rule = {
            "mode": "fill" if mode == "fill" else "clip",
            "fill_value": options.get("fillValue"),
        }
        return gather(x, starts, numbers, options["sliceSizes"], **rule)

    if mode != "raise" or starts.size == 0:
        return run(x, starts)
    error, result = checkify.checkify(run, checkify.index_checks)(x, starts.astype("int64"))
    error.throw()
    return result


take = Function("jax/take", on_arrays(jnp.take))
take_along_axis = Function("jax/take_along_axis", on_arrays(jnp.take_along_axis))
lax_gather = Function("jax/lax.gather", on_arrays(gather))
gather_slices = Function("gatherSlices", on_arrays(slices))

five, edges = counting(5), np.array([-7, -1, 7])
points = {"offset_dims": [], "collapsed_slice_dims": [0], "start_index_map": [0]}

suite.add(
    *(take(five, edges, mode=mode) for mode in ("clip", "wrap", "raise", "promise_in_bounds")),
    *(take_along_axis(five, edges, mode=mode) for mode in ("clip", "wrap")),
    *(lax_gather(five, edges[:, None], points, [1], mode=m) for m in ("clip", "fill", "wrap")),
    *(take(counting(5, dtype=dtype), edges) for dtype in dict.fromkeys(DTYPES)),
    take(five, edges.astype("float32")),
    lax_gather(five, edges[:, None], points, [1]),
    *(
        take_along_axis(five, edges, mode=mode, wrap_negative_indices=wraps)
        for mode in (None, "fill", "drop", "clip", "promise_in_bounds")
        for wraps in (None, True, False)
    ),
)


def draw_rule(draw: Draw, x: np.ndarray, modes: list[str]) -> dict[str, Any]:
    options = draw.options(mode=draw.choice(modes))
    if draw.chance(0.3):
        options["fill_value"] = False if x.dtype == bool else 99
    return options


@suite.random(140)
def takes(draw: Draw) -> Call | None:
    shape = draw.shape()
    x = draw.data(shape, DTYPES)
    options = draw.options(axis=draw.axis(shape)) | draw_rule(draw, x, ["fill", "clip", "wrap"])
    n = length(shape, options.get("axis"))
    indices = draw.indices(draw.shape(0, 2), n, REACH)
    # For an empty take from an empty axis, JAX returns its input, whatever the shape should be.
    return take(x, indices, **options) if n or indices.size else None


@suite.random(140)
def takes_along_axis(draw: Draw) -> Call | None:
    shape = draw.shape()
    x = draw.data(shape, DTYPES)
    options = draw.options(axis=draw.axis(shape))
    options |= draw_rule(draw, x, ["fill", "clip", "clip", "promise_in_bounds"])
    axis = options.get("axis", -1)
    reach = "inside" if options.get("mode") == "promise_in_bounds" else REACH
    index_shape = draw.spoil(draw.beside(shape, axis, "broadcast"))
    indices = draw.indices(index_shape, length(shape, axis), reach)
    # From an empty axis JAX gives zeros, whatever the mode and the fill value.
    return take_along_axis(x, indices, **options) if length(shape, axis) else None


def draw_windows(draw: Draw, checked: bool) -> tuple[np.ndarray, np.ndarray, dict, Shape]:
    """The operand, the starts, the dimension numbers and the slice sizes of a lax.gather."""
    shape = draw.filled_shape(1, 4)
    roles = [draw.choice(["offset", "offset", "collapsed", "collapsed", "batching"]) for _ in shape]
    offset, collapsed, batching = (
        [d for d, role in enumerate(roles) if role == wanted]
        for wanted in ("offset", "collapsed", "batching")
    )
    sizes = [min(draw.size(), n) if d in offset else 1 for d, n in enumerate(shape)]
    mapped = [d for d in offset + collapsed if draw.chance(0.8)]
    draw.shuffle(mapped)

    outer = [draw.size() for _ in range(len(batching) + draw.choice([0, 1, 1, 2]))]
    paired = draw.sample(range(len(outer)), len(batching))
    for d, partner in zip(batching, paired, strict=True):
        outer[partner] = shape[d]
    room = [shape[d] - sizes[d] + 1 for d in mapped]
    starts = draw.indices([*outer, len(mapped)], room, REACH if checked else "inside")

    numbers = {
        "offset_dims": sorted(draw.sample(range(len(outer) + len(offset)), len(offset))),
        "collapsed_slice_dims": collapsed,
        "start_index_map": mapped,
    }
    if batching:
        numbers |= {"operand_batching_dims": batching, "start_indices_batching_dims": paired}
    if draw.chance(0.15):
        broken = draw.choice([sizes, *numbers.values()])
        broken[-1:] = draw.choice([[], [9], broken[-1:] * 2])
    return draw.data(shape, DTYPES), starts, numbers, sizes


@suite.random(100)
def lax_gathers(draw: Draw) -> Call:
    mode = draw.choice(["clip", "clip", "fill", "fill", "drop", "promise_in_bounds", None])
    x, starts, numbers, sizes = draw_windows(draw, mode in ("clip", "fill", "drop"))
    options = draw_rule(draw, x, [mode]) | {"mode": mode}
    return lax_gather(x, starts, numbers, sizes, **options)


@suite.random(190)
def core_gathers(draw: Draw) -> Call:
    x, starts, numbers, sizes = draw_windows(draw, checked=True)
    options = {CORE_NAMES[name]: axes for name, axes in numbers.items()} | {"sliceSizes": sizes}
    fill = {"mode": "fill", "fillValue": False if x.dtype == bool else 99}
    options |= draw.choice([{}, {"mode": "clip"}, fill])
    if starts.shape[-1] == 1 and draw.chance(0.4):
        starts = starts[..., 0]
        options["indexVectorDim"] = starts.ndim
    elif draw.chance(0.6):
        vector = options["indexVectorDim"] = draw.randrange(starts.ndim)
        starts = np.moveaxis(starts, -1, vector)
        if paired := options.get("startIndicesBatchingDims"):
            paired[:] = [d + (d >= vector) for d in paired]
    return gather_slices(x, starts, **options)
