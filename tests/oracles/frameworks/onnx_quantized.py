"""ONNX Runtime answers for its own operator GatherBlockQuantized."""

from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from draw import Draw, Shape
from suite import Call, Function, Suite

suite = Suite(f"ONNX Runtime {onnxruntime.__version__}", {"IndexError": ["out of data bounds"]})


def constant(name: str, value: np.ndarray | dict) -> TensorProto:
    if isinstance(value, np.ndarray):
        return numpy_helper.from_array(value, name)
    dtype, shape, stored = value["t"]
    return helper.make_tensor(name, getattr(TensorProto, dtype.upper()), shape, bytes(stored), True)


def run(data: dict, indices: np.ndarray, scales: np.ndarray, **attributes: Any) -> np.ndarray:
    inputs = {"data": data, "indices": indices, "scales": scales}
    if "zero_points" in attributes:
        inputs["zero_points"] = attributes.pop("zero_points")
    domain = "com.microsoft"
    node = helper.make_node("GatherBlockQuantized", inputs, ["result"], domain=domain, **attributes)
    result = helper.make_empty_tensor_value_info("result")
    graph = helper.make_graph([node], "g", [], [result], [constant(*i) for i in inputs.items()])
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid(domain, 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, {})[0]


gather = Function("onnx/GatherBlockQuantized", run)


def packed(draw: Draw, dtype: str, shape: Shape) -> dict:
    count = int(np.prod(shape))
    return {
        "t": [dtype, shape, list(draw.randbytes(count if dtype == "uint8" else -(-count // 2)))]
    }


@suite.random(48)
def gathers(draw: Draw) -> Call:
    dtype, bits = draw.choice([("int4", 4), ("uint4", 4), ("uint8", 4), ("uint8", 8)])
    per_entry = 8 // bits if dtype == "uint8" else 1
    runs = draw.choice([[3], [3], [2, 2]])
    # The runtime misreads packed zero points where a row of uint8 has an odd number of them.
    columns = draw.choice([20, 32] if per_entry == 2 else [5, 16, 20, 35])
    blocks = -(-columns // 16)
    options: dict[str, Any] = {"bits": bits, "block_size": 16, "quantize_axis": len(runs)}
    if draw.chance(0.6):
        options["zero_points"] = packed(draw, dtype, [*runs, blocks // per_entry])
    scales = draw.reals([*runs, blocks], draw.choice(["float16", "float32"]), -2, 2)
    indices = draw.indices(draw.choice([[], [2], [1, 2]]), runs[0], "near", ["int32", "int64"])
    return gather(packed(draw, dtype, [*runs, columns // per_entry]), indices, scales, **options)
