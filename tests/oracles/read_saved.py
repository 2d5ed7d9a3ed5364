"""Opens the files in tests/fixtures/saved/ with Python's safetensors, as docs/files.md describes.

expected.json has each table's dtype and shape, and a SHA-256 of each row as float32.
"""

import hashlib
import json
from pathlib import Path

import gguf
import numpy as np
import torch
from safetensors import safe_open

FOLDER = Path(__file__).parent.parent / "fixtures" / "saved"


def fields(data: np.ndarray, bits: int) -> np.ndarray:
    """The unsigned numbers in bytes, lowest first."""
    shifted = data[..., None] >> np.arange(0, 8, bits, dtype="uint8")
    return (shifted & (2**bits - 1)).reshape(*data.shape[:-1], -1).astype("float32")


def eighteen_byte_blocks(data: np.ndarray, dtype: str) -> np.ndarray:
    """The gguf package knows neither q1_0 nor q2_0, which are a float16 scale and 16 bytes."""
    blocks = data.reshape(len(data), -1, 18)
    levels = fields(blocks[..., 2:], int(dtype[1]))
    levels = 2 * levels - 1 if dtype == "q1_0" else levels - 1
    return (levels * blocks[..., :2].copy().view("float16")).reshape(len(data), -1)


def codes(table: torch.Tensor, dtype: str) -> np.ndarray:
    if table.dtype != torch.uint8 or dtype == "uint8":
        return table.float().numpy()
    data = table.numpy()
    if dtype == "bit":
        return np.unpackbits(data, axis=1).astype("float32") * 2 - 1
    if dtype in ("q1_0", "q2_0"):
        return eighteen_byte_blocks(data, dtype)
    if "int" not in dtype:
        return gguf.dequantize(data, gguf.GGMLQuantizationType[dtype.upper()])
    span = 2 ** int(dtype[-1])
    values = fields(data, int(dtype[-1]))
    return values if dtype.startswith("u") else (values + span // 2) % span - span // 2


def describe(path: Path) -> dict:
    with safe_open(path, "pt") as file:
        metadata = file.metadata()
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    dtype = metadata["ndgather.dtype"]
    values = codes(tensors["table"], dtype)
    rows, columns = values.shape

    def factor(name: str, absent: float) -> np.ndarray:
        given = tensors.get(name, torch.tensor(absent)).float().numpy()
        if given.size in (1, rows):
            return given.reshape(-1, 1)
        return given.reshape(rows, -1)[
            :, np.arange(columns) // int(metadata["ndgather.block_size"])
        ]

    values = (values - factor("zeroPoints", 0)) * factor("scales", 1) + factor("biases", 0)
    digests = [hashlib.sha256((row + 0).tobytes()).hexdigest()[:12] for row in values.astype("<f4")]
    return {"dtype": dtype, "shape": values.shape, "rows": digests}


cases = {str(path.relative_to(FOLDER)): describe(path) for path in sorted(FOLDER.glob("*/*"))}
lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(case)}" for name, case in cases.items())
(FOLDER / "expected.json").write_text(f"{{\n{lines}\n}}\n")
