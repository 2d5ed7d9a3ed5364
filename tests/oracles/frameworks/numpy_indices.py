"""NumPy answers for the masks, groups, joins and positions."""

import math
import operator

import numpy as np

from draw import COMPLEX, INTEGERS, NUMBERS, Draw
from frameworks.numpy_order import with_ties
from suite import Call, Function, Suite

suite = Suite(
    f"NumPy {np.__version__}",
    {
        "ShapeError": ["out of bounds for array of dimension", "could not be broadcast"],
        "IndexError": ["out of bounds for array with size"],
        "RangeError": ["negative"],
    },
)

RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def exact(x: np.ndarray | float) -> np.ndarray:
    """Python's own numbers compare exactly, where NumPy would take int64 through float64."""
    return np.asarray(x).astype(object)


def compared(a: np.ndarray, op: str, b: np.ndarray | float) -> np.ndarray:
    with np.errstate(all="ignore"):
        if isinstance(b, float) and a.dtype.kind == "f":
            return RELATIONS[op](a, b)
        return np.asarray(RELATIONS[op](exact(a), exact(b)), bool)


def first_equal(x: np.ndarray, keys: np.ndarray) -> np.ndarray:
    equal = exact(x)[..., None] == exact(keys)
    return np.argmax(np.concatenate([equal, np.ones((*x.shape, 1), bool)], -1), -1).astype("int32")


def grouped(x: np.ndarray, axis: int | None = None) -> dict:
    _, indices, inverse, counts = np.unique(x, True, True, True, axis)
    # Which of 0 and -0 NumPy keeps is not promised.
    found = {"indices": indices, "inverse": inverse, "counts": counts}
    values = np.asarray(np.take(x, indices, axis))
    return {"values": values, **{name: each.astype("int32") for name, each in found.items()}}


def summed(x: np.ndarray, axis: int | None = None) -> np.ndarray:
    is_narrow = x.dtype.kind in "biu" and x.itemsize <= 4
    return np.cumsum(x, axis, "int32" if is_narrow else "float32" if x.itemsize == 2 else x.dtype)


def as_int32(function: object) -> object:
    return lambda *args, **options: np.asarray(function(*args, **options)).astype("int32")


compare = Function("compare", compared)
logical_and = Function("logicalAnd", np.logical_and)
logical_or = Function("logicalOr", np.logical_or)
logical_not = Function("logicalNot", np.logical_not)
where = Function("where", np.where)
is_in = Function("isIn", lambda x, keys: first_equal(x, keys) < len(keys))
index_in = Function("indexIn", first_equal)
unique = Function("unique", grouped)
argsort_by = Function("argsortBy", as_int32(lambda keys: np.lexsort(keys[::-1])))
search_sorted = Function("searchSorted", as_int32(np.searchsorted))
arange = Function("arange", as_int32(np.arange))
cumsum = Function("cumsum", summed)
unravel = Function("unravelIndex", as_int32(lambda i, s: np.stack(np.unravel_index(i, s), -1)))
repeat = Function("repeat", np.repeat)

WORDS = np.array(["", "a", "ab", "b", "Z", "é"])


def keys_of(draw: Draw, shape: list[int]) -> np.ndarray:
    if draw.chance(0.15):
        return WORDS[draw.choices(range(len(WORDS)), k=math.prod(shape))].reshape(shape)
    return with_ties(draw, shape)


@suite.random(120)
def comparisons(draw: Draw) -> Call:
    shape = draw.shape()
    b = with_ties(draw, draw.broadcastable(shape))
    if draw.chance(0.25):
        b = draw.choice([0.0, 1 + 2**-30, 6e-8, 65519.0, -0.5, 2.0**63])
    return compare(with_ties(draw, shape), draw.choice(list(RELATIONS)), b)


@suite.random(40)
def connectives(draw: Draw) -> Call:
    shape = draw.shape()
    a, b = (with_ties(draw, each, NUMBERS + COMPLEX) for each in (shape, draw.broadcastable(shape)))
    return draw.choice([logical_and(a, b), logical_or(b, a), logical_not(a)])


@suite.random(40)
def choices(draw: Draw) -> Call:
    shape, dtypes = draw.shape(), [draw.choice(NUMBERS + COMPLEX)]
    a, b = (with_ties(draw, draw.broadcastable(shape), dtypes) for _ in range(2))
    return where(with_ties(draw, shape), a, b)


@suite.random(70)
def joins(draw: Draw) -> Call:
    x, keys = with_ties(draw, draw.shape()), with_ties(draw, [draw.size()])
    return draw.choice([is_in, index_in])(x, keys)


@suite.random(70)
def groups(draw: Draw) -> Call | None:
    shape = draw.filled_shape(1, 3)
    x, options = keys_of(draw, shape), draw.options(axis=draw.axis(shape))
    # In slices, NumPy tells one NaN from another.
    if options and x.dtype.kind == "f":
        x[x != x] = 2
    return unique(x, **options)


@suite.random(40)
def orders(draw: Draw) -> Call:
    length = draw.randint(0, 12)
    return argsort_by([keys_of(draw, [length]) for _ in range(draw.randint(1, 3))])


@suite.random(50)
def searches(draw: Draw) -> Call:
    ordered = np.sort(with_ties(draw, [draw.randint(0, 9)]))
    values = with_ties(draw, draw.shape(), [ordered.dtype.name])
    return search_sorted(ordered, values, **draw.options(side=draw.choice(["left", "right"])))


@suite.random(20)
def ranges(draw: Draw) -> Call:
    bounds = [draw.randint(-9, 9), draw.randint(-9, 9), draw.choice([1, 2, 5, -1, -3])]
    return arange(*bounds[: draw.randint(1, 3)])


@suite.random(50)
def sums(draw: Draw) -> Call:
    shape = draw.shape(1)
    x = draw.data(shape, NUMBERS + COMPLEX)
    if x.dtype.kind == "f":
        x = draw.reals(shape, x.dtype.name, -9, 9)
    return cumsum(x, **draw.options(axis=draw.axis(shape)))


@suite.random(25)
def coordinates(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 4)
    positions = [draw.randrange(math.prod(shape) + 1) % 128 for _ in range(4)]
    return unravel(np.array(positions, draw.choice(INTEGERS[:-1])), shape)


@suite.random(50)
def repeats(draw: Draw) -> Call:
    shape = draw.filled_shape(1, 3)
    axis = draw.choice([None, *range(-len(shape), len(shape))])
    length = math.prod(shape) if axis is None else shape[axis]
    counts = draw.choices([0, 1, 2, 5] * 20 + [-1], k=draw.choice([1, length, length, length + 2]))
    options = {} if axis is None else {"axis": axis}
    return repeat(draw.data(shape, NUMBERS + COMPLEX), np.array(counts), **options)
