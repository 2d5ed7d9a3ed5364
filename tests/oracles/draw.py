"""Seeded shapes, tensors and options: mostly valid, often at an edge, now and then wrong."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any, Literal

import numpy as np

Shape = list[int]
# How far indices go: 0 … n-1 only, or anywhere near the axis, or also beyond 32 bits.
Reach = Literal["inside", "near", "far"]

SIGNED = ["int8", "int16", "int32", "int64"]
INTEGERS = [*SIGNED, "uint8", "uint16", "uint32", "uint64"]
FLOATS = ["float16", "float32", "float64"]
NUMBERS = [*INTEGERS, *FLOATS, "float32", "bool"]
COMPLEX = ["complex64", "complex128"]


def counting(*shape: int, dtype: str = "float32") -> np.ndarray:
    """1, 2, 3 and so on: each element shows where it came from, and the fixture can omit them."""
    size = math.prod(shape)
    values = np.arange(1, size + 1)
    if dtype in COMPLEX:
        values = (2 * values - 1) + 2j * values
    elif dtype == "bool":
        values = values * values % 7 < 2
    return values.astype(dtype).reshape(shape)


def widened(indices: np.ndarray) -> np.ndarray:
    """For a framework that wants int64: its dialect takes any integers, and refuses the rest."""
    return indices.astype("int64") if indices.dtype.kind in "iu" else indices


def length(shape: Sequence[int], axis: int | None) -> int:
    """The length of the axis indexed: all elements for None, and 1 for an axis that is absent."""
    if axis is None:
        return math.prod(shape)
    return shape[axis] if -len(shape) <= axis < len(shape) else 1


class Draw(Random):
    # Whether any index drawn lies outside 0 … n-1.
    strayed = False

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def options(self, **values: Any) -> dict[str, Any]:
        """Most of these, so that the defaults are tried too."""
        return {name: value for name, value in values.items() if self.chance(0.75)}

    def size(self) -> int:
        return 0 if self.chance(0.04) else self.choice([1, 2, 2, 3, 3, 4])

    def shape(self, low: int = 0, high: int = 3) -> Shape:
        rank = 0 if low == 0 and self.chance(0.1) else self.randint(max(low, 1), high)
        while math.prod(shape := [self.size() for _ in range(rank)]) > 12 * max(rank - 1, 1):
            pass
        return shape

    def filled_shape(self, low: int, high: int) -> Shape:
        return [size or 1 for size in self.shape(low, high)]

    def spoil(self, shape: Shape) -> Shape:
        """The shape, but now and then with a wrong size or rank."""
        if not self.chance(0.1):
            return shape
        if shape and self.chance(0.6):
            axis = self.randrange(len(shape))
            return [size + (d == axis) for d, size in enumerate(shape)]
        return self.choice([shape[1:], [*shape, 2]])

    def beside(self, shape: Shape, axis: int, fit: Literal["equal", "crop", "broadcast"]) -> Shape:
        """A shape of any length along `axis` whose other sizes fit those of `shape`."""

        def fitting(size: int) -> int:
            if fit == "equal" or self.chance(0.6):
                return size
            if fit == "crop":
                return self.randint(min(size, 1), size)
            return self.size() if size == 1 else 1

        along = (axis, axis + len(shape))
        return [self.size() if d in along else fitting(size) for d, size in enumerate(shape)]

    def broadcastable(self, shape: Shape) -> Shape:
        start = self.randint(0, len(shape)) if self.chance(0.4) else 0
        return [1 if self.chance(0.25) else size for size in shape[start:]]

    def axis(self, shape: Shape) -> int:
        rank = len(shape)
        if rank == 0 or self.chance(0.05):
            return self.choice([rank, -rank - 1])
        return self.randrange(-rank, rank)

    def data(self, shape: Shape, dtypes: Sequence[str] = NUMBERS) -> np.ndarray:
        return counting(*shape, dtype=self.choice(dtypes))

    def reals(self, shape: Shape, dtype: str, low: float, high: float) -> np.ndarray:
        values = [round(self.uniform(low, high), 1) for _ in range(math.prod(shape))]
        return np.array(values, dtype).reshape(shape)

    def mask(self, shape: Shape, dtypes: Sequence[str] = ("bool",)) -> np.ndarray:
        values = [self.choice([0, 0, 1, 2, -1]) for _ in range(math.prod(shape))]
        return np.array(values).astype(self.choice(dtypes)).reshape(shape)

    def condition(self, n: int, dtypes: Sequence[str] = ("bool",)) -> np.ndarray:
        """A mask for an axis of length n, which may be short or long."""
        return self.mask(self.spoil([max(n + self.choice([0, 0, 0, -1, -2, 1, 2]), 0)]), dtypes)

    def indices(
        self,
        shape: Shape,
        lengths: int | Shape,
        reach: Reach = "far",
        dtypes: Sequence[str] = (*INTEGERS, "int32", "int64", "int64"),
    ) -> np.ndarray:
        """Indices into an axis, or, given several lengths, tuples along the last axis."""
        dtype = np.iinfo(self.choice(dtypes))
        sizes = np.resize(lengths, math.prod(shape)).tolist()
        free = reach != "inside"
        negative = free and dtype.min < 0 and self.chance(0.35)
        values = [self.randrange(-n if negative else 0, max(n, 1)) for n in sizes]
        if values and free and self.chance(0.35):
            at = self.randrange(len(values))
            n = sizes[at]
            edges = [n, n, -1, -n, -n - 1, -n - 1, 2 * n + 1, -2 * n - 1]
            edges += [2**32, -(2**32)] if reach == "far" else []
            values[at] = self.choice([i for i in edges if dtype.min <= i <= dtype.max])
        self.strayed |= any(not 0 <= i < n for i, n in zip(values, sizes, strict=True))
        return np.array(values, dtype.dtype).reshape(shape)

    def integer(self, n: int) -> int:
        """One index, as a Python integer."""
        return self.indices([], n, "near", ["int64"]).item()

    def tuples(self, shape: Shape, batch_dims: int = 0, reach: Reach = "far") -> np.ndarray:
        """Indices for a gatherND, which address some of the axes after the batch."""
        lengths = shape[batch_dims : self.randint(batch_dims + 1, max(len(shape), batch_dims + 1))]
        outer = shape[:batch_dims] + self.shape(0, 2)
        return self.indices([*outer, len(lengths)], lengths, reach)
