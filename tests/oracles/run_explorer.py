"""Runs the explorer's snippets, and the programs that it offers to copy, in real frameworks.

Reads what list-explorer.js prints, and writes tests/fixtures/explorer/<framework>.jsonl. Each line
is a key, and then either a shape and values or the class of the error.
"""

import argparse
import ast
import doctest
import json
import math
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

import fixture

FIXTURES = Path(__file__).parent.parent / "fixtures/explorer"

# For each framework: the package that computes, what a snippet need not import, and how the
# page's own x is made from a NumPy array.
FRAMEWORKS = {
    "NumPy": ("numpy", "import numpy as np", "x"),
    "PyTorch": ("torch", "import torch", "torch.from_numpy(x)"),
    "JAX": ("jax", "import jax.numpy as jnp", "jnp.asarray(x)"),
    "TensorFlow": ("tensorflow", "import tensorflow as tf", "tf.constant(x)"),
    "ONNX": ("onnxruntime", "import numpy as np", "x"),
}

# These say that the text is at fault, and nothing of how a framework indexes.
SLIPS = (NameError, ImportError, AttributeError)


def execute(statements: list[ast.stmt], scope: dict) -> None:
    exec(compile(ast.Module(statements, []), "<program>", "exec"), scope)


def value_of(statement: ast.stmt, scope: dict) -> Any:
    """Runs a statement, and gives what it computes, prints or writes to."""
    if isinstance(statement, ast.Expr):
        value = eval(ast.unparse(statement), scope)
        # NumPy's writes return nothing, and change their first argument.
        return eval(ast.unparse(statement.value.args[0]), scope) if value is None else value
    execute([statement], scope)
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    while isinstance(target, ast.Subscript):
        target = target.value
    return scope[target.id]


def answer(source: str, scope: dict) -> list:
    scope["print"] = lambda *shown: shown[-1]
    try:
        *before, last = ast.parse(source).body
        execute(before, scope)
        result = np.asarray(value_of(last, scope))
    except SLIPS:
        raise
    except Exception as error:
        return [type(error).__name__]
    return [result.shape, fixture.stored_values(result)]


def run_snippet(framework: str, text: str, shape: list[int] | None) -> list:
    _, imports, conversion = FRAMEWORKS[framework]
    scope = {}
    exec(imports, scope)
    if shape:
        scope["x"] = np.arange(10, 10 + math.prod(shape), dtype="float32").reshape(shape)
        scope["x"] = eval(conversion, scope)
    prompted = doctest.DocTestParser().get_examples(text)
    return answer("".join(each.source for each in prompted) or text, scope)


def run_program(text: str) -> list:
    """Only a program's last two statements, the call and the print, may raise."""
    statements, scope = ast.parse(text).body, {}
    execute(statements[:-2], scope)
    return answer(ast.unparse(statements[-2:]), scope)


def run(job: dict) -> list:
    try:
        if job.get("isSnippet"):
            return run_snippet(job["framework"], job["text"], job.get("shape"))
        return run_program(job["text"])
    except Exception as error:
        error.add_note(job["text"])
        raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=Path)
    parser.add_argument("frameworks", nargs="+", choices=FRAMEWORKS)
    arguments = parser.parse_args()
    jobs = json.loads(arguments.jobs.read_text())
    warnings.simplefilter("ignore")
    for framework in arguments.frameworks:
        package = import_module(FRAMEWORKS[framework][0])
        if framework == "ONNX":
            package.set_default_logger_severity(4)
        cases = sorted([job["key"], *run(job)] for job in jobs if job["framework"] == framework)
        name = f"{package.__name__} {package.__version__}"
        fixture.write(FIXTURES / f"{framework.lower()}.jsonl", name, cases)


if __name__ == "__main__":
    main()
