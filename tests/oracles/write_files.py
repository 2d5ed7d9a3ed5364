"""Writes tests/fixtures/files/ with numpy, safetensors and gguf themselves.

expected.json has one case a table: the file, the options that open it, and a SHA-256 of each row
as those packages read it back and convert it to little-endian float32.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors.numpy
import safetensors.torch
import torch

FOLDER = Path(__file__).parent.parent / "fixtures" / "files"
ROWS = 5

# Where each block format keeps its float16 fields, which random bytes could make NaN.
HALVES_AT = {
    "q4_0": [0],
    "q4_1": [0, 2],
    "q5_0": [0],
    "q5_1": [0, 2],
    "q8_0": [0],
    "q2_k": [80, 82],
    "q3_k": [108],
    "q4_k": [0, 2],
    "q5_k": [0, 2],
    "q6_k": [208],
    "iq4_nl": [0],
    "iq4_xs": [0],
}

type Case = dict[str, Any]

random = np.random.default_rng(0)


def case(file: str, dtype: str, values: np.ndarray, **options: Any) -> Case:
    # Adding zero makes -0 and 0 one value.
    rows = [hashlib.sha256((row + 0).tobytes()).hexdigest()[:12] for row in values.astype("<f4")]
    return {"file": file, "options": options, "dtype": dtype, "shape": values.shape, "rows": rows}


def numbers(dtype: str, columns: int = 7) -> np.ndarray:
    return random.uniform(0 if "u" in dtype else -100, 100, (ROWS, columns)).astype(dtype)


def npy_files() -> Iterator[Case]:
    arrays = {
        "plain": (numbers("<f4"), None),
        "bytes": (numbers("i1"), None),
        "fortran": (np.asfortranarray(numbers("<f2")), None),
        "big-endian": (numbers(">f4"), None),
        "fortran-big-endian": (np.asfortranarray(numbers(">f8")), None),
        "version-2": (numbers("<u2"), (2, 0)),
        "version-3": (numbers(">i8"), (3, 0)),
        "no-rows": (np.zeros((0, 3), "<f4"), None),
    }
    for name, (array, version) in arrays.items():
        with (FOLDER / f"{name}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, version)
        yield case(f"{name}.npy", array.dtype.name, np.load(FOLDER / f"{name}.npy"))
    np.save(FOLDER / "complex.npy", numbers("<c8"))
    np.save(FOLDER / "structured.npy", np.zeros((2, 2), [("x", "<f4"), ("y", "<i2")]))
    np.save(FOLDER / "vector.npy", np.arange(3.0))


def safetensors_dtypes() -> Iterator[Case]:
    floats = ["float64", "float32", "float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"]
    integers = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
    tensors = {
        name: torch.from_numpy(numbers("f8" if name in floats else name)).to(getattr(torch, name))
        for name in floats + integers
    }
    path = FOLDER / "dtypes.safetensors"
    safetensors.torch.save_file(tensors, path, metadata={"note": "métadonnées"})
    for name, tensor in sorted(safetensors.torch.load_file(path).items()):
        yield case(path.name, name.replace("_", ""), tensor.float().numpy(), name=name)


def safetensors_scaled() -> Iterator[Case]:
    """The rows have 7 bytes, so the later tensors start at odd offsets."""
    path = FOLDER / "scaled.safetensors"
    tensors = {
        "signed": numbers("i1"),
        "unsigned": numbers("u1"),
        "table_scale": np.array(0.37, "f4"),
        "row_scales": numbers("f4", 1).ravel(),
        "row_zeros": numbers("u1", 1),
        "block_scales": numbers("f2", 2),
        "block_zeros": numbers("u1", 2),
        "pair_scales": numbers("f4", 4),
    }
    safetensors.numpy.save_file(tensors, path)
    read = {name: array.astype("f4") for name, array in safetensors.numpy.load_file(path).items()}

    def spread(name: str, block: int) -> np.ndarray:
        return np.repeat(read[name].reshape(ROWS, -1), block, axis=1)[:, :7]

    signed, unsigned = read["signed"], read["unsigned"]
    yield case(path.name, "int8", signed * read["table_scale"], name="signed", scales="table_scale")
    values = signed * spread("row_scales", 7)
    yield case(path.name, "int8", values, name="signed", scales="row_scales")
    values = signed * spread("pair_scales", 2)
    yield case(path.name, "int8", values, name="signed", scales="pair_scales")
    values = (unsigned - spread("row_zeros", 7)) * read["table_scale"]
    options = {"name": "unsigned", "scales": "table_scale", "zeroPoints": "row_zeros"}
    yield case(path.name, "uint8", values, **options)
    values = (unsigned - spread("block_zeros", 5)) * spread("block_scales", 5)
    options = {"name": "unsigned", "scales": "block_scales", "zeroPoints": "block_zeros"}
    yield case(path.name, "uint8", values, **options, blockSize=5)


def blocks(name: str) -> np.ndarray:
    """Random bytes, since the package decodes every format but cannot encode the K ones."""
    _, size = gguf.GGML_QUANT_SIZES[gguf.GGMLQuantizationType[name.upper()]]
    data = random.integers(0, 256, (ROWS * 2, size), np.uint8)
    for at in HALVES_AT.get(name, []):
        data[:, at : at + 2] = random.uniform(-1, 1, (ROWS * 2, 1)).astype("<f2").view(np.uint8)
    return data.reshape(ROWS, -1)


def finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def gguf_cases(file: str, dtypes: dict[str, str]) -> Iterator[Case]:
    for tensor in gguf.GGUFReader(FOLDER / file).tensors:
        if tensor.name in dtypes:
            values = gguf.dequantize(tensor.data, tensor.tensor_type)
            options = {} if tensor.name == "token_embd.weight" else {"name": tensor.name}
            yield case(file, dtypes[tensor.name], values, **options)


def gguf_formats() -> Iterator[Case]:
    """Its vocabulary makes the header longer than the first read."""
    writer = gguf.GGUFWriter(FOLDER / "formats.gguf", "llama")
    writer.add_token_list([f"token{i}" for i in range(2200)])
    for name in [*HALVES_AT, "iq2_xxs"]:
        writer.add_tensor(name, blocks(name), raw_dtype=gguf.GGMLQuantizationType[name.upper()])
    bf16 = gguf.GGMLQuantizationType.BF16
    writer.add_tensor("bfloat16", gguf.quantize(numbers("f4"), bf16), raw_dtype=bf16)
    writer.add_tensor("float16", numbers("f2"))
    finish(writer)
    yield from gguf_cases("formats.gguf", {n: n for n in [*HALVES_AT, "bfloat16", "float16"]})


def gguf_model() -> Iterator[Case]:
    """Every kind of metadata, and an alignment of its own."""
    writer = gguf.GGUFWriter(FOLDER / "model.gguf", "llama")
    writer.add_custom_alignment(8)
    for kind in gguf.GGUFValueType:
        value = {"STRING": "é", "ARRAY": [[1, 2], [3]], "BOOL": True}.get(kind.name, 1)
        writer.add_key_value(kind.name, value, kind)
    q8_0 = gguf.GGMLQuantizationType.Q8_0
    writer.add_tensor("norm.weight", numbers("f4")[0])
    writer.add_tensor("token_embd.weight", gguf.quantize(numbers("f4", 64), q8_0), raw_dtype=q8_0)
    writer.add_tensor("output.weight", numbers("f4"))
    finish(writer)
    yield from gguf_cases("model.gguf", {"token_embd.weight": "q8_0", "output.weight": "float32"})

    writer = gguf.GGUFWriter(FOLDER / "big-endian.gguf", "llama", endianess=gguf.GGUFEndian.BIG)
    writer.add_tensor("token_embd.weight", numbers("f4"))
    finish(writer)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    writers = [npy_files, safetensors_dtypes, safetensors_scaled, gguf_formats, gguf_model]
    lines = ",\n".join(json.dumps(each) for write in writers for each in write())
    (FOLDER / "expected.json").write_text(f"[\n{lines}\n]\n")


if __name__ == "__main__":
    main()
