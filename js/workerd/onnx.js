import "./module.js";

export * from "../dialects/onnx.js";
