// Whatever a release has exported must stay. Add to these lists; never take from them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { functionsIn } from "../support/entries.js";

const EXPORTS = {
  ".": `IndexError ShapeError Tensor allocate argsort argwhere asStrided asTensor assign compress embedding
    embeddingBag embeddingDot explain flatNonzero gatherElements gatherND gatherSlices index memoryUsage put putAlongAxis resolveIndices
    scatterElements scatterND scatterSlices take takeAlongAxis takeEach topK upload
    arange argsortBy compare cumsum indexIn isIn logicalAnd logicalNot logicalOr repeat searchSorted unique
    unravelIndex where nearest putEmbedding quantize`,
  "./numpy": `add.at choose compress extract maximum.at minimum.at multiply.at put put_along_axis take
    take_along_axis`,
  "./onnx": `Compress Gather GatherBlockQuantized GatherElements GatherND NegativeLogLikelihoodLoss
    ScatterElements ScatterND`,
  "./torch": `as_strided embedding embedding_bag gather index index_add index_add_ index_copy
    index_copy_ index_put index_put_ index_select masked_fill masked_fill_ masked_scatter
    masked_scatter_ masked_select nll_loss scatter scatter_ scatter_add scatter_add_ scatter_reduce
    scatter_reduce_ select take take_along_dim`,
  "./tvm": `relax.gather_elements relax.gather_nd relax.index_tensor relax.nn.nll_loss
    relax.scatter_elements relax.scatter_nd relax.take topi.gather topi.gather_nd topi.nn.nll_loss
    topi.take`,
  "./mlir": `tcp.gather tcp.gather_nd torchMlir.as_strided torchMlir.index_hacked_twin
    torchMlir.index_select`,
  "./jax": "at lax.gather take take_along_axis",
  "./tensorflow": "gather gather_nd scatter_nd tensor_scatter_nd_add tensor_scatter_nd_update",
  "./webnn": "gather gatherElements gatherND scatterElements scatterND",
  "./files": "listTensors openTable readTensor saveTable",
};

test("the package has exactly these entries", () => {
  const { exports } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
  assert.deepEqual(Object.keys(exports).sort(), Object.keys(EXPORTS).sort());
});

for (const [entry, names] of Object.entries(EXPORTS)) {
  test(`${entry} exports exactly its pinned names`, async () => {
    const paths = functionsIn(await import(entry.replace(".", "ndgather"))).map(([path]) => path);
    assert.deepEqual(paths.sort(), names.split(/\s+/).sort());
  });
}
