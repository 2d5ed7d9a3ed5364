"""NumPy answers for argsort, topK, flatNonzero and argwhere, and for the option `dtype`."""

import math

import numpy as np

from draw import COMPLEX, NUMBERS, Draw, Shape
from suite import Call, Function, Suite

suite = Suite(f"NumPy {np.__version__}", {"ShapeError": ["out of bounds for array of dimension"]})

ODD_FLOATS = [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, 6e-8, -6e-8, 1, -1, 1 + 2**-30, 65504]


def sorting(x: np.ndarray, axis: int = -1, descending: bool = False) -> np.ndarray:
    if not descending:
        return np.argsort(x, axis, stable=True).astype("int32")
    # Sorting the line backwards, and reading that backwards, keeps the earlier of equals first.
    backwards = np.flip(sorting(np.flip(x, axis), axis), axis)
    return x.shape[axis] - 1 - backwards


def best(x: np.ndarray, k: int, axis: int = -1, largest: bool = True) -> dict:
    order = sorting(x, axis, largest)
    indices = np.take(order, np.arange(min(k, x.shape[axis])), axis)
    return {"values": np.take_along_axis(x, indices, axis), "indices": indices}


def converted(x: np.ndarray, indices: np.ndarray, dtype: str) -> np.ndarray:
    with np.errstate(over="ignore"):
        return np.take(x, indices).astype(dtype)


argsort = Function("argsort", sorting)
top_k = Function("topK", best)
flat_nonzero = Function("flatNonzero", lambda x: np.flatnonzero(x).astype("int32"))
argwhere = Function("argwhere", lambda x: np.argwhere(x).astype("int32"))
take = Function("take", converted)


def with_ties(draw: Draw, shape: Shape, dtypes: list[str] = NUMBERS) -> np.ndarray:
    """The values at the edges of a dtype, each several times."""
    dtype = np.dtype(draw.choice(dtypes))
    if dtype.kind in "iu":
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        pool = [low, low + 1, 0, 0, 1, high // 2, high // 2 + 1, high - 1, high]
    else:
        pool = {"b": [False, True], "c": [0, -0.0, 1j, 1]}.get(dtype.kind, ODD_FLOATS)
    return np.array(draw.choices(pool, k=math.prod(shape)), dtype).reshape(shape)


suite.add(
    # The first two would be ties if they became float32 on the way.
    take(
        np.array([1 + 2**-11 + 2**-30, 65520 - 2**-20, 65519, 1e300]), np.arange(4), dtype="float16"
    ),
    take(np.array([2**60 + 2**36 + 1, -(2**60) - 2**36 - 1]), np.arange(2), dtype="float32"),
    take(np.array([2**63 + 2**39 + 1, 2**63 + 2**39], "uint64"), np.arange(2), dtype="float32"),
)


@suite.random(80)
def sorts(draw: Draw) -> Call:
    shape = draw.shape(1)
    options = draw.options(axis=draw.axis(shape), descending=draw.chance(0.6))
    return argsort(with_ties(draw, shape), **options)


@suite.random(80)
def selections(draw: Draw) -> Call:
    shape = [60] if draw.chance(0.15) else draw.shape(1)
    options = draw.options(axis=draw.axis(shape), largest=draw.chance(0.4))
    return top_k(with_ties(draw, shape), draw.randint(0, 5), **options)


@suite.random(80)
def nonzeros(draw: Draw) -> Call:
    return draw.choice([flat_nonzero, argwhere])(with_ties(draw, draw.shape(), NUMBERS + COMPLEX))


@suite.random(50)
def conversions(draw: Draw) -> Call:
    x = with_ties(draw, [8])
    # The bits of a NaN are not promised.
    x[x != x] = 2
    return take(x, draw.indices([6], 8, "inside"), dtype=draw.choice(["float16", "float32"]))
