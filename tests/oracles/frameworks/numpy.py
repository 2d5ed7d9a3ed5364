"""NumPy answers for its dialect, and for the core's index, compress and asStrided."""

import numpy as np

from draw import COMPLEX, FLOATS, INTEGERS, NUMBERS, SIGNED, Draw, counting, length
from subscripts import draw_items
from suite import Call, Function, Suite

suite = Suite(
    f"NumPy {np.__version__}",
    {
        "IndexError": [
            r"index -?\d+ is out of bounds",
            "invalid entry",
            "non-empty take",
            "strides is incompatible",
        ],
        "ShapeError": [
            "out of bounds for array of dimension",
            "shape mismatch",
            "number of dimensions",
            "single dimension",
            "must be a 1-d array",
            "boolean index did not match",
            "too many indices",
        ],
        "TypeError": ["Cannot cast", "must be (an |of )integer", "clipmode"],
    },
)

DTYPES = [*NUMBERS, *COMPLEX, "str"]
MODES = ["raise", "wrap", "clip"]


def strided(
    x: np.ndarray, shape: list[int], strides: list[int], offset: int = 0, mode: str = "raise"
) -> np.ndarray:
    if mode == "raise":
        # Unlike stride_tricks.as_strided, the constructor checks the view against its buffer.
        in_bytes = [stride * x.itemsize for stride in strides]
        return np.ndarray(shape, x.dtype, x, offset * x.itemsize, in_bytes)
    positions = offset + np.tensordot(np.array(strides, int), np.indices(shape), 1)
    return np.take(x, positions, mode=mode)


take = Function("numpy/take", np.take)
take_along_axis = Function("numpy/take_along_axis", np.take_along_axis)
choose = Function("numpy/choose", np.choose)
compress = Function("numpy/compress", np.compress)
extract = Function("numpy/extract", np.extract)
core_index = Function("index", lambda x, items: x[tuple(items)])
core_compress = Function("compress", lambda x, mask, **options: np.compress(mask, x, **options))
core_as_strided = Function("asStrided", strided)

five, cube, pair = counting(5), counting(2, 3, 4), np.array([0, 1])
odd_floats = np.array([np.nan, -0.0, np.inf, 0, 1e-45], "float32")
s = np.s_

# Left out: the largest uint64, which NumPy reads as -1.
suite.add(
    *(take(five, np.array([i]), mode=mode) for mode in MODES for i in (-7, -1, 7)),
    *(choose(np.array([i]), [five, -five], mode=mode) for mode in MODES for i in (-1, 2)),
    choose(pair, [five, five]),
    take(odd_floats, np.arange(5)),
    take(five, pair, mode="fill"),
    take(five, pair.astype("float32")),
    take(counting(3, 0), np.array([3]), axis=0),
    take_along_axis(counting(2, 3), np.array([[2, 0]]), axis=1),
    take_along_axis(five, pair.astype(bool)),
    extract(odd_floats, five),
    core_compress(five, odd_floats),
    core_compress(five, odd_floats.astype("float16")),
    core_compress(five, np.array([1j, 0, 1])),
    core_compress(five, np.array([2**32, 0, -(2**63)])),
    *(
        core_index(cube, list(items))
        for items in [
            (),
            s[0, :, pair],
            s[pair, :, pair],
            s[:, pair, pair],
            s[:, pair, None, pair],
            s[:, pair, ..., pair],
            s[:, True, :, pair],
            s[pair.astype("uint8"), ::-1],
            s[-(2**40) : 2**40, 2**40 : -(2**40) : -1, :: 2**40],
            s[pair, np.arange(3)],
            s[0, 0, 0, 0],
            s[pair.astype("float32"), :],
        ]
    ),
)


@suite.random(190)
def takes(draw: Draw) -> Call:
    shape = draw.shape()
    options = draw.options(axis=draw.axis(shape), mode=draw.choice(MODES))
    # NumPy wraps by repeated subtraction, which takes too long from far away.
    reach = "near" if options.get("mode") == "wrap" else "far"
    indices = draw.indices(draw.shape(0, 2), length(shape, options.get("axis")), reach)
    return take(draw.data(shape, DTYPES), indices, **options)


@suite.random(120)
def takes_along_axis(draw: Draw) -> Call:
    shape = draw.shape()
    options = draw.options(axis=draw.axis(shape))
    axis = options.get("axis", -1)
    indices = draw.indices(draw.spoil(draw.beside(shape, axis, "broadcast")), length(shape, axis))
    return take_along_axis(draw.data(shape, DTYPES), indices, **options)


@suite.random(100)
def choices(draw: Draw) -> Call:
    shape, count, dtype = draw.shape(), draw.randint(1, 3), draw.choice([*SIGNED, *FLOATS])
    tensors = [
        np.asarray(counting(*draw.broadcastable(shape), dtype=dtype) + 30 * i) for i in range(count)
    ]
    a = draw.indices(draw.spoil(draw.broadcastable(shape)), count, "near", [*SIGNED, "uint8"])
    return choose(a, tensors, **draw.options(mode=draw.choice(MODES)))


@suite.random(170)
def compressions(draw: Draw) -> Call:
    shape = draw.shape()
    options = draw.options(axis=draw.axis(shape))
    x = draw.data(shape, DTYPES)
    mask = draw.condition(length(shape, options.get("axis")), [*NUMBERS, *["bool"] * 8])
    return draw.choice([compress(mask, x, **options), core_compress(x, mask, **options)])


@suite.random(40)
def extractions(draw: Draw) -> Call:
    shape = draw.shape()
    condition = draw.mask(draw.choice([shape, shape[::-1], draw.shape()]), NUMBERS)
    return extract(condition, draw.data(shape, DTYPES))


@suite.random(580)
def subscripts(draw: Draw) -> Call:
    shape = draw.shape(0, 4)
    items = draw_items(draw, shape, INTEGERS, [1, 2, 3, -1, -1, -2, -5])
    return core_index(draw.data(shape, DTYPES), items)


@suite.random(120)
def views(draw: Draw) -> Call:
    x = draw.data([draw.randint(1, 4), draw.randint(2, 6)], [*NUMBERS, *COMPLEX])
    shape = draw.shape()
    strides = [draw.choice([0, 1, 1, 2, 3, 5, -1, -2]) for _ in shape]
    options = draw.options(offset=draw.randrange(x.size))
    if draw.chance(0.4):
        options = {"offset": draw.randint(-30, 30), "mode": draw.choice(["wrap", "clip"])}
    return core_as_strided(x, shape=shape, strides=strides, **options)
