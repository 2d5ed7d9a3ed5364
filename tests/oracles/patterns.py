"""Writes tests/fixtures/patterns.json: a digest of all 65,536 values of each 16-bit float."""

import hashlib
import json
from pathlib import Path

import ml_dtypes
import numpy as np


def digest(dtype: type) -> str:
    with np.errstate(invalid="ignore"):
        values = np.arange(65536, dtype="uint16").view(dtype).astype("float32")
    # Processors differ in the payloads that they keep.
    values[np.isnan(values)] = 12345.678
    return hashlib.sha256(values.tobytes()).hexdigest()


digests = {"float16": digest(np.float16), "bfloat16": digest(ml_dtypes.bfloat16)}
(Path(__file__).parent.parent / "fixtures/patterns.json").write_text(f"{json.dumps(digests)}\n")
