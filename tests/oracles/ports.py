"""Writes tests/fixtures/ports.json: what PyTorch gives for twenty indexing steps of public models.
tests/indices/ports.test.js says where each is from, and has its port.
"""

import json
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from fixture import encode

torch.manual_seed(1)
PORTS = {}


def floats(*shape: int) -> Tensor:
    return torch.randint(-99, 100, shape) / 8


def integers(limit: int, *shape: int) -> Tensor:
    return torch.randint(limit, shape)


def port(**inputs: Tensor) -> Callable[[Callable[..., Tensor]], None]:
    def record(step: Callable[..., Tensor]) -> None:
        answer = step(**{name: each.clone() for name, each in inputs.items()})
        given = {name: each.numpy() for name, each in inputs.items()}
        PORTS[step.__name__] = {"inputs": given, "answer": answer.numpy()}

    return record


@port(states=floats(3, 5, 2), ids=integers(9, 3, 5))
def end_of_text(states: Tensor, ids: Tensor) -> Tensor:
    return states[torch.arange(3), ids.argmax(1)]


@port(states=floats(2, 6, 2), ids=integers(3, 2, 6))
def zero_masked_tokens(states: Tensor, ids: Tensor) -> Tensor:
    return states.masked_fill((ids == 2)[..., None], 0)


@port(ids=integers(3, 2, 7), table=floats(9, 2))
def positions_past_padding(ids: Tensor, table: Tensor) -> Tensor:
    real = ids != 1
    return table[real.cumsum(1) * real + 1]


@port(scores=floats(2, 2, 3, 3), padding=integers(2, 2, 3).bool())
def hide_padded_keys(scores: Tensor, padding: Tensor) -> Tensor:
    return scores.masked_fill(padding[:, None, None], -torch.inf)


@port(patches=integers(2, 2, 2, 3))
def patches_to_pixels(patches: Tensor) -> Tensor:
    return patches.repeat_interleave(2, 1).repeat_interleave(2, 2)


@port(table=floats(9, 3), offsets=integers(9, 4, 4))
def relative_bias(table: Tensor, offsets: Tensor) -> Tensor:
    return table[offsets.flatten()].reshape(4, 4, 3)


@port(image=floats(2, 4, 5, 2))
def shift_windows(image: Tensor) -> Tensor:
    return image.roll((-2, -2), (1, 2))


@port(logits=floats(3, 11))
def keep_top_k(logits: Tensor) -> Tensor:
    return logits.masked_fill(logits < logits.topk(4).values[:, -1:], -torch.inf)


@port(draws=floats(9), chances=floats(9))
def rejected_drafts(draws: Tensor, chances: Tensor) -> Tensor:
    return torch.nonzero(draws > chances)


@port(keys=floats(2, 2, 3, 2))
def share_heads(keys: Tensor) -> Tensor:
    return keys.repeat_interleave(3, 1)


@port(cache=floats(1, 2, 6, 2), at=torch.tensor([3, 4]), fresh=floats(1, 2, 2, 2))
def update_cache(cache: Tensor, at: Tensor, fresh: Tensor) -> Tensor:
    return cache.index_copy(2, at, fresh)


@port(ids=integers(2, 6, 3), chosen=integers(9, 6))
def stay_ended(ids: Tensor, chosen: Tensor) -> Tensor:
    return chosen.masked_fill(ids[:, -1] == 1, 1)


@port(ids=integers(20, 12))
def timestamps(ids: Tensor) -> Tensor:
    return ids[ids >= 12]


@port(kept=floats(2, 3, 2), targets=integers(3, 2, 4, 1), merged=floats(2, 4, 2))
def merge_tokens(kept: Tensor, targets: Tensor, merged: Tensor) -> Tensor:
    return kept.scatter_reduce(1, targets.expand(2, 4, 2), merged, "sum")


@port(out=floats(2, 6, 2), places=torch.tensor([[[2], [0]], [[1], [2]]]), tokens=floats(2, 2, 2))
def unmerge_tokens(out: Tensor, places: Tensor, tokens: Tensor) -> Tensor:
    return out.scatter(1, (places * 2).expand(2, 2, 2), tokens)


@port(density=floats(3, 6).abs(), samples=floats(3, 5).abs() * 3)
def invert_density(density: Tensor, samples: Tensor) -> Tensor:
    return torch.searchsorted(density.cumsum(-1), samples, side="right")


@port(edges=floats(2, 6), pairs=integers(6, 2, 3, 2))
def bin_edges(edges: Tensor, pairs: Tensor) -> Tensor:
    return edges[:, None].expand(2, 3, 6).gather(2, pairs)


@port(boxes=floats(16, 4))
def boxes_with_area(boxes: Tensor) -> Tensor:
    return boxes[(boxes[:, 2:] > boxes[:, :2]).all(1)]


@port(
    classes=torch.full((3, 4), 9),
    counts=torch.tensor([2, 0, 3]),
    queries=torch.tensor([3, 1, 0, 2, 3]),
    labels=integers(9, 5),
)
def matched_classes(classes: Tensor, counts: Tensor, queries: Tensor, labels: Tensor) -> Tensor:
    return classes.index_put((torch.arange(3).repeat_interleave(counts), queries), labels)


@port(a=integers(9, 3), b=integers(9, 5), i=integers(3, 2), j=integers(5, 4))
def matched_labels(a: Tensor, b: Tensor, i: Tensor, j: Tensor) -> Tensor:
    return torch.cat([a[i], b[j]])


lines = [f"{json.dumps(name)}:{json.dumps(each, default=encode)}" for name, each in PORTS.items()]
(Path(__file__).parent.parent / "fixtures/ports.json").write_text("{" + ",\n".join(lines) + "}\n")
