"""Writes tests/fixtures/encodings.json: rows, and the bytes that `quantize` must make of them.

The gguf package answers for its two formats, and NumPy or ml_dtypes for the rest.
"""

import json
from pathlib import Path

import gguf
import ml_dtypes
import numpy as np

COLUMNS = 64
random = np.random.default_rng(0)


def with_scales(x: np.ndarray) -> dict[str, np.ndarray]:
    scales = np.abs(x).max(axis=1) / np.float32(127)
    quotients = x / np.where(scales == 0, np.inf, scales).astype("float32")[:, None]
    return {"data": np.rint(quotients).astype("int8"), "scales": scales}


ENCODERS = {
    "float16": lambda x: {"data": x.astype("float16")},
    "bfloat16": lambda x: {"data": x.astype(ml_dtypes.bfloat16)},
    "int8": with_scales,
    "q8_0": lambda x: {"data": gguf.quantize(x, gguf.GGMLQuantizationType.Q8_0)},
    "q4_0": lambda x: {"data": gguf.quantize(x, gguf.GGMLQuantizationType.Q4_0)},
    "bit": lambda x: {"data": np.packbits(x > 0, axis=1)},
}

halves = np.arange(COLUMNS) % 32 - 15.5
rows = np.array(
    [
        *(random.normal(size=COLUMNS) * 10.0**power for power in (-20, -6, -3, 0, 0, 0, 2, 4)),
        np.zeros(COLUMNS),
        -np.zeros(COLUMNS),
        np.full(COLUMNS, -3),
        # Ties, where the scale is 1; and a greatest magnitude that both signs have.
        np.where(halves == -15.5, 127, halves),
        np.where(halves == -15.5, -8, halves % 8 - 4),
        halves,
        -halves,
        np.where(np.arange(COLUMNS) == 40, 1000, random.normal(size=COLUMNS)),
    ],
    "float32",
)

answers = {
    name: {field: array.tobytes().hex() for field, array in encode(rows).items()}
    for name, encode in ENCODERS.items()
}
fixture = {"shape": rows.shape, "rows": rows.tobytes().hex(), "answers": answers}
path = Path(__file__).parent.parent / "fixtures" / "encodings.json"
path.write_text(json.dumps(fixture, indent=0) + "\n")
