"""Serves native.js: reads one workload, then answers with its result or the time of some calls."""

import base64
import json
import math
import sys
import time
from collections.abc import Callable

import numpy as np

requests = sys.stdin.buffer


def read_tensor(shape: list[int], dtype: str) -> np.ndarray:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(requests.read(size), dtype).reshape(shape).copy()


def numpy_calls(x: np.ndarray, i: np.ndarray, axis: int | None) -> dict[str, Callable]:
    return {
        "take": lambda: x.take(i, axis),
        "gatherElements": lambda: np.take_along_axis(x, i, axis),
        "gatherND": lambda: x[i[:, 0], i[:, 1]],
        "compress": lambda: x.compress(i),
    }


def torch_calls(data: np.ndarray, indices: np.ndarray, axis: int | None) -> dict[str, Callable]:
    import torch

    torch.set_num_threads(1)
    x, i = torch.from_numpy(data), torch.from_numpy(indices)
    return {
        "take": lambda: x.index_select(axis or 0, i),
        "gatherElements": lambda: x.gather(axis, i),
        "gatherND": lambda: x[i[:, 0], i[:, 1]],
        "compress": lambda: x.masked_select(i),
    }


def main() -> None:
    workload = json.loads(requests.readline())
    x, indices = (read_tensor(**tensor) for tensor in workload["tensors"])
    # Each gets its own index type beforehand, so that no conversion is timed.
    indices = indices.astype(bool if workload["operation"] == "compress" else "int64")
    calls = numpy_calls if workload["framework"] == "NumPy" else torch_calls
    call = calls(x, indices, workload.get("axis"))[workload["operation"]]
    for request in requests:
        if request == b"result\n":
            print(base64.b64encode(np.asarray(call()).tobytes()).decode(), flush=True)
            continue
        start = time.perf_counter()
        for _ in range(int(request)):
            call()
        print((time.perf_counter() - start) * 1000, flush=True)


if __name__ == "__main__":
    main()
