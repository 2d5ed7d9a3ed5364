"""Writes the fixture format, which tests/support/fixtures.js describes and replays."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np


def encode_number(value: float) -> float | str:
    """A string stands for any number that JSON.parse would not give back exactly."""
    if isinstance(value, int):
        return value if abs(value) < 2**53 else str(value)
    if not math.isfinite(value) or repr(value) == "-0.0":
        return json.dumps(value)
    return int(value) if value.is_integer() else value


def stored_values(array: np.ndarray) -> list:
    """The entries of the typed array that holds this tensor."""
    flat = array.ravel()
    if flat.dtype.kind == "c":
        flat = flat.view(flat.real.dtype)
    elif flat.dtype.name in ("bool", "float16", "bfloat16"):
        flat = flat.view(f"u{flat.itemsize}")
    if flat.dtype.kind == "f":
        # By way of str, a float32 keeps only the digits that it needs.
        return [encode_number(float(str(value))) for value in flat]
    return [encode_number(value) for value in flat.tolist()]


def encode_tensor(array: np.ndarray) -> dict:
    if array.dtype.kind in "OU":
        return {"t": ["string", array.shape, array.ravel().tolist()]}
    values = stored_values(array)
    counts_up = values == list(range(1, len(values) + 1))
    return {"t": [array.dtype.name, array.shape] + ([] if counts_up else [values])}


def encode_slice(item: slice) -> str:
    parts = (item.start, item.stop) + (() if item.step is None else (item.step,))
    return ":".join("" if part is None else str(part) for part in parts)


def encode(value: Any) -> Any:
    """Spells what JSON lacks."""
    if isinstance(value, np.ndarray):
        return encode_tensor(value)
    if isinstance(value, slice):
        return encode_slice(value)
    if value is Ellipsis:
        return "..."
    raise TypeError(f"a fixture cannot hold {value!r}")


def write(path: Path, framework: str, cases: list[list]) -> None:
    lines = [
        json.dumps(each, default=encode, separators=(",", ":"), allow_nan=False)
        for each in [{"framework": framework}, *cases]
    ]
    distinct = dict.fromkeys(lines)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in distinct))
    print(f"{path.name}: {len(distinct) - 1} cases from {framework}")
