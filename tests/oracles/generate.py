"""Runs real frameworks and writes their answers to tests/fixtures/<framework>.jsonl."""

import argparse
from importlib import import_module
from pathlib import Path

import fixture

FIXTURES = Path(__file__).parent.parent / "fixtures"

# The modules in frameworks/ that each framework answers for.
MODULES = {
    "numpy": [
        "numpy",
        "numpy_order",
        "numpy_two_bits",
        "tvm",
        "webnn",
        "numpy_writes",
        "numpy_indices",
    ],
    "torch": ["torch", "torch_embeddings", "torch_inference", "mlir", "torch_writes"],
    "jax": ["jax", "jax_writes"],
    "onnx": ["onnx", "onnx_quantized"],
    "gguf": ["gguf"],
    "tensorflow": ["tensorflow"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="+", choices=MODULES)
    for name in parser.parse_args().frameworks:
        suites = [import_module(f"frameworks.{module}").suite for module in MODULES[name]]
        cases = [case for suite in suites for case in suite.run()]
        fixture.write(FIXTURES / f"{name}.jsonl", suites[0].framework, cases)


if __name__ == "__main__":
    main()
