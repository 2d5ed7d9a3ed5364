// Builds a tiny ONNX classifier. Like a language model exported with `inputs_embeds`, it holds no
// embedding table: it takes rows that have already been looked up.
import onnxProto from "onnx-proto";

const { AttributeProto, ModelProto, TensorProto } = onnxProto.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;

/** @type {(name: string, elemType: number) => onnxProto.onnx.IValueInfoProto} */
const tensorInfo = (name, elemType) => ({ name, type: { tensorType: { elemType } } });

/**
 * From `inputs_embeds` [words, columns], the model gives `cosines` [words, topics] and `best`
 * [words, count], the positions of each word's closest topics.
 * @param {import("ndgather").Tensor<Float32Array>} topics A vector for each: [topics, columns].
 * @param {number} count
 */
export function encodeClassifier(topics, count) {
  const transposeB = { name: "transB", type: AttributeProto.AttributeType.INT, i: 1 };
  const graph = {
    name: "classifier",
    input: [tensorInfo("inputs_embeds", FLOAT)],
    initializer: [
      { name: "topics", dataType: FLOAT, dims: [...topics.shape], floatData: [...topics.data] },
      { name: "count", dataType: INT64, dims: [1], int64Data: [count] },
    ],
    node: [
      { opType: "LpNormalization", input: ["inputs_embeds"], output: ["unit_words"] },
      { opType: "LpNormalization", input: ["topics"], output: ["unit_topics"] },
      {
        opType: "Gemm",
        input: ["unit_words", "unit_topics"],
        output: ["cosines"],
        attribute: [transposeB],
      },
      { opType: "TopK", input: ["cosines", "count"], output: ["unused", "best"] },
    ],
    output: [tensorInfo("cosines", FLOAT), tensorInfo("best", INT64)],
  };
  return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}
