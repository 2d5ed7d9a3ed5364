"""Writes tests/fixtures/files/layouts/: models laid out as they are published.

huggingface_hub shards the safetensors, llama-gguf-split splits the GGUF, MLX quantises and saves
its tables, and onnx saves the external data. model2vec itself is not run: its three tensors are
saved by safetensors, as it saves them, and NumPy pools them by its rule.

In expected.json, "tables" has cases in the form that write_files.py gives. "tensors" has every
tensor of some files, with its little-endian bytes in row-major order, as their writers read them.
"""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import huggingface_hub
import mlx.core as mx
import mlx.nn
import numpy as np
import onnx
import safetensors.numpy

ROOT = Path(__file__).parent.parent.parent
FOLDER = ROOT / "tests" / "fixtures" / "files" / "layouts"
SPLIT = ROOT / ".toolchain" / "llama" / "bin" / "llama-gguf-split"
ROWS = 5
EMBED = "model.embed_tokens"

type Case = dict[str, Any]

random = np.random.default_rng(0)


def normal(*shape: int) -> np.ndarray:
    return random.standard_normal(shape, "float32")


def table(file: str, dtype: str, values: np.ndarray, opens: str | None, /, **options: Any) -> Case:
    digests = (hashlib.sha256((row + 0).tobytes()) for row in values.astype("<f4"))
    found = {"name": opens, "dtype": dtype, "shape": values.shape}
    rows = [digest.hexdigest()[:12] for digest in digests]
    return {"file": file, "options": options, **found, "rows": rows}


def described(name: str | None, array: np.ndarray) -> Case:
    data = array.astype(array.dtype.newbyteorder("<")).tobytes().hex()
    return {"name": name, "dtype": array.dtype.name, "shape": array.shape, "bytes": data}


def save_shards(stem: str, tensors: dict[str, np.ndarray], most_bytes: int) -> list[str]:
    """Gives the names of the index and the shards. The index is written as transformers does."""
    split = huggingface_hub.split_state_dict_into_shards_factory(
        tensors,
        get_storage_size=lambda array: array.nbytes,
        filename_pattern=stem + "{suffix}.safetensors",
        max_shard_size=most_bytes,
    )
    for file, names in split.filename_to_tensors.items():
        shard = {name: tensors[name] for name in names}
        safetensors.numpy.save_file(shard, FOLDER / file, {"format": "pt"})
    index = FOLDER / f"{stem}.safetensors.index.json"
    content = {"metadata": split.metadata, "weight_map": split.tensor_to_filename}
    index.write_text(json.dumps(content, indent=2, sort_keys=True) + "\n")
    return [index.name, *split.filename_to_tensors]


def sharded(listed: Case) -> Iterator[Case]:
    name = f"{EMBED}.weight"
    tensors = {name: normal(ROWS, 8), "model.norm.weight": normal(8)}
    tensors["lm_head.weight"] = normal(ROWS, 8)
    files = save_shards("model", tensors, 200)
    listed[files[0]] = [described(*each) for each in tensors.items()]
    for file in files:
        for each in (name, "lm_head.weight"):
            yield table(file, "float32", tensors[each], each, name=each)

    tensors = {"norm": normal(40), "vectors": normal(ROWS, 8)}
    yield table(save_shards("lone", tensors, 200)[0], "float32", tensors["vectors"], "vectors")


def split_gguf(listed: Case) -> Iterator[Case]:
    whole = FOLDER / "whole.gguf"
    writer = gguf.GGUFWriter(whole, "llama")
    q8_0 = gguf.GGMLQuantizationType.Q8_0
    writer.add_tensor("output.weight", normal(ROWS, 32))
    writer.add_tensor("output_norm.weight", normal(32))
    writer.add_tensor("token_embd.weight", gguf.quantize(normal(ROWS, 32), q8_0), raw_dtype=q8_0)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    for arguments in (
        ["--split-max-tensors", "2", whole.name, "split"],
        ["--split-max-tensors", "2", "--no-tensor-first-split", whole.name, "bare first"],
        ["--merge", "split-00001-of-00002.gguf", "merged.gguf"],
    ):
        subprocess.run([SPLIT, *arguments], cwd=FOLDER, capture_output=True, check=True)

    output, norm, tokens = gguf.GGUFReader(whole).tensors
    values = gguf.dequantize(tokens.data, q8_0)
    blocks = described(tokens.name, tokens.data) | {"dtype": "q8_0", "shape": values.shape}
    for path in sorted(set(FOLDER.glob("*.gguf")) - {whole}):
        listed[path.name] = [*(described(t.name, t.data) for t in (output, norm)), blocks]
        yield table(path.name, "q8_0", values, tokens.name)
        yield table(path.name, "float32", output.data, output.name, name=output.name)
    whole.unlink()


