"""Writes tests/fixtures/files/encoded/: tables whose stored numbers are not their values.

compressed-tensors quantises, packs and decompresses its own tables, and ml_dtypes saves the .npy
files. Gemma's tables and GGUF's Q2_0 have no packaged writer, so NumPy packs codes that were drawn
at random, and their values are worked out from those codes.

expected.json has cases in the form that write_files.py gives.
"""

import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes
import numpy as np
import safetensors.numpy
import safetensors.torch
import torch
from compressed_tensors.compressors import BaseCompressor
from compressed_tensors.quantization import QuantizationArgs, QuantizationScheme
from compressed_tensors.quantization.utils import calculate_qparams

FOLDER = Path(__file__).parent.parent / "fixtures" / "files" / "encoded"
ROWS, COLUMNS = 5, 64
EMBED = "model.embed_tokens"
Q2_0 = 42

type Case = dict[str, Any]

random = np.random.default_rng(0)


def case(file: str, dtype: str, values: np.ndarray, /, **options: Any) -> Case:
    rows = [hashlib.sha256((row + 0).tobytes()).hexdigest()[:12] for row in values.astype("<f4")]
    return {"file": file, "options": options, "dtype": dtype, "shape": values.shape, "rows": rows}


def compress(file: str, layout: str, **how: Any) -> np.ndarray:
    """Saves a table as compressed-tensors does, and gives what it reads back."""
    args = QuantizationArgs(**how)
    weight = torch.from_numpy(random.standard_normal((ROWS, COLUMNS), "float32"))
    rows = 1 if args.strategy == "tensor" else ROWS
    blocks = weight.reshape(rows, COLUMNS // (args.group_size or COLUMNS), -1)
    scale, zero = calculate_qparams(blocks.amin(-1), blocks.amax(-1), args)
    state = {"weight": weight, "weight_scale": scale, "weight_zero_point": zero}
    schemes = {EMBED: QuantizationScheme(targets=["Embedding"], weights=args)}
    compressor = BaseCompressor.load_from_registry(layout)
    stored = compressor.compress({f"{EMBED}.{k}": v for k, v in state.items()}, schemes)
    safetensors.torch.save_file({k: v.contiguous() for k, v in stored.items()}, FOLDER / file)
    ((_, layer),) = compressor.decompress(stored, schemes)
    return layer["weight"].numpy()


def compressed_tensors() -> Iterator[Case]:
    by_row, by_group = {"strategy": "channel"}, {"strategy": "group", "group_size": 32}
    for name, dtype, layout, how in [
        ("packed-2", "uint2", "pack-quantized", {"num_bits": 2, **by_group}),
        ("packed-4", "uint4", "pack-quantized", {"num_bits": 4, **by_group}),
        ("packed-8", "uint8", "pack-quantized", {"num_bits": 8, **by_row}),
        ("int8", "int8", "int-quantized", {"symmetric": False, **by_row}),
        ("float8", "float8e4m3fn", "float-quantized", {"type": "float", **by_row}),
        ("float8-whole", "float8e4m3fn", "float-quantized", {"type": "float"}),
    ]:
        file = f"{name}.safetensors"
        yield case(file, dtype, compress(file, layout, **how))
    compress("packed-zeros.safetensors", "pack-quantized", num_bits=4, symmetric=False, **by_group)


def packed(codes: np.ndarray, bits: int) -> np.ndarray:
    """Unsigned codes along the last axis, lowest bits first."""
    each = np.unpackbits(codes.astype("u1")[..., np.newaxis], -1, bits, "little")
    return np.packbits(each.reshape(*codes.shape[:-1], -1), -1, "little")


def gemma() -> Iterator[Case]:
    for bits in (2, 4):
        file, half = f"gemma-{bits}.safetensors", 2 ** (bits - 1)
        q, scales = random.integers(-half, half, (ROWS, COLUMNS)), random.random((ROWS, 2), "f4")
        tensors = {"embedding_quantized": packed(q + half, bits), "embedding_scale": scales}
        safetensors.numpy.save_file({f"{EMBED}.{k}": v for k, v in tensors.items()}, FOLDER / file)
        values = q.astype("f4") * scales.repeat(COLUMNS // 2, axis=1)
        yield case(file, f"uint{bits}", values, dtype=f"uint{bits}")


def save_q2_0(file: str, rows: int, columns: int, block: int) -> np.ndarray:
    q = random.integers(-1, 3, (rows, columns // block, block))
    scales = random.uniform(-1, 1, (rows, columns // block, 1)).astype("<f2")
    data = np.concatenate([scales.view("u1"), packed(q + 1, 2)], axis=-1)
    writer = gguf.GGUFWriter(FOLDER / file, "llama")
    # Signed, since the package would look up the size of a type for unsigned bytes.
    writer.add_tensor("token_embd.weight", data.view("i1"), (rows, columns), Q2_0)
    writer.add_tensor("output.weight", np.ones((2, 4), "f4"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return (q.astype("f4") * scales.astype("f4")).reshape(rows, columns)


def q2_0() -> Iterator[Case]:
    """ggml's blocks have 64 values, and a fork's 128. When padded, the small pair are as long."""
    for name, rows, columns in [("q2_0", ROWS, 640), ("q2_0-small", 2, 128)]:
        yield case(f"{name}.gguf", "q2_0", save_q2_0(f"{name}.gguf", rows, columns, 64))
        save_q2_0(f"{name}-fork.gguf", rows, columns, 128)


def unnamed_floats() -> Iterator[Case]:
    for name, order in [
        ("bfloat16", "C"),
        ("bfloat16", "F"),
        ("float8_e4m3fn", "C"),
        ("float8_e5m2", "C"),
    ]:
        dtype = name.replace("_", "")
        array = random.standard_normal((ROWS, 7)).astype(getattr(ml_dtypes, name), order)
        np.save(FOLDER / f"{dtype}-{order}.npy", array)
        yield case(f"{dtype}-{order}.npy", dtype, array, dtype=dtype)


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    writers = [compressed_tensors, gemma, q2_0, unnamed_floats]
    lines = ",\n".join(json.dumps(each) for write in writers for each in write())
    (FOLDER / "expected.json").write_text(f"[\n{lines}\n]\n")


if __name__ == "__main__":
    main()
