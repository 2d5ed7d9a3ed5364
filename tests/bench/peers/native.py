"""Serves native.js: reads one workload, then answers with its result or the time of some calls."""

import base64
import json
import math
import sys
import timeit
from collections.abc import Callable
from functools import partial
from inspect import signature

import numpy as np

requests = sys.stdin.buffer


def read_tensor(shape: list[int], dtype: str) -> np.ndarray:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(requests.read(size), dtype).reshape(shape).copy()


def numpy_calls(x: np.ndarray, i: np.ndarray, axis: int | None) -> dict[str, Callable]:
    return {
        "take": lambda out=None: x.take(i, axis, out),
        "gatherElements": lambda: np.take_along_axis(x, i, axis),
        "gatherND": lambda: x[i[:, 0], i[:, 1]],
        "compress": lambda out=None: x.compress(i, out=out),
    }


def torch_calls(data: np.ndarray, indices: np.ndarray, axis: int | None) -> dict[str, Callable]:
    import torch

    torch.set_num_threads(1)
    x, i = torch.from_numpy(data), torch.from_numpy(indices)
    return {
        "take": lambda out=None: torch.index_select(x, axis or 0, i, out=out),
        "gatherElements": lambda out=None: torch.gather(x, axis, i, out=out),
        "gatherND": lambda: x[i[:, 0], i[:, 1]],
        "compress": lambda out=None: torch.masked_select(x, i, out=out),
    }


def fastest_form(call: Callable) -> Callable:
    """The call as it is, or writing into a reused result where it can and that is faster."""
    forms = [call, partial(call, call())] if signature(call).parameters else [call]
    return min(forms, key=lambda form: min(timeit.repeat(form, number=1, repeat=15)))


def main() -> None:
    workload = json.loads(requests.readline())
    x, indices = (read_tensor(**tensor) for tensor in workload["tensors"])
    # Each gets its own index type beforehand, so that no conversion is timed.
    indices = indices.astype(bool if workload["operation"] == "compress" else "int64")
    calls = numpy_calls if workload["framework"] == "NumPy" else torch_calls
    call = fastest_form(calls(x, indices, workload.get("axis"))[workload["operation"]])
    for request in requests:
        if request == b"result\n":
            print(base64.b64encode(np.asarray(call()).tobytes()).decode(), flush=True)
            continue
        print(timeit.timeit(call, number=int(request)) * 1000, flush=True)


if __name__ == "__main__":
    main()
