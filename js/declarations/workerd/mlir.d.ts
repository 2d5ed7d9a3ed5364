export * from "../dialects/mlir.js";
