"""Draws the arguments that ONNX's and PyTorch's negative log-likelihood losses share."""

from typing import Any

import numpy as np

from draw import Draw, Shape, length


def draw_loss(
    draw: Draw, shape: Shape, dtype: str
) -> tuple[np.ndarray, np.ndarray, dict[str, Any]]:
    """The input of this shape, the target and the options."""
    axis = 0 if len(shape) == 1 else 1
    classes = length(shape, axis)
    target_shape = draw.spoil(shape[:axis] + shape[axis + 1 :])
    reach = draw.choice(["inside", "near"])
    target = draw.indices(target_shape, classes, reach, ["int32", "int64"])
    options = draw.options(
        ignore_index=draw.choice([0, 1, -1, -100, classes, 100]),
        reduction=draw.choice(["none", "sum", "mean"]),
    )
    if draw.chance(0.5):
        options["weight"] = draw.reals(draw.spoil([classes]), dtype, 0, 2)
    if draw.chance(0.5):
        # Without the option, this tries PyTorch's default, which ONNX lacks.
        target[draw.mask(target_shape)] = options.get("ignore_index", -100)
    return draw.reals(shape, dtype, -5, 0), target, options
