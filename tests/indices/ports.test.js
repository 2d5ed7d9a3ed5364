// Twenty indexing steps of public models, ported. PyTorch's answers are from tests/oracles/ports.py.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  arange,
  argwhere,
  assign,
  compare,
  compress,
  cumsum,
  index,
  logicalAnd,
  put,
  putAlongAxis,
  repeat,
  searchSorted,
  take,
  topK,
  where,
} from "ndgather";
import { decode } from "../support/fixtures.js";

const column = (x, at) => index(x, [":", at]);

const PORTS = {
  // CLIP, clip/model.py
  end_of_text: ({ states, ids }) => index(states, [arange(3), column(topK(ids, 1).indices, 0)]),

  // ESM, esm/model/esm2.py, esm/modules.py and esm/multihead_attention.py
  zero_masked_tokens: ({ states, ids }) => assign(states, [compare(ids, "==", 2)], 0),
  positions_past_padding({ ids, table }) {
    const isReal = compare(ids, "!=", 1);
    return take(index(table, ["1:"]), where(isReal, cumsum(isReal, { axis: 1 }), 0), { axis: 0 });
  },
  hide_padded_keys: ({ scores, padding }) =>
    where(index(padding, [":", null, null]), -Infinity, scores),

  // Swin Transformer, models/simmim.py and models/swin_transformer.py
  patches_to_pixels: ({ patches }) => repeat(repeat(patches, 2, { axis: 1 }), 2, { axis: 2 }),
  relative_bias: ({ table, offsets }) => take(table, offsets, { axis: 0 }),
  shift_windows: ({ image }) =>
    index(image, [":", column(arange(2, 6), null), arange(2, 7)], { mode: "wrap" }),

  // gpt-fast, generate.py and model.py
  keep_top_k: ({ logits }) =>
    where(compare(logits, "<", column(topK(logits, 4).values, "-1:")), -Infinity, logits),
  rejected_drafts: ({ draws, chances }) => argwhere(compare(draws, ">", chances)),
  share_heads: ({ keys }) => repeat(keys, 3, { axis: 1 }),
  update_cache: ({ cache, at, fresh }) => put(cache, at, fresh, { axis: 2 }),

  // Whisper, whisper/decoding.py
  stay_ended: ({ ids, chosen }) => assign(chosen, [compare(column(ids, -1), "==", 1)], 1),
  timestamps: ({ ids }) => compress(ids, compare(ids, ">=", 12)),

  // Token Merging, tome/merge.py
  merge_tokens: ({ kept, targets, merged }) =>
    putAlongAxis(kept, targets, merged, { axis: 1, reduce: "sum" }),
  unmerge_tokens: ({ out, places, tokens }) =>
    putAlongAxis(out, take(arange(0, 6, 2), places), tokens, { axis: 1 }),

  // nerf-pytorch, run_nerf_helpers.py
  invert_density: ({ density, samples }) =>
    searchSorted(cumsum(density, { axis: -1 }), samples, { side: "right" }),
  bin_edges: ({ edges, pairs }) => take(edges, pairs, { axis: 1, batchDims: 1 }),

  // DETR, datasets/coco.py and models/detr.py
  boxes_with_area({ boxes }) {
    const isAbove = compare(column(boxes, "2:"), ">", column(boxes, ":2"));
    return index(boxes, [logicalAnd(column(isAbove, 0), column(isAbove, 1))]);
  },
  matched_classes: ({ classes, counts, queries, labels }) =>
    assign(classes, [repeat(arange(3), counts), queries], labels),
  // A list of tensors of different lengths needs a loop, in PyTorch too.
  matched_labels({ a, b, i, j }) {
    const data = [];
    for (const [labels, picks] of [
      [a, i],
      [b, j],
    ])
      data.push(...take(labels, picks));
    return { data, shape: [data.length] };
  },
};

const RECORDED = JSON.parse(
  readFileSync(new URL("../fixtures/ports.json", import.meta.url), "utf8"),
);

for (const [name, recorded] of Object.entries(RECORDED)) {
  test(`the port of ${name} gives what PyTorch does`, () => {
    const { inputs, answer } = decode(recorded);
    const { data, shape } = PORTS[name](inputs);
    assert.deepEqual(
      [shape, Array.from(data, Number)],
      [answer.shape, Array.from(answer.data, Number)],
    );
  });
}

test("of the twenty, only one needs a loop", () => {
  const loops = Object.keys(RECORDED).filter((name) =>
    /\b(for|while|map|from|forEach)\b/.test(PORTS[name]),
  );
  assert.deepEqual([Object.keys(RECORDED).length, loops], [20, ["matched_labels"]]);
});
