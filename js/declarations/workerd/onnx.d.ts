export * from "../dialects/onnx.js";
