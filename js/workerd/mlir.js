import "./module.js";

export * from "../dialects/mlir.js";