def mlx_tables() -> Iterator[Case]:
    names = {"name": f"{EMBED}.weight", "scales": f"{EMBED}.scales", "biases": f"{EMBED}.biases"}

    def save(file: str, dtype: mx.Dtype, **how: Any) -> dict[str, mx.array]:
        layer = mlx.nn.Embedding(ROWS, 256)
        layer.weight = mx.array(normal(ROWS, 256)).astype(dtype)
        tensors = {f"{EMBED}.{k}": v for k, v in layer.to_quantized(**how).parameters().items()}
        mx.save_safetensors(str(FOLDER / file), tensors, {"format": "mlx"})
        return mx.load(str(FOLDER / file))

    # As mlx-lm writes config.json: the model's settings, then the layers that have their own.
    usual = {"group_size": 64, "bits": 4, "mode": "affine"}
    for file, bits, group, dtype in [
        ("mlx-2/model.safetensors", 2, 128, mx.bfloat16),
        ("mlx-8/model.safetensors", 8, 32, mx.float16),
        ("mlx-4.safetensors", 4, 64, mx.float16),
    ]:
        own = {} if bits == usual["bits"] else {EMBED: {"group_size": group, "bits": bits}}
        config = (FOLDER / file).with_name("config.json")
        config.parent.mkdir(exist_ok=True)
        config.write_text(json.dumps({"quantization": usual | own}, indent=2) + "\n")
        tensors = save(file, dtype, bits=bits, group_size=group)
        words, scales, biases = (tensors[name] for name in names.values())
        # MLX computes in the dtype of the scales, and ndgather in float32.
        factors = [each.astype(mx.float32) for each in (scales, biases)]
        values = np.array(mx.dequantize(words, *factors, group_size=group, bits=bits))
        options = {**names, "dtype": f"uint{bits}"}
        yield table(file, f"uint{bits}", values, names["name"], **options)
        yield table(file, f"uint{bits}", values, names["name"])
    # The last again, with its scales in another shard than its words.
    for file in save_shards("mlx", {name: np.array(tensors[name]) for name in names.values()}, 640):
        yield table(file, "uint4", values, names["name"], **options)
        yield table(file, "uint4", values, names["name"], name=names["name"])
    save("mlx-3.safetensors", mx.float16, bits=3, group_size=64)
    save("mlx-mxfp4.safetensors", mx.float16, bits=4, group_size=32, mode="mxfp4")


def raw_rows() -> Iterator[Case]:
    values = normal(ROWS, 7)
    values.tofile(FOLDER / "rows.bin")
    yield table("rows.bin", "float32", values, None, dtype="float32", shape=values.shape)

    arrays = {"bias": normal(3), "table": normal(ROWS, 6).astype("f2"), "gain": normal(3)}
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("Gather", ["table", "ids"], ["rows"])],
        "lookup",
        [onnx.helper.make_tensor_value_info("ids", onnx.TensorProto.INT64, ["n"])],
        [onnx.helper.make_tensor_value_info("rows", onnx.TensorProto.FLOAT16, ["n", 6])],
        [onnx.numpy_helper.from_array(array, name) for name, array in arrays.items()],
    )
    path, data = FOLDER / "model.onnx", "model.onnx_data"
    model = onnx.helper.make_model(graph)
    onnx.save(model, path, save_as_external_data=True, location=data, size_threshold=0)
    stored = onnx.load(path, load_external_data=False).graph.initializer[1]
    offset = onnx.external_data_helper.ExternalDataInfo(stored).offset
    values = onnx.numpy_helper.to_array(onnx.load(path).graph.initializer[1])
    options = {"dtype": "float16", "shape": values.shape, "byteOffset": offset}
    yield table(data, "float16", values, None, **options)


def model2vec(listed: Case) -> Case:
    file, ids = "model2vec.safetensors", [7, 0, 11, 7]
    vectors, mapping, weights = normal(ROWS, 8), random.integers(0, ROWS, 12), random.random(12)
    tensors = {"embeddings": vectors, "mapping": mapping, "weights": weights}
    safetensors.numpy.save_file(tensors, FOLDER / file)
    listed[file] = [described(*each) for each in tensors.items()]
    mean = np.mean(vectors[mapping[ids]] * weights[ids, np.newaxis], axis=0)
    return {"file": file, "ids": ids, "vector": (mean / np.linalg.norm(mean)).tolist()}


def any_rank(listed: Case) -> None:
    pairs = (normal(2, 3) + 1j * normal(2, 3)).astype("c8")
    tensors = {
        "scalar": np.array(2.5),
        "empty": normal(3, 0, 2),
        "mask": normal(5) > 0,
        "pairs": pairs,
        "cube": normal(2, 3, 4).astype("f2"),
    }
    safetensors.numpy.save_file(tensors, FOLDER / "ranks.safetensors")
    listed["ranks.safetensors"] = [described(*each) for each in tensors.items()]
    arrays = {"cube": normal(2, 3, 4).astype(">f4"), "pairs": pairs.astype(">c16")}
    for name, array in {**arrays, "mask": normal(2, 3) > 0}.items():
        np.save(FOLDER / f"fortran-{name}.npy", np.asfortranarray(array))
        listed[f"fortran-{name}.npy"] = [described(None, array)]


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    listed: Case = {}
    tables = [*sharded(listed), *split_gguf(listed), *mlx_tables(), *raw_rows()]
    any_rank(listed)
    expected = {"tables": tables, "model2vec": model2vec(listed), "tensors": listed}
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
